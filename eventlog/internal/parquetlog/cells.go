package parquetlog

import (
	"encoding/hex"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const microsInDay = 86400 * 1_000_000

// A cellFormat reads the values of one Parquet type. Strings need none of its functions.
type cellFormat struct {
	kind eventlog.Kind
	// append writes a value as text. If numbers is set too, it is for those that are not plain.
	append  func(text []byte, value parquet.Value) []byte
	numbers func(to []float64, values encoding.Values) []float64
	// moments appends times, and their nanoseconds unless all are 0.
	moments func(times []eventlog.Time, nanos []int16, values encoding.Values) ([]eventlog.Time, []int16)
	utc     bool // or else the user's zone applies
}

func formatOf(t parquet.Type) cellFormat {
	var logical format.LogicalTypeValue
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch logical := logical.(type) {
	case *format.TimestampType:
		return timestampFormat(logical.Unit.Value.Duration(), logical.IsAdjustedToUTC)
	case *format.DateType:
		return timeFormat((*encoding.Values).Int32, func(days int32) (micros, nanos int64) { return int64(days) * microsInDay, 0 })
	case *format.TimeType:
		unit := logical.Unit.Value.Duration()
		return cellFormat{kind: eventlog.Text, append: func(text []byte, v parquet.Value) []byte {
			return time.Time{}.Add(time.Duration(v.Int64())*unit).AppendFormat(text, "15:04:05.999999999")
		}}
	case *format.DecimalType:
		return decimalFormat(int(logical.Scale))
	case *format.UUIDType:
		return cellFormat{kind: eventlog.Text, append: func(text []byte, v parquet.Value) []byte { return hex.AppendEncode(text, v.ByteArray()) }}
	case *format.IntType:
		if !logical.IsSigned {
			mask := ^uint64(0) >> (64 - uint(logical.BitWidth))
			return cellFormat{kind: eventlog.Integer, append: func(text []byte, v parquet.Value) []byte { return strconv.AppendUint(text, v.Uint64()&mask, 10) }}
		}
	}
	return physicalFormat(t.Kind())
}

func physicalFormat(kind parquet.Kind) cellFormat {
	switch kind {
	case parquet.Boolean:
		return cellFormat{kind: eventlog.Boolean, append: func(text []byte, v parquet.Value) []byte { return strconv.AppendBool(text, v.Boolean()) }}
	case parquet.Int32:
		return numberFormat(eventlog.Integer, (*encoding.Values).Int32, appendInteger)
	case parquet.Int64:
		return numberFormat(eventlog.Integer, (*encoding.Values).Int64, appendInteger)
	case parquet.Float:
		return cellFormat{kind: eventlog.Number, append: func(text []byte, v parquet.Value) []byte { return records.AppendFloat(text, float64(v.Float()), 32) }}
	case parquet.Double:
		return numberFormat(eventlog.Number, (*encoding.Values).Double, func(text []byte, v parquet.Value) []byte { return records.AppendFloat(text, v.Double(), 64) })
	case parquet.Int96: // Spark's timestamps: nanoseconds since midnight, and the Julian day
		return timeFormat((*encoding.Values).Int96, func(v deprecated.Int96) (micros, nanos int64) {
			const julian1970 = 2440588
			return (int64(v[2])-julian1970)*microsInDay + v.Int64()/1000, v.Int64() % 1000
		})
	case parquet.ByteArray:
		return cellFormat{kind: eventlog.Text}
	}
	return cellFormat{kind: eventlog.Text, append: func(text []byte, v parquet.Value) []byte { return append(text, v.ByteArray()...) }}
}

func numberFormat[T int32 | int64 | float64](kind eventlog.Kind, of func(*encoding.Values) []T, spell func([]byte, parquet.Value) []byte) cellFormat {
	return cellFormat{kind: kind, append: spell, numbers: func(to []float64, values encoding.Values) []float64 {
		for _, value := range of(&values) {
			to = append(to, float64(value))
		}
		return to
	}}
}

func appendInteger(text []byte, v parquet.Value) []byte {
	return strconv.AppendInt(text, v.Int64(), 10)
}

func timestampFormat(unit time.Duration, utc bool) cellFormat {
	f := timeFormat((*encoding.Values).Int64, func(v int64) (micros, nanos int64) {
		if unit >= time.Microsecond {
			return v * unit.Microseconds(), 0
		}
		nanos = (v%1000 + 1000) % 1000
		return (v - nanos) / 1000, nanos
	})
	f.utc = utc
	return f
}

func timeFormat[T any](of func(*encoding.Values) []T, moment func(T) (micros, nanos int64)) cellFormat {
	return cellFormat{kind: eventlog.Date, moments: func(times []eventlog.Time, fine []int16, values encoding.Values) ([]eventlog.Time, []int16) {
		all := of(&values)
		times = slices.Grow(times, len(all))[:len(all)]
		for i, value := range all {
			micros, nanos := moment(value)
			if times[i] = eventlog.Time(micros); nanos > 0 {
				fine = append(fine, make([]int16, len(all)-len(fine))...)
				fine[i] = int16(nanos)
			}
		}
		return times, fine
	}}
}

func decimalFormat(scale int) cellFormat {
	const widest = 32 // bytes
	return cellFormat{kind: eventlog.Integer, append: func(text []byte, v parquet.Value) []byte {
		digits := big.NewInt(v.Int64())
		if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
			raw := v.ByteArray()[:min(len(v.ByteArray()), widest)] // big-endian two's complement
			if digits.SetBytes(raw); len(raw) > 0 && raw[0] >= 0x80 {
				digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
			}
		}
		if text = digits.Append(text, 10); scale != 0 {
			text = strconv.AppendInt(append(text, 'e'), int64(-scale), 10)
		}
		return text
	}}
}
