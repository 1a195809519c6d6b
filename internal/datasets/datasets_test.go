package datasets

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/internal/testenv"
)

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func summary(logs []Log) (lines []string) {
	for _, log := range logs {
		line := fmt.Sprintf("%s/%s noise %g", log.Family, log.Name, log.Noise)
		for _, c := range log.Truth.Changes {
			if line += fmt.Sprint(" ", c.Position); c.End > c.Position {
				line += fmt.Sprint("-", c.End, " ", c.Shape)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

const driftInfo = `log_name;drift_or_noise_id;drift_attribute;drift_sub_attribute;value
log_1.xes;drift_1;drift_type;na;recurring
log_1.xes;drift_1;change_info_1;change_trace_index;[101]
log_1.xes;drift_1;change_info_1;process_tree_after;->( 'a', 'b' )
log_1.xes;drift_2;change_info_1;change_trace_index;[301, 401]
log_1.xes;noise_1;parameter_2;noisy_trace_prob;0.2
`

func TestList(t *testing.T) {
	for name, test := range map[string]struct {
		layout  Layout
		files   map[string]string
		want    []string
		warning string
	}{
		"cdrift": {CDrift, map[string]string{
			"EvaluationLogs/Bose/bose_log.xes.gz":                         "",
			"EvaluationLogs/Ceravolo/sudden_trace_noise15_1000_cb.xes.gz": "",
			"EvaluationLogs/Ceravolo/sudden_trace_noise0_500_IOR.xes":     "",
			"EvaluationLogs/Ostovar/Nested_ROI_output_ROI_5.xes.gz":       "",
			"algorithm_results.csv":                                       "",
		}, []string{
			"Bose/bose_log noise 0 1200 2400 3600 4800",
			"Ceravolo-500/sudden_trace_noise0_500_IOR noise 0 250",
			"Ceravolo/sudden_trace_noise15_1000_cb noise 0.15 500",
			"Ostovar/Nested_ROI_output_ROI_5 noise 0.05 1000 2000",
		}, ""},
		"manufacturing": {Manufacturing, map[string]string{
			"DR_02.xes.gz": "", "DR_04.xes.gz": "", "DR_MS_30.xes.gz": "", "DR_MS_ST_02.xes.gz": "", "ST_08.xes.gz": "", "TD.xes": "",
			"truth.tsv": "log\tchanges\nDR_04.xes.gz\t7\n",
		}, []string{
			"DR/DR_02 noise 0 21", "DR/DR_04 noise 0 7", "DR_MS/DR_MS_30 noise 0 129 229 329 429",
			"DR_MS_ST/DR_MS_ST_02 noise 0 21 63 105 147 189", "ST/ST_08 noise 0",
		}, "TD.xes"},
		"CDLG": {"", map[string]string{"log_1.xes.gz": "", "log_2.xes": "", "drift_info.csv": driftInfo},
			[]string{"logs/log_1 noise 0.2 100 300-400 gradual", "logs/log_2 noise 0"}, ""},
		"CDLG's row for no drift": {"", map[string]string{"log_2.xes": "", "drift_info.csv": driftInfo + "log_2.xes;drift_0;drift_type;na;\n"},
			[]string{"logs/log_2 noise 0"}, "lists: log_1"},
		"a list with no logs": {"", map[string]string{"a/log_1.xes": "", "a/drift_info.csv": driftInfo, "drift_info.csv": driftInfo},
			[]string{"a/log_1 noise 0.2 100 300-400 gradual"}, "no log beside it"},
		"another tool's drift_info.csv": {"", map[string]string{"a.csv": "", "truth.tsv": "log\tchanges\na\t3", "drift_info.csv": "id,type\n1,x\n"},
			[]string{"logs/a noise 0 3"}, "lacks CDLG's columns"},
		"every kind of log": {"", map[string]string{
			"a.xlsx": "", "~$a.xlsx": "", "b.mxml.gz": "", "c.zip": "", "d.parquet/year=1/part-0.parquet": "", "truth.tsv": "log\tchanges\na\nb.mxml.gz\nc\nd\t3",
		}, []string{"logs/a noise 0", "logs/b noise 0", "logs/c noise 0", "logs/d noise 0 3"}, ""},
		"truth documents": {"", map[string]string{
			"a/x.csv": "", "a/x.xes": "", "a/x.truth.json": `{"format":1,"cases":9,"order":"time","changes":[{"position":4}]}`,
		}, []string{"a/x noise 0 4"}, "x.xes is left out"},
		"a list from a spreadsheet": {"", map[string]string{
			"a.csv": "", "b.csv": "", "Truth.tsv": "\ufeffMy logs\r\n\r\nLog;Changes;\r\n a.csv ;\"[20, 10.0]\";\r\n;;\r\nb\rc;1\r\n",
		}, []string{"logs/a noise 0 10 20", "logs/b noise 0"}, "lists: c"},
	} {
		logs, warnings, err := List(folderOf(t, test.files), test.layout)
		if diff := cmp.Diff(test.want, summary(logs)); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
		if got := strings.Join(warnings, "\n"); !strings.Contains(got, test.warning) || test.warning == "" && got != "" {
			t.Errorf("%s: warned %q", name, got)
		}
	}
}

func TestListRefuses(t *testing.T) {
	for _, test := range [][3]string{
		{"notes.txt", "", "no log with a known truth"},
		{"truth.tsv", "a.csv\t5\n", "truth.tsv:1: there is no header"},
		{"truth.tsv", "log\tchanges\na.csv\t1,200\n", `truth.tsv:2: "1,200" is not a position`},
		{"truth.tsv", "log,changes\na.csv,100,200\n", "truth.tsv:2: the row has 3 cells"},
		{"truth.tsv", "log\tchanges\na.csv\t1\na.csv\t2\n", "truth.tsv:3: a is listed twice"},
		{"drift_info.csv", strings.Replace(driftInfo, "[101]", "[]", 1), "drift_info.csv:3:"},
		{"drift_info.csv", driftInfo + "log_2.xes;drift_1;drift_type;na;sudden\n", "drift_1 of log_2 has no change_trace_index"},
		{"drift_info.csv", driftInfo, "lists none of the logs"},
		{"a.truth.json", "{", "a.truth.json:1:"},
	} {
		_, _, err := List(folderOf(t, map[string]string{"a.csv": "", test[0]: test[1]}), "")
		if err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("got %v, want %s", err, test[2])
		}
	}
}

func TestManufacturingNamesAgreeWithTheTruthFile(t *testing.T) {
	logs, _, err := List(testenv.Shared(t, "data", "manufacturing"), "")
	if err != nil || len(logs) != 45 {
		t.Fatalf("got %d logs, %v", len(logs), err)
	}
	for _, log := range logs {
		named := Log{Name: log.Name}
		if !describeManufacturing(&named) || !slices.EqualFunc(log.Truth.Changes, named.Truth.Changes, samePlace) {
			t.Errorf("%s: the name gives %v, the file %v", log.Name, named.Truth.Changes, log.Truth.Changes)
		}
	}
}

func TestARealCDLGList(t *testing.T) {
	list, err := os.ReadFile(testenv.Shared(t, "data", "cv4cdd", "drift_info.csv"))
	if err != nil {
		t.Fatal(err)
	}
	logs, _, err := List(folderOf(t, map[string]string{"drift_info.csv": string(list), "log_1_1708942656.xes": "", "log_2_1708942660.xes": ""}), "")
	if err != nil || len(logs) != 2 || len(logs[0].Truth.Changes) != 0 || len(logs[1].Truth.Changes) != strings.Count(string(list), "change_trace_index") {
		t.Errorf("got %v, %v", summary(logs), err)
	}
}

func FuzzSheets(f *testing.F) {
	f.Add(driftInfo)
	f.Add("log\tchanges\na\t1 2\n")
	f.Add(results)
	f.Fuzz(func(t *testing.T, text string) {
		s, l := sheet{"f", text}, lists{logs: map[string]listed{}}
		_, err := readResults(s)
		for _, err := range []error{err, l.readCDLG(s), l.readPositions(s)} {
			if err != nil && !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}
