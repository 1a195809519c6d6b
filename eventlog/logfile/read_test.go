package logfile_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// sketch shows cases as `id: activity@start-end ...`, with times as day.hour.
func sketch(log *eventlog.Log) string {
	moment := func(t eventlog.Time) string {
		if t == eventlog.NoTime {
			return ""
		}
		return fmt.Sprintf("%d.%d", t.UTC().YearDay(), t.UTC().Hour())
	}
	var words []string
	for c, id := range log.IDs {
		words = append(words, id+":")
		for e, to := log.Span(c); e < to; e++ {
			words = append(words, log.Activities.Name(log.Activity[e])+"@"+moment(log.Start[e])+"-"+moment(log.Complete[e]))
		}
	}
	return strings.Join(words, " ")
}

// A reading is a file, and either its sketch or, after a "!", part of its error.
type reading struct {
	name, file, want string
	schema           eventlog.Schema
}

func check(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		// In text, @1:00 stands for that hour on the first of January.
		file := r.file
		if utf8.ValidString(file) {
			file = strings.ReplaceAll(file, "@", "2024-01-01T0")
		}
		log, _, err := logfile.ReadFrom(t.Context(), strings.NewReader(file), "log", logfile.Options{Schema: r.schema})
		if part, fails := strings.CutPrefix(r.want, "!"); err != nil && fails && strings.Contains(err.Error(), part) {
			continue
		}
		if err != nil {
			t.Errorf("%s: %v; want %s", r.name, err, r.want)
		} else if got := sketch(log); got != r.want {
			t.Errorf("%s: got %s, want %s", r.name, got, r.want)
		}
	}
}

func columns(c eventlog.Columns) eventlog.Schema { return eventlog.Schema{Columns: c} }

func TestTables(t *testing.T) {
	const want = "NA: a@1.1-1.2 007: b@1.3-1.4"
	const rows = "007,b,@3:00,@4:00\nNA,a,@1:00,@2:00\n"
	const file = "case,activity,start,end\n" + rows
	check(t, []reading{
		{name: "pm4py", file: "case:concept:name,concept:name,start_timestamp,time:timestamp\n" + rows, want: want},
		{name: "Disco", file: "Case ID,Activity,Start Timestamp,Complete Timestamp\n" + rows, want: want},
		{name: "Prosimos", file: "CASE_ID,ACTIVITY,START_TIME,END_TIME\n" + rows, want: want},
		{name: "semicolons", file: strings.ReplaceAll(file, ",", " ; "), want: want},
		{name: "tabs", file: strings.ReplaceAll(file, ",", "\t"), want: want},
		{name: "CR", file: strings.ReplaceAll(file, "\n", "\r"), want: want},
		{name: "title", file: "\uFEFFExport; May,,,\r\n\r\n,,,\r\n" + file + ",,,\nTotal,,\n", want: want},
		{name: "joined", file: file + "case,activity,start,end\n", want: want},
		{name: "UTF-16", file: "\xff\xfec\x00a\x00s\x00e\x00,\x00t\x00a\x00s\x00k\x00\n\x001\x00,\x00\xe9\x00", want: "1: é@-"},
		{name: "numbers", file: "Export\nw,x,y,z\n" + rows, want: want, schema: columns(eventlog.Columns{Case: "1", Activity: "X", Start: "y", End: "4"})},
		{name: "joined with marks", file: file + "\uFEFFcase,activity,start,end\n", want: want},
		{name: "no-break spaces", file: strings.ReplaceAll(file, ",", "\u00a0,\u00a0"), want: want},
		{name: "R's row names", file: `"case","activity"` + "\n" + `"1","x","a"`, want: "x: a@-"},
		{name: "Celonis", file: "_CASE_KEY,ACTIVITY_EN,EVENTTIME\n1,a,@1:00\n", want: "1: a@-1.1"},
		{name: "resource left off", file: "case,activity,resource\n1,a\n", want: "1: a@-"},
		{name: "date plus hour", file: "case,activity,date,time\n1,a,2024-01-01,10:00\n", want: "1: a@-1.10", schema: columns(eventlog.Columns{End: "date+time"})},
		{name: "only times", file: "case,activity,Zeit\n1,a,@2:00\n2,a,@1:00\n", want: "2: a@-1.1 1: a@-1.2"},
		{name: "only starts", file: "case,activity,start\n1,a,@2:00\n", want: "1: a@-1.2"},
		{name: "classifier", file: "case,activity,lifecycle\n1,a,start\n", want: "1: a+start@-", schema: eventlog.Schema{Classifier: "activity+lifecycle"}},

		{name: "two times", file: "case,activity,t1,t2\n" + rows, want: `!"t1", "t2" with --end-column`},
		{name: "date and hour", file: "case,activity,date,time\n1,a,2024-01-01,10:00\n", want: `!--end-column "date+time"`},
		{name: "no header", file: rows + rows, want: "!no header", schema: columns(eventlog.Columns{Case: "1", Activity: "2", End: "4"})},
		{name: "no case", file: "order,activity\n1,a\n", want: `!"order", "activity"; add flags such as --case-column "order"`},
		{name: "offered flags", file: "step,order\na,1\nb,1\na,2\nb,2\na,3\n", want: `!--case-column "order" --activity-column "step"`},
		{name: "name for no shell", file: "case,$(step)\n1,a\n", want: "!--activity-column 2"},
		{name: "hour beside a usual date", file: "case,activity,End Date,Hour\n1,a,2024-01-01,10:00\n", want: `!--end-column "End Date+Hour"`},
		{name: "a case's end date", file: "case,activity,timestamp,end_date\n1,a,@1:00,@5:00\n", want: `!or --end-column "timestamp"`},
		{name: "misspelt", file: file, want: `!did you mean "start"`, schema: columns(eventlog.Columns{Start: "stort"})},
		{name: "no rows", file: "case,activity\n", want: "!no cases"},
		{name: "long row", file: "case,activity\r1,a\r1,a,b\r", want: "!log:3: the row has 3 cells"},
		{name: "open quote", file: "case,activity\n1,\"a\n", want: "!log:2: a quote is never closed"},
		{name: "cut row", file: file + "8,a", want: "!log:4: the row has 2 cells"},
		{name: "cut time", file: file + "8,a,@1:00,2024-01-01", want: "!log:4: the file seems cut off"},
		{name: "encoding", file: "case,activity\n1,a\n1,\xe9\n", want: "!log:3: this is not UTF-8"},
		{name: "late fault", file: file + strings.Repeat(rows, 5000) + "1,a,,soon\n", want: `!log:10004: cannot read the time "soon"`},
	})
}

func TestLifecycle(t *testing.T) {
	const header = "case,activity,lifecycle,timestamp\n"
	check(t, []reading{
		{name: "first in, first out", file: header + "1,a,,@4:00\n1,a,START,@1:00\n1,a,start,@2:00\n1,a,Complete,@3:00\n", want: "1: a@1.1-1.3 a@1.2-1.4"},
		{
			name: "instances", want: "1: a@1.2-1.3 a@1.1-1.4",
			file: "case,activity,status,activity_instance,timestamp\n1,a,start,x,@1:00\n1,a,start,y,@2:00\n1,a,complete,y,@3:00\n1,a,complete,x,@4:00\n",
		},
		{name: "set aside", file: header + "1,a,schedule,@1:00\n1,b,start,@2:00\n1,a,complete,@3:00\n2,b,complete,@4:00\n", want: "1: a@-1.3 2: b@-1.4"},
		{name: "completion listed first", file: header + "1,a,complete,@1:00\n1,a,start,@1:00\n1,a,start,@3:00\n1,a,complete,@4:00\n", want: "1: a@1.1-1.1 a@1.3-1.4"},
		{name: "back to back", file: header + "1,a,start,@1:00\n1,a,complete,@2:00\n1,a,start,@2:00\n1,a,complete,@3:00\n", want: "1: a@1.1-1.2 a@1.2-1.3"},
		{name: "aborted", file: header + "1,a,start,@1:00\n1,a,ate_abort,@2:00\n1,a,start,@3:00\n1,a,complete,@4:00\n", want: "1: a@1.3-1.4"},
		{name: "missing state", file: header + "1,a,NA,@1:00\n1,b,complete,@2:00\n", want: "1: a@-1.1 b@-1.2"},
		{name: "status", file: "case,activity,status,timestamp\n1,a,start,@1:00\n1,a,complete,@2:00\n1,a,cancelled,@3:00\n", want: "1: a@1.1-1.2"},
		{name: "ids of rows", file: "case,activity,activity_id,lifecycle,timestamp\n1,a,1,start,@1:00\n1,a,2,complete,@2:00\n", want: "1: a@1.1-1.2"},
		{name: "never complete", file: header + "1,a,Wait,@1:00\n1,a,Closed,@2:00\n", want: "1: a@-1.1 a@-1.2"},
		{name: "no time", file: header + "1,a,,@3:00\n1,b,,NA\n1,c,,@1:00\n", want: "1: c@-1.1 b@- a@-1.3"},
		{name: "ties", file: header + "2,b,,@1:00\n1,c,,@1:00\n2,a,,@1:00\n", want: "2: b@-1.1 a@-1.1 1: c@-1.1"},
	})
}

func TestTimes(t *testing.T) {
	file := func(times ...string) string {
		return "case;activity;timestamp\n1;a;" + strings.Join(times, "\n1;a;") + "\n"
	}
	layout := func(layout string) eventlog.Schema { return eventlog.Schema{TimeLayout: layout} }
	const want = "1: a@-33.15"
	check(t, []reading{
		{name: "offset", file: file("2024-02-02T16:00:00.123456789+01:00"), want: want},
		{name: "short offset", file: file("2024-02-02 17:00:00+02"), want: want},
		{name: "named month", file: file("feb 2, 2024 3:00 pm UTC"), want: want},
		{name: "same either way", file: file("2.2.24 15:00"), want: want},
		{name: "unix", file: file("1706886000"), want: want, schema: layout("unix")},
		{name: "strftime", file: file("15h 02|02|24"), want: want, schema: layout("%Hh %d|%m|%y")},
		{name: "letters", file: file("24-02-02 15"), want: want, schema: layout("yy-MM-dd HH")},
		{name: "twelve hours", file: file("02|02|2024 03:00 PM"), want: want, schema: layout("DD|MM|YYYY hh:mm a")},
		{name: "textbook", file: file("02-02-2024:15.00"), want: want},
		{name: "zone", file: file("2024-02-02 10:00:00"), want: want, schema: eventlog.Schema{Zone: time.FixedZone("", -5*3600)}},
		{name: "day first", file: file("01/02/2024 10:00", "13/02/2024 10:00"), want: "1: a@-32.10 a@-44.10"},
		{name: "month first", file: file("01/02/2024 10:00", "02/13/2024 10:00"), want: "1: a@-2.10 a@-44.10"},
		{name: "told", file: file("01/02/2024 10:00"), want: "1: a@-2.10", schema: layout("month-first")},
		{name: "ambiguous", file: file("01/02/2024 10:00"), want: `!"01/02/2024 10:00" could have the day or the month first; add --time-layout`},
		{name: "both orders", file: file("13/02/2024", "02/13/2024"), want: "!log:3: the time"},
		{name: "no such day", file: file("2023-02-29T10:00:00"), want: "!cannot read the time"},
		{name: "wrong unit", file: file("1706886000000"), want: "!does not fit", schema: layout("unix")},
	})
}

func TestXES(t *testing.T) {
	event := func(inside string) string { return "<log><trace><event>" + inside + "</event></trace></log>" }
	const name = `<string key="concept:name" value="a"/>`
	check(t, []reading{
		{name: "prefixes", file: `<x:log xmlns:x="y"><x:trace><x:event><x:string value='&#x61;&lt;&' key = 'concept:name'></x:string></x:event></x:trace></x:log>`, want: ": a<&@-"},
		{name: "nested", file: event(`<list key="l"><date key="time:timestamp" value="x"/></list>` + name + `<int key="n" value="?"/>`), want: ": a@-"},
		{name: "comment", file: event(`<!-- <string key="concept:name" value="b"/> -->` + name), want: ": a@-"},
		{name: "declared encoding", file: `<?xml version="1.0" encoding="ISO-8859-1"?>` + event(`<string key="concept:name" value="`+"\xe9"+`"/>`), want: ": é@-"},
		{name: "wrongly declared", file: `<?xml version="1.0" encoding="utf-16"?>` + event(name), want: ": a@-"},
		{name: "DOCTYPE", file: `<!DOCTYPE log [ <!ELEMENT log ANY> ]>` + event(name), want: ": a@-"},
		{name: "empty traces", file: `<log><trace/><trace></trace></log>`, want: ": :"},
		{
			name: "declared classifier", want: ": a+b@-", schema: eventlog.Schema{Classifier: "both"},
			file: `<log><classifier name="Both" keys="concept:name 'x y'"/><trace><event><string key="x y" value="b"/>` + name + `</event></trace></log>`,
		},
		{name: "globals", file: `<log><global scope="event">` + name + `</global><trace><event/></trace></log>`, want: "!no activity names"},
		{name: "misspelt key", file: event(name + `<string key="who" value="b"/>`), want: `!did you mean "who"`, schema: columns(eventlog.Columns{Resource: "whom"})},
		{name: "other keys", file: event(`<string key="Task" value="a"/>`), want: `!the keys ["Task"]`},
		{name: "misspelt classifier", file: `<log><classifier name="Both" keys="a b"/></log>`, want: `!did you mean "Both"`, schema: eventlog.Schema{Classifier: "Bath"}},
		{name: "no traces", file: `<log/>`, want: "!no cases"},
		{name: "other XML", file: `<definitions/>`, want: "!not an XES <log>"},
		{name: "mismatch", file: "<log>\n<trace>\n</event></log>", want: "!log:3: </event> stands where <trace>"},
		{name: "two logs", file: event(name) + event(name), want: "!follows </log>"},
		{name: "entities", file: `<!DOCTYPE log [<!ENTITY a "b">]>` + event(name), want: "!entity"},
	})
}

func read(t *testing.T, file string, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary) {
	t.Helper()
	log, summary, err := logfile.ReadFrom(t.Context(), strings.NewReader(file), "log", logfile.Options{Schema: schema})
	if err != nil {
		t.Fatal(err)
	}
	return log, summary
}

func TestWarnings(t *testing.T) {
	for file, want := range map[string]string{
		"case,activity,start,end\n1,a,2024-01-02,2024-01-01\n":     "1 events end before they start",
		"case,activity,epoch\n1,a,1706886000\n":                    "no times were found",
		"case,activity\n1,Pack\n1,pack.\n":                         `"Pack" and "pack." are read as two activities`,
		"case,activity,resource\n1,a,Zoe\u0308\n1,A,Zo\u00eb\n":    "two resources",
		"case;activity;case:sum\n1;a;950\n2;a;1.250\n":             `text because of "1.250"`,
		"case;activity;case:sum\n1;a;9.500\n2;a;1.250\n":           "",
		"case,activity,cost\n-,,$\n1,a,\n":                         "no activity name",
		"case,activity,lifecycle\n1,a,start\n1,a,out\n":            "never complete",
		"case,activity,timestamp,due\n1,a,2024-01-01,14.05.2024\n": "",
	} {
		_, summary := read(t, file, eventlog.Schema{})
		if got := strings.Join(summary.Warnings(), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestPandasLeavesNoTrace(t *testing.T) {
	for _, file := range []string{
		",Unnamed: 0,case,activity,@@index,@@case_index\n0,0,1,a,0,0\n",
		`<log><trace><event><string key="concept:name" value="a"/><float key="org:resource" value="nan"/><int key="@@index" value="0"/></event></trace></log>`,
	} {
		if log, _ := read(t, file, eventlog.Schema{}); len(log.EventAttributes) > 0 || log.Resources.Len() > 0 {
			t.Errorf("%q: attributes %v, resources %q", file, log.EventAttributes, log.Resources.All())
		}
	}
}

func TestOnlyIdentifiersAreLeftOut(t *testing.T) {
	const rows = 20_000
	file := []byte("case,activity,id,cost,office\n")
	for row := range rows {
		file = fmt.Appendf(file, "1,a,e%d,%d.5,o%d\n", row, row, row%7)
	}
	for noIdentifiers, want := range map[bool]string{
		false: `["cost"=1:19999.5 "id"="e19999" "office"="o0"]`,
		true:  `["cost"=1:19999.5 "office"="o0"]`,
	} {
		log, _ := read(t, string(file), eventlog.Schema{NoIdentifiers: noIdentifiers})
		if got := describe(log)[rows]; !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSeries(t *testing.T) {
	for file, want := range map[string]string{
		"value\n1\n2.5\n":                         "[1 2.5]",
		"1\n2.5\n":                                "[1 2.5]",
		"Run 4, May\n\nx1\n1,5\n2\n":              "[1.5 2]",
		"x\nNA\n1\n":                              "[NaN 1]",
		",day,x\n0,Mon,1\n1,Tue,2\n":              "[1 2]",
		"day;x\nMon;0,5\nTue;2\nSum;2,5\n":        "[0.5 2]",
		"x,\n1,\n2,\n":                            "[1 2]",
		"x\n1.250,5\n2.000\n":                     "[1250.5 2000]",
		"day,x\nMon,\"1,250.5\"\nTue,\"2,000\"\n": "[1250.5 2000]",
		"x\ninf\n1\n2\n":                          `log:2: "inf"`,
		"x,y\n1,2\n":                              "--value-column",
		"x\n$1\n2\n3\n":                           `log:2: "$1" in column "x" is not a number`,
		"x\n1,234\n":                              "group thousands",
	} {
		log, _, err := logfile.ReadFrom(t.Context(), strings.NewReader(file), "log", logfile.Options{Schema: eventlog.Schema{Series: true}})
		got := fmt.Sprint(err)
		if err == nil && log.Events() == 0 && log.CaseAttributes[0].Kind == eventlog.Number {
			got = fmt.Sprint(log.CaseAttributes[0].Values)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestLimits(t *testing.T) {
	sparse := func(keys, events int) string {
		var text strings.Builder
		for e := range events {
			fmt.Fprintf(&text, `<event><id key="concept:name" value="a"/><int key="%d" value="1"/></event>`, e%keys)
		}
		return "<log><trace>" + text.String() + "</trace></log>"
	}
	check(t, []reading{
		{name: "bomb", file: gzipped("<log>") + strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 100), want: "!limit of 100 times"},
		{name: "nesting", file: "<log>" + strings.Repeat("<list>", 1000), want: "!limit of 100 deep"},
		{name: "huge tag", file: `<log a="` + strings.Repeat("x", 9<<20), want: "!limit of 8 MB"},
		{name: "huge cell", file: "case,activity\n1," + strings.Repeat("x", 9<<20), want: "!log:2: a tag or row is longer"},
		{name: "wide row", file: "case,activity" + strings.Repeat(",x", 20_000), want: "!limit of 10000 cells"},
		{name: "many attributes", file: sparse(3000, 3000), want: "!limit of 2000 attributes; add --no-attributes"},
		{name: "sparse attributes", file: sparse(2000, 20_000), want: "!sparse attributes"},
		{name: "the remedy", file: sparse(3000, 3000), want: ":" + strings.Repeat(" a@-", 3000), schema: eventlog.Schema{NoAttributes: true}},
	})
}

func TestEveryTruncationIsAnError(t *testing.T) {
	log := generated(2).Select([]int{0, 1}, func(e int) bool { return e%12 < 2 })
	csv := string(encode(t, logfile.CSV, log))
	for name, file := range map[string]string{
		"xes":     strings.TrimSpace(string(encode(t, logfile.XES, log))),
		"parquet": string(encode(t, logfile.Parquet, log)),
		"csv.gz":  gzipped(csv),
		"csv":     csv,
	} {
		for size := range len(file) {
			// Nothing shows a cut between two rows, or in the time of the first.
			if name == "csv" && (strings.Count(file[:size], "\n") < 2 || strings.Contains(file[size-1:size+1], "\n")) {
				continue
			}
			if _, _, err := logfile.ReadFrom(t.Context(), strings.NewReader(file[:size]), "log."+name, logfile.Options{}); err == nil {
				t.Errorf("%s: %d of %d bytes were accepted", name, size, len(file))
			}
		}
	}
}

func TestReadDoesNotWaitOnceCancelled(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := logfile.ReadFrom(ctx, silent, "log", logfile.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzRead holds every reader to not panicking, and to a log that CSV can keep.
func FuzzRead(f *testing.F) {
	for _, format := range formats {
		f.Add(encode(f, format, generated(1)))
	}
	f.Add([]byte(mxml))
	f.Add([]byte("Title\ncase;task;status;when;case:n\n1;\"a\";start;13.1.24 9:05;1,5\n1;a;complete;2 Feb 2024;\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, _, err := logfile.ReadFrom(t.Context(), bytes.NewReader(data), "log", inFileOrder)
		if err != nil {
			return
		}
		again, _, err := logfile.ReadFrom(t.Context(), bytes.NewReader(encode(t, logfile.CSV, log)), "log", inFileOrder)
		if err != nil || again.Len() != log.Len() || again.Events() != log.Events() {
			t.Errorf("%s did not come back from CSV: %v", sketch(log), err)
		}
	})
}
