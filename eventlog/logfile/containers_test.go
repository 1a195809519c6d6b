package logfile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// zipped takes each file's name and then its content.
func zipped(files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		entry, _ := w.Create(file[0])
		_, _ = io.WriteString(entry, file[1])
	}
	_ = w.Close()
	return packed.String()
}

// workbookParts takes each sheet's name and then its XML. Styles 1 to 5 are a built-in
// date, a date and an hour of its own, an amount and a duration.
func workbookParts(properties string, sheets ...string) []string {
	relation := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id=%q Type="http://example.org/%s" Target=%q/>`, id, kind, target)
	}
	var listed, related string
	var parts []string
	for i := 0; i < len(sheets); i += 2 {
		name, state, _ := strings.Cut(sheets[i], ":")
		listed += fmt.Sprintf(`<sheet name=%q state=%q r:id="s%d"/>`, name, state, i)
		related += relation(fmt.Sprint("s", i), "worksheet", fmt.Sprintf("/xl/%d.xml", i))
		parts = append(parts, fmt.Sprintf("xl/%d.xml", i), "<worksheet>"+sheets[i+1]+"</worksheet>")
	}
	return append(parts, "[Content_Types].xml", "<Types/>",
		"_rels/.rels", "<Relationships>"+relation("w", "officeDocument", "xl/workbook.xml")+"</Relationships>",
		"xl/workbook.xml", `<workbook xmlns:r="r"><workbookPr `+properties+`/><sheets>`+listed+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+related+relation("y", "styles", "styles.xml")+relation("t", "sharedStrings", "texts.xml")+"</Relationships>",
		"xl/texts.xml", `<sst><si><t/></si><si><r><t xml:space="preserve">Pack </t></r><r><t>&amp; go_x000D_</t></r><rPh><t>pakku</t></rPh></si>`+
			"<si><t>"+strings.Repeat("long", 8000)+"</t></si></sst>",
		"xl/styles.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]DD\.MM\.YYYY"/><numFmt numFmtId="165" formatCode="h:mm"/>`+
			`<numFmt numFmtId="166" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>`+
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="46"/></cellXfs></styleSheet>`)
}

func workbook(sheets ...string) string { return zipped(workbookParts("", sheets...)...) }

// sheetOf takes rows of cells between commas. A cell is text, or `attributes>value`.
func sheetOf(rows ...string) string {
	var text strings.Builder
	for i, row := range rows {
		text.WriteString("<row>")
		for column, cell := range strings.Split(row, ",") {
			if attributes, value, typed := strings.Cut(cell, ">"); typed {
				fmt.Fprintf(&text, `<c r="%c%d" %s><f>1</f><v>%s</v></c>`, 'A'+column, i+1, attributes, value)
			} else if cell != "" {
				fmt.Fprintf(&text, `<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`, 'A'+column, i+1, cell)
			}
		}
		text.WriteString("</row>")
	}
	return "<sheetData>" + text.String() + "</sheetData>"
}

func TestWorkbooks(t *testing.T) {
	const header = "case,activity,start,end"
	log, notes := sheetOf(header, `>1,a,s="1">45292.375,s="1">45292.41666666666`), sheetOf("Exported in May", "by Ann")
	const want = " 1,a,,09:00,10:00 |"
	dateAndHour := workbook("Log", sheetOf("case,activity,day,hour", `>1,a,s="2">45292,s="3">0.375`))
	checkCopies(t, usual,
		copying{workbook("Log", log), want},
		copying{zipped("readme.txt", "Hello", "log.xlsx", workbook("Log", log)), want},
		copying{zipped(workbookParts(`date1904="true"`, "Log", sheetOf(header, `>1,a,s="1">43830.375,>43830.41666666666`))...), want},
		copying{workbook("Log", sheetOf("Orders", "", ","+header, `,>1,a,t="d">2024-01-01T09:00:00,1.1.2024 10:00`, ",Total")), want + "…totals…above the header: 1"},
		copying{workbook("Log", sheetOf(header, `>1,a,t="s">0,s="1">45292.375`, `>1,b,s="1">45292.5`)), " 1,a,,,09:00 1,b,,12:00, |"},
		copying{
			workbook("Log", sheetOf("case,activity,case:due,ok,days,took,n,zip", `>1.0,t="s">1,s="2">45293,t="b">1,s="4">2.5,s="5">1.5,>1.1000000000000001,007`)),
			` 1,Pack & go,,,,2024-01-02T00:00,true,2.5,36:00:00,1.1,007 |`,
		},
		copying{workbook("Log", sheetOf("case,activity", ">1,a", ",b", ">2,a")+`<mergeCells><mergeCell ref="A2:A3"/></mergeCells>`), " 1,a,,, 1,b,,, 2,a,,, |"},
		copying{workbook("Notes", notes, "Old:hidden", log, "Log", log, "Empty", "<sheetData/>"), want + `…"Log" is read; sheets left out: "Notes", "Old"`},
		copying{workbook("May", log, "June", log), `"May", "June" could hold the log; name one with --sheet`},
		copying{workbook("Notes", notes, "Log", sheetOf("Orders", "order,step", ">1,a")), `sheet "Log": there are no cases…--case-column`},
		copying{dateAndHour, `--end-column "day+hour"`},
		copying{workbook("Log", sheetOf(header, ">1,a,,2024-01-01", `>1,a,,t="e">#REF!`)), `log: sheet "Log": row 3: cannot read the time "#REF!"`},
		copying{workbook("Log", sheetOf(header, ">1.23456789012346E+17,a")), "has rounded"},
		copying{workbook("Log", strings.TrimSuffix(log, "</sheetData>")), "the workbook is damaged"},
		copying{workbook("Log", sheetOf(header, `>1,t="s">9`)), "the workbook is damaged"},
		copying{workbook("Log", sheetOf(header)+strings.Repeat(`<row><c><v>1</v></c><c t="s"><v>2</v></c></row>`, 6000)), "far more text"},
		copying{"\xd0\xcf\x11\xe0\x00", "save it as .xlsx"},
		copying{zipped("mimetype", "", "content.xml", ""), "save it as .xlsx"},
	)
	checkCopies(t, columns(eventlog.Columns{End: "day+hour"}), copying{dateAndHour, " 1,a,,,09:00 |"})
	for name, want := range map[string]string{"june": want, "2": want, "Jnue": `"June"`} {
		checkCopies(t, eventlog.Schema{Sheet: name}, copying{workbook("May", sheetOf(header, ">2,b"), "June", log), want})
	}
	series, _ := read(t, workbook("Load", sheetOf(">1", ">2.5")), eventlog.Schema{Series: true})
	if got := series.CaseAttributes[0].Values; !slices.Equal(got, []float64{1, 2.5}) {
		t.Errorf("the series is %v", got)
	}
}

// FuzzSheet holds the reader of sheets to not panicking.
func FuzzSheet(f *testing.F) {
	f.Add(sheetOf("Title", ",case,activity,end", `,>1,t="s">1,s="1">45292.5`, `,,t="b">1`) + `<mergeCell ref="B3:B4"/>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		log, _, err := logfile.ReadFrom(t.Context(), strings.NewReader(workbook("Log", sheet)), "log", logfile.Options{Schema: eventlog.Schema{Series: true}})
		if err == nil && log.Len() == 0 {
			t.Error("no cases, and no error")
		}
	})
}

func TestArchives(t *testing.T) {
	const log, want = "case,activity\n1,a\n", " 1,a,,, |"
	whole := zipped("log.csv", log)
	checkCopies(t, usual,
		copying{zipped("d/", "", "d/log.CSV", log, "__MACOSX/d/._log.CSV", "x", "d/.DS_Store", "x", "d/notes.txt", "x"), want + `…left out: "d/notes.txt"`},
		copying{zipped("README.txt", "x", "export.txt", log), want},
		copying{zipped("log.csv.gz", gzipped(log)), want},
		copying{zipped("log.csv", log+"1,a,b\n"), "log/log.csv:3: the row has 3 cells"},
		copying{zipped("a.csv", log, "b.xes", ""), `any of "a.csv", "b.xes"`},
		copying{zipped(), "holds no log"},
		copying{whole[:len(whole)-30], "zip data is cut off"},
		copying{strings.Replace(whole, "\x08\x00\x08\x00", "\x09\x00\x08\x00", 2), "password"},
		copying{zipped("log.csv", strings.Repeat(" ", 33<<20)), "limit of 100 times"},
		copying{zipped("log.xes.gz", strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 40)), "limit of 100 times"},
		copying{zipped("a.zip", zipped("b.zip", zipped("c.zip", whole))), "one in another"},
	)
}

func TestPartitionedParquet(t *testing.T) {
	type row struct{ Case, Activity string }
	type later struct {
		Cost           int
		Activity, Case string
	}
	files := []string{
		"month=10/city=__HIVE_DEFAULT_PARTITION__/part-0.snappy.parquet", parquetOf(t, later{5, "b", "1"}),
		"month=9/city=New%20York/part-0.snappy.parquet", parquetOf(t, row{"1", "a"}),
		"month=9/city=New%20York/part-1.snappy.parquet", parquetOf[row](t),
		"month=9/city=New%20York/.part-0.snappy.parquet.crc", "x", "_SUCCESS", "", "_temporary/0/part-9.parquet", "x",
	}
	const want = ",month,city,Cost 1,a,,,,9,New York, 1,b,,,,10,,5 | "
	checkCopies(t, usual, copying{zipped(files...), want})
	dir := filepath.Join(t.TempDir(), "events")
	add := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		log, summary, err := logfile.Read(t.Context(), dir, logfile.Options{})
		return shown(t, log, summary, err)
	}
	var got string
	for file := range slices.Chunk(files, 2) {
		got = add(file[0], file[1])
	}
	if _, isLog := logfile.Stem(dir); !strings.HasPrefix(got, want) || !isLog {
		t.Errorf("got %s, want %s; a log: %t", got, want, isLog)
	}
	for _, c := range [][3]string{
		{"other.parquet", files[3], "read as parts of one log"},
		{"other.parquet", "PAR1", "events: other.parquet: the Parquet data is cut off"},
		{"other.truth.json", "", "this one has other.truth.json"},
		{"_delta_log/0.json", "", "Delta table"},
	} {
		got := add(c[0], c[1])
		if _, isLog := logfile.Stem(dir); !strings.Contains(got, c[2]) || isLog {
			t.Errorf("with %s: got %s, want %s; a log: %t", c[0], got, c[2], isLog)
		}
	}
}

func TestStem(t *testing.T) {
	for path, want := range map[string]string{
		"a.b.XES.gz": "a.b true", "a.mxml": "a true", "a.csv.zip": "a true", "a.xlsx": "a true",
		"~$a.xlsx": "~$a false", "._a.csv": "._a false", "a.truth.json": "a.truth.json false",
	} {
		if stem, isLog := logfile.Stem(path); fmt.Sprint(stem, " ", isLog) != want {
			t.Errorf("%s: got %s %t, want %s", path, stem, isLog, want)
		}
	}
}

const mxml = `<?xml version="1.0"?><!-- not a <log> --><WorkflowLog><Source program="x"/><Process id="p">
<ProcessInstance id="7"><Data><Attribute name="sum">5</Attribute></Data>
<AuditTrailEntry><WorkflowModelElement>Pack &amp; go</WorkflowModelElement><EventType>start</EventType>
<Timestamp>2024-01-01T10:00:00.000+01:00</Timestamp></AuditTrailEntry>
<AuditTrailEntry><Data><Attribute name="concept:name">x</Attribute><Attribute name="org:resource">Ann</Attribute><Attribute name="kg">1.5</Attribute></Data>
<WorkflowModelElement> <![CDATA[Pack & go]]> </WorkflowModelElement><EventType>complete</EventType><Timestamp>2024-01-01T10:00:00Z</Timestamp></AuditTrailEntry>
<AuditTrailEntry><WorkflowModelElement>b</WorkflowModelElement><EventType unknowntype="call">unknown</EventType><Originator>Bo</Originator></AuditTrailEntry>
</ProcessInstance><ProcessInstance id="8"/></Process></WorkflowLog>`

func TestMXML(t *testing.T) {
	checkCopies(t, usual,
		copying{mxml, ",case:sum,kg,unknowntype 7,Pack & go,Ann,09:00,10:00,5,1.5, 7,b,Bo,,,5,,call 8,,,,,,, |"},
		copying{strings.Replace(mxml, "2024-01-01T10:00:00Z", "soon", 1), `log:6: cannot read the time "soon"`},
		copying{strings.Replace(mxml, `<ProcessInstance id="8"/>`, `</Process><Process><ProcessInstance/>`, 1), "2 processes"},
		copying{strings.Replace(mxml, "<Data>", "<ProcessInstance/><Data>", 1), "inside the wrong element"},
		copying{mxml[:len(mxml)-5], "cut off"},
	)
	checkCopies(t, eventlog.Schema{Classifier: "concept:name+lifecycle:transition"}, copying{mxml, "7,b+unknown,"})
}
