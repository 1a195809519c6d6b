package parquetlog

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/csvlog"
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

// TestPagesMeanWhatTextDoes reads a table of many small pages and groups, with nulls
// and odd values among them, and the same table as CSV.
func TestPagesMeanWhatTextDoes(t *testing.T) {
	type row struct {
		Case     int64
		Activity string   `parquet:"Activity,dict"`
		Resource *string  `parquet:"Resource,optional"`
		End      int64    `parquet:"End,timestamp(nanosecond)"`
		Size     float64  `parquet:"case:size,dict"`
		Cost     *float64 `parquet:"Cost,optional"`
		Count    int64
	}
	for _, odd := range []bool{false, true} {
		random, text := rand.New(rand.NewPCG(1, 2)), []byte("Case,Activity,Resource,End,case:size,Cost,Count\n")
		rows := make([]row, 3000)
		for i := range rows {
			r, resource, cost := &rows[i], "", ""
			r.Case, r.Activity, r.End, r.Count = int64(i/5+random.IntN(3)), string(rune('a'+random.IntN(5))), 1.7e18+int64(i*1000+random.IntN(5000)), int64(i)
			if r.Size = float64(r.Case%7) + 0.5; i%3 > 0 {
				r.Resource, r.Cost = new(fmt.Sprint("r", i%11)), new(float64(i)/4)
				resource, cost = *r.Resource, fmt.Sprint(*r.Cost)
			}
			if odd && i == 1500 {
				r.Activity = ""
			} else if odd && i == 2500 {
				r.Count = 1<<53 + 1
			}
			text = fmt.Appendf(text, "%d,%s,%s,%s,%v,%s,%d\n", r.Case, r.Activity, resource, time.Unix(0, r.End).UTC().Format(time.RFC3339Nano), r.Size, cost, r.Count)
		}
		got, _, err := Read(t.Context(), file(t, rows, parquet.PageBufferSize(700), parquet.MaxRowsPerRowGroup(1100)), eventlog.Schema{})
		want, _, textErr := csvlog.Read(t.Context(), bytes.NewReader(text), eventlog.Schema{})
		if err != nil || textErr != nil {
			t.Fatal(err, textErr)
		}
		if diff := cmp.Diff(want, got, byName, cmpopts.EquateNaNs()); diff != "" {
			t.Error(diff)
		}
	}
}

var byName = cmp.Transformer("names", func(n eventlog.Names) []string { return n.All() })

func TestCaseThatSpansRowGroups(t *testing.T) {
	log, events := &eventlog.Log{}, make([]eventlog.Event, groupRows*2/3)
	for c := range 2 {
		for e := range events {
			events[e] = eventlog.Event{Activity: string(rune('a' + c + e%3)), Complete: time.Unix(int64(e), 0)}
		}
		log.Append(fmt.Sprint(c), events...)
	}
	var data bytes.Buffer
	w := NewWriter(&data)
	if err := errors.Join(w.Write(log), w.Close()); err != nil || len(w.file.RowGroups) != 2 {
		t.Fatal(err, len(w.file.RowGroups))
	}
	got, _, err := Read(t.Context(), data.Bytes(), eventlog.Schema{})
	if err != nil || !slices.Equal(got.Ends, log.Ends) || !slices.Equal(got.Activity, log.Activity) || !slices.Equal(got.Complete, log.Complete) {
		t.Errorf("the log has changed (error: %v)", err)
	}
}
