package parquetlog

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
)

func file[Row any](t *testing.T, rows []Row, schema ...parquet.WriterOption) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := parquet.Write(&data, rows, schema...); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestTypesOfOtherWriters(t *testing.T) {
	type row struct {
		Case     float64
		Activity string
		End      int64 `parquet:"End,timestamp(nanosecond:local)"`
		Cost     int64 `parquet:"Cost,decimal(2:9)"`
		Day      int32 `parquet:"Day,date"`
		Count    uint32
		Code     string
		Tags     []string
	}
	zone := time.FixedZone("", 3600)
	for _, codec := range boundedCodecs {
		data := file(t, []row{{7, "a", 7200e9, -150, 1, 4e9, "12", []string{"x", "y"}}}, parquet.Compression(codec.(boundedCodec).Codec))
		log, summary, err := Read(t.Context(), data, eventlog.Schema{Zone: zone})
		if err != nil {
			t.Fatal(codec, err)
		}
		var values []float64
		var kinds []eventlog.Kind
		for _, a := range log.EventAttributes {
			values, kinds = append(values, a.Values...), append(kinds, a.Kind)
		}
		if log.IDs[0] != "7" || log.Complete[0] != 3600e6 || !slices.Equal(values, []float64{-1.5, 23 * 3600e6, 4e9, 0}) ||
			!slices.Equal(kinds, []eventlog.Kind{eventlog.Number, eventlog.Date, eventlog.Integer, eventlog.Text}) {
			t.Errorf("%s: case %s at %d with %v of kinds %v", codec, log.IDs[0], log.Complete[0], values, kinds)
		}
		if !slices.Equal(summary.Notes, []string{`nested lists and maps left out: "Tags"`}) {
			t.Errorf("notes %q", summary.Notes)
		}
	}
}

func TestBombOfRepeatedText(t *testing.T) {
	type row struct {
		Case     int
		Activity string `parquet:"Activity,dict"`
	}
	rows := slices.Repeat([]row{{1, strings.Repeat("a", 30_000)}}, 5000)
	if _, _, err := Read(t.Context(), file(t, rows), eventlog.Schema{}); !errors.Is(err, errBomb) {
		t.Errorf("got %v", err)
	}
}

func TestPageLargerThanItsHeaderSays(t *testing.T) {
	for _, codec := range boundedCodecs {
		packed, err := codec.Encode(nil, make([]byte, 10_000))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := codec.Decode(make([]byte, 100), packed); !errors.Is(err, errPageSize) {
			t.Errorf("%s: got %v", codec, err)
		}
	}
}
