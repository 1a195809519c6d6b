package logfile_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// tidy shortens CSV: no zero seconds or offsets, and no date for 1 January 2024.
var tidy = strings.NewReplacer(":00.000+00:00", "", ".000+00:00", "", "+00:00", "", "2024-01-01T", "", "case_id,activity,resource,start_time,end_time", "", "\n", " ")

// shown returns a log as tidy CSV and then all that the reader told, or its error.
func shown(t *testing.T, log *eventlog.Log, summary eventlog.Summary, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return tidy.Replace(string(encode(t, logfile.CSV, log))) + "| " + strings.Join(append(summary.Warnings(), summary.Notes...), "; ")
}

// A copying is a file, and the parts, joined by "…", of what it is shown as.
type copying struct{ file, want string }

func checkCopies(t *testing.T, schema eventlog.Schema, copyings ...copying) {
	t.Helper()
	for i, c := range copyings {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			file := c.file
			if !strings.Contains(file, "\x00") { // in text, @09:00 is that time on 1 January 2024
				file = strings.ReplaceAll(file, "@", "2024-01-01 ")
			}
			log, summary, err := logfile.ReadFrom(t.Context(), strings.NewReader(file), "log", logfile.Options{Schema: schema})
			got := shown(t, log, summary, err)
			for part := range strings.SplitSeq(c.want, "…") {
				if !strings.Contains(got, part) {
					t.Fatalf("%.300q\n got %s\nwant %s", file, got, c.want)
				}
			}
		})
	}
}

var usual eventlog.Schema

func inZone(t *testing.T, name string) eventlog.Schema {
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Skip(err)
	}
	return eventlog.Schema{Zone: zone}
}

func parquetOf[Row any](t *testing.T, rows ...Row) string {
	var data bytes.Buffer
	if err := parquet.Write(&data, rows); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

// stamped returns a table of one case with an event a, b and so on at each time.
func stamped(times ...string) string {
	file := "case;activity;timestamp\n"
	for i, text := range times {
		file += fmt.Sprintf("1;%c;%s\n", 'a'+i, text)
	}
	return file
}

// xesOf returns one trace, whose events are given as "activity lifecycle hour resource".
func xesOf(events ...string) string {
	file := `<log><trace><string key="concept:name" value="1"/>`
	for _, event := range events {
		f := strings.Fields(event)
		file += fmt.Sprintf(`<event><string key="concept:name" value=%q/><string key="lifecycle:transition" value=%q/>`+
			`<date key="time:timestamp" value="2024-01-01T0%s:00:00Z"/><string key="org:resource" value=%q/></event>`, f[0], f[1], f[2], f[3])
	}
	return file + "</trace></log>"
}

func TestDateAndHourApart(t *testing.T) {
	type typed struct {
		Case, Activity string
		Date           int32 `parquet:"Date,date"`
		Time           int32 `parquet:"Time,time(millisecond)"`
	}
	type fromPandas struct {
		Case, Activity string
		Date           int64 `parquet:"Date,timestamp(nanosecond:local)"`
		Time           string
	}
	for _, file := range []string{
		parquetOf(t, typed{"1", "a", 19723, 9 * 3600e3}),
		parquetOf(t, fromPandas{"1", "a", 19723 * 86400e9, "09:00"}),
		"case,activity,Date,Time\n1,a,@00:00:00,9:00 AM\n",
	} {
		checkCopies(t, usual, copying{file, `--end-column "Date+Time"`})
		checkCopies(t, columns(eventlog.Columns{End: "Date+Time"}), copying{file, "1,a,,,09:00 |"})
	}
	const digits = "case,activity,Date,Time\n1,a,2024-01-01,090000\n"
	checkCopies(t, usual, copying{digits, `"Date" has no times of day…--end-column`})
	checkCopies(t, columns(eventlog.Columns{End: "Date+Time"}), copying{digits, "1,a,,,09:00 |"})
}

func TestTwoColumnsOfTimes(t *testing.T) {
	file := func(names string) string {
		return "case,activity," + names + "\n1,a,@09:00,@09:30\n1,b,@10:00,@10:00\n"
	}
	const both = "1,a,,09:00,09:30 1,b,,10:00,10:00 |"
	checkCopies(t, usual,
		copying{file("Begin,End"), both},
		copying{file("Von,Bis"), both},
		copying{file("Start,Stopped"), both},
		copying{file("Picked up,Completed"), both + `…"Picked up" is never after "Completed", and is read as the start`},
		copying{file("timestamp,Finished"), both},
		copying{file("seen,timestamp"), `1,a,,,09:30,…add --start-column "seen"`},
		copying{file("timestamp,left"), `1,a,,,09:00,…add --start-column "timestamp" --end-column "left"`},
		copying{file("enable_time,end_time"), `1,a,,,09:30,…add --start-column "enable_time"`},
		copying{"case,activity,Beginn,End\n1,a,03/12/2024 23:00,03/13/2024 01:00\n", "1,a,,2024-03-12T23:00,2024-03-13T01:00"},
	)
	checkCopies(t, columns(eventlog.Columns{Start: eventlog.NoColumn}), copying{file("Begin,End"), "1,a,,,09:30,"})
	checkCopies(t, usual, copying{"case,activity,ordered,end\n1,a,@08:00,@09:00\n1,b,@08:00,@10:00\n", ",ordered 1,a,,,09:00,"})
}

func TestWordsForTheLifecycle(t *testing.T) {
	file := func(column string, rows ...string) string {
		text := "case,activity," + column + ",timestamp\n"
		for i, row := range rows {
			text += fmt.Sprintf("1,%s,@0%d:00\n", row, i+1)
		}
		return text
	}
	const one, four = " 1,a,,01:00,02:00 |", "1,a,,,01:00,…1,b,,,02:00,…1,c,,,03:00,…1,d,,,04:00,"
	checkCopies(t, usual,
		copying{file("lifecycle", "a,started", "a,completed"), one},
		copying{file("lifecycle", "a,BEGIN", "a,END"), one},
		copying{file("phase", "a,Started", "a,Finished"), one},
		copying{file("status", "a,Start", "b,In Progress", "c,Pending", "d,Complete"), four},
		copying{file("state", "a,start", "b,start", "c,complete", "d,complete"), four},
		copying{file("lifecycle", "a,Start", "b,In Progress", "c,Pending", "d,Complete"), four + "…Start…Pending"},
		copying{file("lifecycle", "a,Completed", "b,Completed", "c,Pending", "d,Completed"), four},
		copying{xesOf("a unknown 1 Ann", "b complete 2 Ann", "c autoskip 3 Ann"), " 1,a,Ann,,01:00 1,b,Ann,,02:00 | 1 of 3"},
		copying{xesOf("a start 1 Ann", "a UNKNOWN 2 Ann", "a complete 3 Ann"), " 1,a,Ann,,02:00 1,a,Ann,01:00,03:00 |"},
	)
}

func TestPairsKeepWhoDidWhat(t *testing.T) {
	const handedOver = "case,activity,lifecycle,timestamp,resource,stock\n1,a,start,@01:00,Ann,5\n1,a,complete,@02:00,Bo,7\n"
	checkCopies(t, usual,
		copying{xesOf("a start 1 Ann", "a start 2 Bo", "a complete 3 Bo", "a complete 4 Ann"), " 1,a,Bo,02:00,03:00 1,a,Ann,01:00,04:00 |"},
		copying{
			xesOf("a start 1 Ann", "a start 2 Bo", "a start 3 Cy", "a complete 4 Bo", "a complete 5 Cy", "a start 6 Bo", "a complete 7 Bo", "a complete 8 Ann"),
			" 1,a,Bo,02:00,04:00 1,a,Cy,03:00,05:00 1,a,Bo,06:00,07:00 1,a,Ann,01:00,08:00 |",
		},
		copying{handedOver, ",stock,start:stock,start:resource 1,a,Bo,01:00,02:00,7,5,Ann |"},
		copying{"case,activity,lifecycle,timestamp,room\n1,a,complete,@02:00,B\n1,a,start,@01:00,A\n", ",room,start:room 1,a,,01:00,02:00,B,A |"},
	)
	log, _ := read(t, strings.ReplaceAll(handedOver, "@", "2024-01-01 "), usual)
	written := string(encode(t, logfile.XES, log))
	if start, _, _ := strings.Cut(written, "</event>"); !strings.Contains(start, `"Ann"`) || strings.Contains(start, `"Bo"`) {
		t.Errorf("Ann started, but the record is %s", start)
	}
	if again, _ := read(t, written, usual); fmt.Sprint(describe(again)) != fmt.Sprint(describe(log)) {
		t.Errorf("%q came back as %q", describe(log), describe(again))
	}
}

func TestNanosecondsOrderEvents(t *testing.T) {
	type row struct {
		Case, Activity string
		End            int64 `parquet:"End,timestamp(nanosecond)"`
	}
	const want = " 1,b,…1,a,…fractions of a microsecond"
	for _, c := range []struct{ file, layout string }{
		{stamped("@09:00:00.000000900", "@09:00:00.000000100"), ""},
		{stamped("13.01.2024 09:00:00,0000009", "13.01.2024 09:00:00,0000001"), ""},
		{stamped("1704099600.000000900", "1704099600.000000100"), "unix"},
		{parquetOf(t, row{"1", "a", 1e18 + 900}, row{"1", "b", 1e18 + 100}), ""},
	} {
		checkCopies(t, eventlog.Schema{TimeLayout: c.layout}, copying{c.file, want})
		if log, _ := read(t, strings.ReplaceAll(c.file, "@09", "2024-01-01 09"), eventlog.Schema{TimeLayout: c.layout}); log.Activities.Name(log.Activity[0]) != "b" {
			t.Errorf("%q: a comes first", c.file)
		}
	}
}

func TestSpellingsOfOneTime(t *testing.T) {
	for _, text := range []string{
		"45364.6046875", "45364,60468750", "45364.60469",
		"2024-03-13 09:30:45 EST", "13.03.2024 15:30:45 CET", "3/13/2024 7:30:45 am PDT", "Wed Mar 13 23:30:45 JST 2024",
		"2024-03-13 20:00:45 GMT+5:30", "2024-03-13T15:30:45+01:00[Europe/Berlin]", "Wed Mar 13 2024 09:30:45 GMT-0500 (Central Daylight Time)",
		"2024-03-13/14:30:45", "2024-03-13_14-30-45", "2024-03-13-14.30.45.000000", "13/Mar/2024:15:30:45 +0100", "13/03/2024 - 14:30:45",
		"March 13, 2024 at 2:30:45 p.m.", "13MAR2024:14:30:45", "20240313143045",
	} {
		checkCopies(t, usual, copying{stamped(text, text), "1,a,,,2024-03-13T14:30:45 1,b,,,2024-03-13T14:30:45 |"})
	}
}

func TestZones(t *testing.T) {
	checkCopies(t, usual,
		copying{stamped("@09:00 CST"), "log:2: CST…--zone"},
		copying{"case,activity,Zeit\n1,a,@09:00:00 IST\n", "log:2: IST…--zone"},
		copying{stamped("@09:00:00+01:00", "@10:00:00"), "log:3:…--zone"},
		copying{stamped("13.01.2024 09:00", "13.01.2024 10:00 CET"), "log:3:…--zone"},
		copying{"case,activity,start,end\n1,a,@09:00:00,@10:00:00-05:00\n", "log:2:…--zone"},
	)
	checkCopies(t, inZone(t, "America/Chicago"),
		copying{stamped("@09:00 CST", "2024-07-01 09:00 CDT"), "1,a,,,15:00 1,b,,,2024-07-01T14:00 |"},
		copying{stamped("@09:00 IST"), "--zone"})
	checkCopies(t, inZone(t, "Asia/Shanghai"), copying{stamped("@09:00 CST"), "1,a,,,01:00 |"})
	checkCopies(t, eventlog.Schema{Zone: time.FixedZone("+05:30", 330*60)}, copying{stamped("@09:00 IST"), "1,a,,,03:30 |"})
}

func TestHourThatComesTwice(t *testing.T) {
	checkCopies(t, inZone(t, "Europe/Berlin"),
		copying{
			strings.ReplaceAll("case,activity,start,end\n1,a,#01:40,#02:20\n1,b,#02:45,#02:05\n1,c,#02:10,#02:50\n2,a,#02:30,#02:40\n", "#", "2023-10-29 "),
			"a,,2023-10-28T23:40,2023-10-29T00:20 1,b,,2023-10-29T00:45,2023-10-29T01:05 1,c,,2023-10-29T01:10,2023-10-29T01:50 2,a,,2023-10-29T00:30,…comes twice",
		},
		copying{stamped("2024-03-31 02:30"), "clocks skip"})
	checkCopies(t, inZone(t, "America/New_York"),
		copying{stamped("11/03/2024 01:50", "11/03/2024 01:10", "11/13/2024 01:00"), "a,,,2024-11-03T05:50 1,b,,,2024-11-03T06:10 …comes twice"},
		copying{stamped("2024-11-03 03:00", "2024-11-03 01:10", "2024-11-03 01:50", "2024-11-03 00:30"), "c,,,2024-11-03T05:50 1,b,,,2024-11-03T06:10 "})
}

func TestYearsOfTwoDigits(t *testing.T) {
	for _, times := range [][]string{{"24/03/10 09:00", "24/03/28 09:00"}, {"24.03.10 09:00"}, {"24-03-10 9:00", "24-04-02 9:00"}, {"24/3/10 9:00", "24/3/19 9:00"}} {
		checkCopies(t, usual, copying{stamped(times...), "the year first or last; add --time-layout year-first"})
		checkCopies(t, eventlog.Schema{TimeLayout: "year-first"}, copying{stamped(times...), "1,a,,,2024-03-10T09:00"})
	}
	checkCopies(t, usual,
		copying{stamped("13/05/24 09:00", "14/05/24 09:00"), "1,a,,,2024-05-13T09:00"},
		copying{stamped("05/13/24 09:00"), "1,a,,,2024-05-13T09:00"})
}

// valued returns a table of one case with a row for each list of values.
func valued(separator, names string, rows ...string) string {
	prefix := "\n1" + separator + "a" + separator
	return "case" + separator + "activity" + separator + names + prefix + strings.Join(rows, prefix) + "\n"
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	checkCopies(t, usual,
		copying{valued(";", "price;n", "9,90;1.250", "5,5;2.500"), ",9.9,1250 …,5.5,2500 |"},
		copying{valued("\t", "n\tcase:sum", "950\t1.234,5", "12.000\t1.234,5"), ",950 …,12000 |"},
		copying{valued(";", "price;kg", "9,90;1,250"), ",9.9,1.25 |"},
		copying{valued(",", "price,n", `9.90,"1,250"`), ",9.9,1250 |"},
		copying{valued(",", "price,n", `"9,90",1.250`), `"n" is read as text because of "1.250"`},
		copying{valued(",", "fw", "2.10", "2.1"), `,"2.10" …,"2.1" |`},
		copying{valued(",", "App Version", "3.20", "3.9"), `,"3.20" …,"3.9" |`},
		copying{valued(",", "cost", "3.20", "3.9"), `,3.2 …,3.9 |`},
		copying{valued(",", "cost", "3.5", "-", "4"), ",3.5 1,a,,,, 1,a,,,,4.0 |"},
		copying{valued(";", "cost", "3,5", `"?"`), ",3.5 1,a,,,, |"},
		copying{valued(",", "cost", "1", "\u22122", "(3)", "4-", "\uff15"), ",1 …,-2 …,-3 …,-4 …,5 |"},
		copying{valued(",", "step", "(1)", "(2)"), ",(1) …,(2) |"},
		copying{"case_id,activity,resource,start_time,end_time,n\n1,a,,,,9.5\n1,a,,,,\"1,250.5\"\n", ",9.5 …,1250.5 |"},
		copying{valued(",", "sign", "+", "-"), `,+ 1,a,,,,"-" |`},
		copying{strings.NewReplacer(`<string key="org:resource" value="5"`, `<float key="n" value="5"`, "org:resource", "n").Replace(xesOf("a complete 1 5", "a complete 2 ?")), ",5.0 1,a,,,02:00, |"},
	)
}

func TestStrayQuotes(t *testing.T) {
	const lost = "log:3: a quote opens here"
	checkCopies(t, usual,
		copying{"case,activity,timestamp,note\n1,a,@08:00,\n1,b,@09:00,\"big\n1,c,@10:00,x\n2,a,@11:00,5\"\n", lost},
		copying{"case;activity;timestamp\r\n1;a;@08:00\r\n1;\"b;@09:00\r\n1;c\";@10:00\r\n", lost},
		copying{"case,activity,note\n1,a,\n1,b,\"x\n1,c,y\"\n", lost},
		copying{"case,activity,timestamp,note\n1,a,@08:00,\"Dear Bo,\nred, green, blue, and\nblack\"\n", `and black" |`},
	)
}

func TestRoundedIDs(t *testing.T) {
	for _, id := range []string{"4.50001E+14", "4,50001E+11", "1.2345678901234568e+17", "1E+15"} {
		checkCopies(t, usual, copying{"case;activity\n7;a\n" + id + ";a\n", "log:3: a spreadsheet has rounded"})
	}
	checkCopies(t, usual,
		copying{"case,activity\n1234567890123450000,a\n", "a spreadsheet has rounded"},
		copying{"case,activity\n1e+05,a\n1E234,a\n", " 1e+05,a,,, 1E234,a,,, |"})
}

func TestColumnsWithNoName(t *testing.T) {
	checkCopies(t, usual,
		copying{valued(",", ",x", "urgent,2"), ",column 3,x 1,a,,,,urgent,2 |"},
		copying{valued(",", "Unnamed: 2", "70"), ",Unnamed: 2 1,a,,,,70 |"},
		copying{",case,activity\nnorth,1,a\n", ",column 1 1,a,,,,north |"},
		copying{",case,activity\n@09:00,1,a\n", " 1,a,,,09:00 |"},
		copying{",case,activity\n0,1,a\n", " 1,a,,, | row numbers are left out"},
	)
}

func TestCaseAttributeThatChanges(t *testing.T) {
	checkCopies(t, usual,
		copying{valued(",", "case:state", "open", "", "shut", "open"), ",state 1,a,,,,open 1,a,,,, 1,a,,,,shut 1,a,,,,open |…changes within a case"},
		copying{"case,activity,(case) sum,sum\n1,a,5,0\n2,a,6,0\n1,b,7,0\n2,b,6,0\n", ",sum,event:case:sum 1,a,,,,0,5 1,b,,,,0,7 2,a,,,,0,6 2,b,,,,0,6 |"},
		copying{valued(",", "case:sum", "", "5", "NA"), ",case:sum 1,a,,,,5 1,a,,,,5 1,a,,,,5 |"},
	)
}

func TestNestedValues(t *testing.T) {
	type row struct {
		Case, Activity string
		Address        struct {
			City  string
			Lines []string `parquet:"Lines,list"`
		}
		Extra map[string]int
	}
	r := row{Case: "1", Activity: "a"}
	r.Address.City = "Ulm"
	const event = `<log><trace><event><string key="concept:name" value="a"/>%s</event></trace></log>`
	checkCopies(t, usual,
		copying{parquetOf(t, r), `,Address.City 1,a,,,,Ulm |…left out: "Address.Lines", "Extra"`},
		copying{fmt.Sprintf(event, `<container key="to"><string key="city" value="Ulm"/></container>`), `left out: "to", "city"`},
		copying{fmt.Sprintf(event, `<int key="n" value="1"/><int key="n" value="2"/>`), `in one event left out: "n"`},
	)
}
