package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/gate"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// A Check presents what the regression gate returned: a verdict, or the error
// with which it refused to give one.
type Check struct {
	Verdict *gate.Verdict
	Refusal error
	// Reused is how many of the current run's Jobs took a stored result.
	Reused, Jobs int
}

// headline gives the outcome in a line.
func (c Check) headline() string {
	if c.Refusal != nil {
		return "Refused: " + c.Refusal.Error()
	}
	test := "unpaired test, as the seeds differ"
	if c.Verdict.Paired {
		test = "paired test on the same seeds"
	}
	if len(c.Verdict.Regressions()) > 0 {
		return "Failed: detection has become worse (" + test + ")"
	}
	return "Passed: no regression (" + test + ")"
}

// reuse says that results were reused, and is empty if none was.
func (c Check) reuse() string {
	if c.Reused == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the current run's %d results were reused from its store; to detect afresh, run with a new --out.", c.Reused, c.Jobs)
}

// Table shows the regressions, and then each detector's overall F1 and false-alarm rate.
func (c Check) Table() *table.Table {
	t := &table.Table{Title: c.headline(), Columns: table.Columns("Result", "Detector", "Scenario", "Metric", "Baseline", "Current", "Why")}
	if c.Refusal != nil {
		return t
	}
	if c.Reused > 0 {
		t.Notes = []string{c.reuse()}
	}
	add := func(result string, x gate.Comparison) {
		why := x.Failure
		if why == "" && x.P.Defined() {
			why = fmt.Sprintf("seed noise could explain it (p = %.2g)", x.P)
		}
		addRow(t, texts(result, x.Name(), cmp.Or(x.Scenario, "all"), x.Metric.Name),
			[]table.Cell{number(x.Baseline, x.Metric.Decimals), number(x.Current, x.Metric.Decimals), table.Text(why)})
	}
	for _, x := range c.Verdict.Regressions() {
		add("FAIL", x)
	}
	for _, x := range c.Verdict.Comparisons {
		if x.Scenario == "" && x.Failure == "" && (x.Metric == scoring.F1 || x.Metric == scoring.FalseAlarmRate) {
			add("ok", x)
		}
	}
	return t
}

// A CheckDocument is a check as the JSON format prints it.
type CheckDocument struct {
	Format      int          `json:"format"`
	Passed      bool         `json:"passed"`
	Paired      bool         `json:"paired"`
	Reused      int          `json:"reused"`
	Comparisons *table.Table `json:"comparisons"`
}

// Document returns the verdict for programs. There must be one.
func (c Check) Document() CheckDocument {
	return CheckDocument{drift.Format, len(c.Verdict.Regressions()) == 0, c.Verdict.Paired, c.Reused, c.Table()}
}

// WriteMarkdown writes the table, as for a pull request or a CI summary.
func (c Check) WriteMarkdown(w io.Writer) error { return c.Table().Write(w, table.Markdown) }

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes JUnit XML, with a test case for each detector and scenario.
// A refusal is one test case with an error.
func (c Check) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "driftbench check", Output: c.reuse()}
	if c.Refusal != nil {
		suite.Errors = 1
		suite.Cases = []junitCase{{Class: "driftbench", Name: "the runs can be compared", Error: &junitProblem{c.Refusal.Error(), c.Refusal.Error()}}}
	} else {
		suite.Cases = junitCases(c.Verdict)
	}
	suite.Tests = len(suite.Cases)
	suite.Failures = len(slices.DeleteFunc(slices.Clone(suite.Cases), func(c junitCase) bool { return c.Failure == nil }))
	text, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s<testsuites>\n%s\n</testsuites>\n", xml.Header, text)
	return err
}

func junitCases(v *gate.Verdict) (cases []junitCase) {
	for i, x := range v.Comparisons {
		if i == 0 || x.Name() != v.Comparisons[i-1].Name() || x.Scenario != v.Comparisons[i-1].Scenario {
			cases = append(cases, junitCase{Class: x.Name(), Name: cmp.Or(x.Scenario, "all scenarios")})
		}
		if last := &cases[len(cases)-1]; x.Failure != "" {
			last.Failure = cmp.Or(last.Failure, &junitProblem{Message: x.String()})
			last.Failure.Text += x.String() + "\n"
		}
	}
	return cases
}
