package table_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/report/table"
)

func ExampleTable_Write() {
	t := table.Table{Columns: table.Columns("detector", "F1", "location error")}
	t.Add(table.Text("emd"), table.Number(5.0/6, 2), table.Number(7.5, 1))
	t.Add(table.Text("never"), table.Number(0, 2), table.Number(math.NaN(), 1))
	_ = t.Write(os.Stdout, table.Plain)
	_ = t.Write(os.Stdout, table.CSV)
	// Output:
	// detector    F1  location error
	// ────────  ────  ──────────────
	// emd       0.83             7.5
	// never     0.00               -
	// detector,f1,location_error
	// emd,0.8333333333333334,7.5
	// never,0,
}

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct {
		format     table.Format
		text, want string
	}{
		{table.CSV, "=1+1", "'=1+1,-2\n"},
		{table.CSV, " @x", "' @x,-2\n"},
		{table.Markdown, "<script>a|b</script>", `| &lt;script&gt;a\|b&lt;/script&gt; | -2 |`},
		{table.Markdown, "a_b & c%\nd", `| a\_b &amp; c% d |`},
		{table.LaTeX, "a_b & c%", `a\_b \& c\% & -2 \\`},
		{table.LaTeX, `[\x]`, `{[}\textbackslash{}x{]} &`},
		{table.Plain, "a\x1b[2Jb", "a [2Jb"},
	} {
		tab := table.Table{Columns: table.Columns("name", "n")}
		tab.Add(table.Text(c.text), table.Int(-2))
		var out strings.Builder
		if err := tab.Write(&out, c.format); err != nil || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s of %q: %v, want %q in\n%s", c.format, c.text, err, c.want, &out)
		}
	}
}

func TestOnlyATerminalBreaksAHeading(t *testing.T) {
	tab := table.Table{Columns: table.Columns("name", "location\nerror")}
	tab.Add(table.Text("a"), table.Int(7))
	for format, want := range map[table.Format]string{
		table.Plain:    "      location\nname     error\n────  ────────\na            7\n",
		table.Markdown: "| name | location error |\n",
		table.CSV:      "name,location_error\n",
	} {
		var out strings.Builder
		if err := tab.Write(&out, format); err != nil || !strings.HasPrefix(out.String(), want) {
			t.Errorf("%s: %v, want %q in\n%s", format, err, want, &out)
		}
	}
}

func TestJSONHasNumbersAndNull(t *testing.T) {
	tab := &table.Table{Columns: table.Columns("name", "F1", "delay")}
	tab.Add(table.Text(`"a"`), table.Number(0.125, 1).Shown("0.1 ± 0.1"), table.Undefined())
	got, err := json.Marshal(tab)
	if want := `[{"name":"\"a\"","f1":0.125,"delay":null}]`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestNarrowedRepeatsTheFirstColumn(t *testing.T) {
	wide := &table.Table{Title: "T", Notes: []string{"note"}, Columns: table.Columns("key", "a", "b", "a heading that is too long")}
	wide.Add(table.Text("k"), table.Int(1), table.Int(2), table.Int(3))
	got := ""
	for _, part := range wide.Narrowed(11) {
		got += fmt.Sprintf("%s %v %v; ", part.Title, part.Rows, part.Notes)
	}
	if want := "T [[k 1 2]] []; T, continued [[k 3]] [note]; "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
