package parquetlog

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const microsInDay = 86400 * 1_000_000

// A cellFormat writes the values of one Parquet type as text.
type cellFormat struct {
	kind   eventlog.Kind
	append func(text []byte, value parquet.Value) []byte
}

func formatOf(t parquet.Type) cellFormat {
	var logical format.LogicalTypeValue
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch logical := logical.(type) {
	case *format.TimestampType:
		unit := logical.Unit.Value.Duration()
		return timeFormat(logical.IsAdjustedToUTC, func(v parquet.Value) (micros, nanos int64) {
			if unit < time.Microsecond {
				nanos = (v.Int64()%1000 + 1000) % 1000
				return (v.Int64() - nanos) / 1000, nanos
			}
			return v.Int64() * unit.Microseconds(), 0
		})
	case *format.DateType:
		return timeFormat(false, func(v parquet.Value) (micros, nanos int64) { return int64(v.Int32()) * microsInDay, 0 })
	case *format.TimeType:
		unit := logical.Unit.Value.Duration()
		return cellFormat{eventlog.Text, func(text []byte, v parquet.Value) []byte {
			return time.Time{}.Add(time.Duration(v.Int64())*unit).AppendFormat(text, "15:04:05.999999999")
		}}
	case *format.DecimalType:
		return decimalFormat(int(logical.Scale))
	case *format.UUIDType:
		return cellFormat{eventlog.Text, func(text []byte, v parquet.Value) []byte { return hex.AppendEncode(text, v.ByteArray()) }}
	case *format.IntType:
		if !logical.IsSigned {
			mask := ^uint64(0) >> (64 - uint(logical.BitWidth))
			return cellFormat{eventlog.Integer, func(text []byte, v parquet.Value) []byte { return strconv.AppendUint(text, v.Uint64()&mask, 10) }}
		}
	}
	return physicalFormat(t.Kind())
}

func physicalFormat(kind parquet.Kind) cellFormat {
	switch kind {
	case parquet.Boolean:
		return cellFormat{eventlog.Boolean, func(text []byte, v parquet.Value) []byte { return strconv.AppendBool(text, v.Boolean()) }}
	case parquet.Int32:
		return cellFormat{eventlog.Integer, func(text []byte, v parquet.Value) []byte { return strconv.AppendInt(text, int64(v.Int32()), 10) }}
	case parquet.Int64:
		return cellFormat{eventlog.Integer, func(text []byte, v parquet.Value) []byte { return strconv.AppendInt(text, v.Int64(), 10) }}
	case parquet.Float:
		return cellFormat{eventlog.Number, func(text []byte, v parquet.Value) []byte { return appendFloat(text, float64(v.Float()), 32) }}
	case parquet.Double:
		return cellFormat{eventlog.Number, func(text []byte, v parquet.Value) []byte { return appendFloat(text, v.Double(), 64) }}
	case parquet.Int96: // Spark's timestamps: nanoseconds since midnight, and the Julian day
		return timeFormat(false, func(v parquet.Value) (micros, nanos int64) {
			const julian1970 = 2440588
			return (int64(v.Int96()[2])-julian1970)*microsInDay + v.Int96().Int64()/1000, v.Int96().Int64() % 1000
		})
	}
	return cellFormat{eventlog.Text, func(text []byte, v parquet.Value) []byte { return append(text, v.ByteArray()...) }}
}

// appendFloat leaves out NaN, and the fraction of whole numbers: pandas turns a
// column of ids into floats as soon as one is missing.
func appendFloat(text []byte, value float64, bits int) []byte {
	switch {
	case math.IsNaN(value):
		return text
	case math.Abs(value) < 1<<53:
		return strconv.AppendFloat(text, value, 'f', -1, bits)
	}
	return strconv.AppendFloat(text, value, 'e', -1, bits)
}

// timeFormat leaves the offset off local times, so that the user's zone applies.
func timeFormat(utc bool, moment func(parquet.Value) (micros, nanos int64)) cellFormat {
	var times records.TimeWriter
	return cellFormat{eventlog.Date, func(text []byte, v parquet.Value) []byte {
		micros, nanos := moment(v)
		if nanos > 0 {
			text = time.UnixMicro(micros).Add(time.Duration(nanos)).UTC().AppendFormat(text, "2006-01-02T15:04:05.000000000-07:00")
		} else {
			text = times.Append(text, eventlog.Time(micros))
		}
		if !utc {
			text = bytes.TrimSuffix(text, []byte("+00:00"))
		}
		return text
	}}
}

func decimalFormat(scale int) cellFormat {
	const widest = 32 // bytes
	return cellFormat{eventlog.Integer, func(text []byte, v parquet.Value) []byte {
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
