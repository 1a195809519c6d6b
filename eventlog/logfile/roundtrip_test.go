package logfile_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/testenv"
)

var (
	formats     = []logfile.Format{logfile.XES, logfile.CSV, logfile.Parquet}
	inFileOrder = logfile.Options{Order: drift.FileOrder}
)

func init() { _ = flag.Set("rapid.seed", "1") }

// A failer is a test, a benchmark or a property.
type failer interface{ Fatal(...any) }

func encode(t failer, format logfile.Format, log *eventlog.Log) []byte {
	var data bytes.Buffer
	if err := logfile.Encode(&data, format, func(w eventlog.Writer) error { return w.Write(log) }); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// describe spells out all that a log holds, a line for each case and event.
func describe(log *eventlog.Log) []string {
	attributes := func(all []eventlog.Attribute, row int) (values []string) {
		for _, a := range all {
			if value := a.Values[row]; !math.IsNaN(value) && a.Kind == eventlog.Text {
				values = append(values, fmt.Sprintf("%q=%q", a.Name, a.Labels.Name(int32(value))))
			} else if !math.IsNaN(value) {
				values = append(values, fmt.Sprintf("%q=%d:%v", a.Name, a.Kind, value))
			}
		}
		slices.Sort(values)
		return values
	}
	var lines []string
	for c, id := range log.IDs {
		lines = append(lines, fmt.Sprintf("case %q %v", id, attributes(log.CaseAttributes, c)))
		for e, to := log.Span(c); e < to; e++ {
			lines = append(lines, fmt.Sprintf("%q %q %d %d %v", log.Activities.Name(log.Activity[e]),
				log.Resources.Name(log.Resource[e]), log.Start[e], log.Complete[e], attributes(log.EventAttributes, e)))
		}
	}
	return lines
}

var awkwardText = rapid.SampledFrom([]string{
	"a", "b", "A", "NA", "null", "007", "1", "1.50", "1,5", "true", "2024-01-02", " x ", "=1+1", `"`, "a;b", "a\tb", "a\r\nb",
	"<script>alert(1)</script>", "a_b & c%", "&amp;", "é日本", "activity", "Activity", "case_id", "case:x", "event:x", "lifecycle", "start",
})

// awkwardLog has ties, overlaps, missing and reversed times, and empty cases.
func awkwardLog(t *rapid.T) *eventlog.Log {
	moment := rapid.Custom(func(t *rapid.T) time.Time {
		if n := rapid.IntRange(-3, 9).Draw(t, "moment"); n < 9 {
			return time.UnixMilli(int64(n) * 43_200_007)
		}
		return time.Time{}
	})
	log := &eventlog.Log{}
	for _, id := range rapid.SliceOfNDistinct(awkwardText, 1, 5, rapid.ID).Draw(t, "ids") {
		events := make([]eventlog.Event, rapid.IntRange(0, 5).Draw(t, "events"))
		for i := range events {
			e := eventlog.Event{Activity: awkwardText.Draw(t, "activity"), Start: moment.Draw(t, "start"), Complete: moment.Draw(t, "end")}
			if rapid.Bool().Draw(t, "orderly") && e.Start.After(e.Complete) {
				e.Start, e.Complete = e.Complete, e.Start
			}
			if rapid.Bool().Draw(t, "staffed") {
				e.Resource = awkwardText.Draw(t, "resource")
			}
			events[i] = e
		}
		slices.SortStableFunc(events, func(a, b eventlog.Event) int { return a.Complete.Compare(b.Complete) })
		log.Append(id, events...)
	}
	log.CaseAttributes, log.EventAttributes = awkwardAttributes(t, log.Len()), awkwardAttributes(t, log.Events())
	return log
}

func awkwardAttributes(t *rapid.T, rows int) (attributes []eventlog.Attribute) {
	for _, name := range rapid.SliceOfNDistinct(awkwardText, 0, 6, rapid.ID).Draw(t, "names") {
		a := eventlog.Attribute{Name: name, Kind: eventlog.Kind(rapid.IntRange(0, int(eventlog.Date)).Draw(t, "kind"))}
		for range rows {
			value := float64(rapid.IntRange(-1000, 1000).Draw(t, "value")) * 1000
			switch {
			case rapid.Bool().Draw(t, "absent"):
				value = math.NaN()
			case a.Kind == eventlog.Text:
				value = float64(a.Labels.Intern(awkwardText.Draw(t, "label")))
			case a.Kind == eventlog.Number:
				value = rapid.Float64().Draw(t, "number") + 0
			case a.Kind == eventlog.Boolean:
				value = math.Mod(math.Abs(value)/1000, 2)
			}
			a.Values = append(a.Values, value)
		}
		attributes = append(attributes, a)
	}
	return attributes
}

func TestEveryFormatKeepsTheLog(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		log := awkwardLog(rt)
		for _, format := range formats {
			data := encode(rt, format, log)
			read, _, err := logfile.ReadFrom(t.Context(), bytes.NewReader(data), "log", inFileOrder)
			if err != nil {
				rt.Fatalf("%s: %v\n%s", format, err, data)
			}
			if diff := cmp.Diff(describe(log), describe(read)); diff != "" {
				rt.Fatalf("%s: %s\n%s", format, diff, data)
			}
		}
	})
}

// through writes a log under each name in turn, and returns what is read last.
func through(t *testing.T, log *eventlog.Log, names ...string) *eventlog.Log {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(t.TempDir(), name)
		err := logfile.Create(path, func(w eventlog.Writer) error { return logfile.WriteBatches(t.Context(), w, log) })
		if err == nil {
			log, _, err = logfile.Read(t.Context(), path, inFileOrder)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return log
}

func TestLogOfManyChunksIsKept(t *testing.T) {
	log := generated(1500)
	if read := through(t, log, "a.XES.gz", "a.csv.gz", "a.parquet"); !slices.Equal(describe(log), describe(read)) {
		t.Error("the log changed")
	}
}

func TestTablesMakeIDsUnique(t *testing.T) {
	log := &eventlog.Log{}
	for _, id := range []string{"1", "2", "1", "", "1#2", "1", "3"} {
		log.Append(id, eventlog.Event{Activity: "a"})
	}
	want := []string{"1", "2", "1#2", "3", "1#2#2", "1#3", "3#2"}
	for _, name := range []string{"a.csv", "a.parquet"} {
		if got := through(t, log, name).IDs; !slices.Equal(got, want) {
			t.Errorf("%s: ids %q, want %q", name, got, want)
		}
	}
}

func TestBoseLogThroughCSV(t *testing.T) {
	log, _, err := logfile.Read(t.Context(), testenv.Shared(t, "data", "cdrift", "Bose", "bose_log.xes.gz"), inFileOrder)
	if err != nil {
		t.Fatal(err)
	}
	read := through(t, log, "a.csv", "a.xes")
	for c := range read.IDs {
		read.IDs[c], _, _ = strings.Cut(read.IDs[c], "#")
	}
	if log.Len() != 6000 || !slices.Equal(describe(log), describe(read)) {
		t.Errorf("the log of %d cases changed", log.Len())
	}
}

func TestPublicLogs(t *testing.T) {
	sources, err := os.ReadFile(testenv.Shared(t, "data", "SOURCES.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	named := func(id, activity string) logfile.Options {
		return logfile.Options{Schema: eventlog.Schema{Columns: eventlog.Columns{Case: id, Activity: activity}}}
	}
	options := map[string]logfile.Options{
		"logs/bupar_patients.csv":      named("patient", "handling"),
		"logs/callcenter_dayfirst.csv": named("Service ID", "Operation"),
		"logs/hebrew_cp1255.csv":       {Encoding: "windows-1255"},
	}
	for line := range strings.Lines(string(sources)) {
		cells := strings.Split(line, "\t")
		if !strings.HasPrefix(cells[0], "logs/") {
			continue
		}
		log, summary, err := logfile.Read(t.Context(), testenv.Shared(t, "data", cells[0]), options[cells[0]])
		if log == nil {
			t.Fatal(err)
		}
		got := []string{strconv.Itoa(log.Len()), strconv.Itoa(summary.Records), strconv.Itoa(summary.Activities)}
		if !slices.Equal(got, cells[6:9]) {
			t.Errorf("%s: cases, records and activities are %v, want %v", cells[0], got, cells[6:9])
		}
		accounted := log.Events() + summary.Paired
		for _, n := range summary.SetAside {
			accounted += n
		}
		if accounted != summary.Records {
			t.Errorf("%s: %d of %d records are accounted for", cells[0], accounted, summary.Records)
		}
	}
}

func TestCompletionsOnlyKeepsTheStarts(t *testing.T) {
	log, data := generated(3), &bytes.Buffer{}
	if err := logfile.Encode(data, logfile.XES, func(w eventlog.Writer) error { return w.Write(log) }, logfile.CompletionsOnly); err != nil {
		t.Fatal(err)
	}
	again, summary := read(t, data.String(), eventlog.Schema{})
	if diff := cmp.Diff(describe(log), describe(again)); diff != "" || summary.Records != log.Events() {
		t.Errorf("%d records for %d events: %s", summary.Records, log.Events(), diff)
	}
}
