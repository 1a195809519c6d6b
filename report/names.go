package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report/table"
)

// names tells the entries of a run apart in as few words as possible.
type names struct {
	// labels are by the entries' names.
	labels map[string]string
	// mixed is true if the entries differ in how they number cases.
	mixed bool
}

// namesOf takes the run's labels, and shortens the other names. Entries that
// would then look alike keep their specs.
func namesOf(run *experiments.Run, ranking eval.Ranking) names {
	n, bearers := names{labels: map[string]string{}}, map[string]int{}
	for _, e := range ranking {
		n.mixed = n.mixed || e.Order != ranking[0].Order
		if n.labels[e.Name] == "" {
			n.labels[e.Name] = cmp.Or(run.Labels[e.Name], shortName(e.Name))
			bearers[n.labels[e.Name]]++
		}
	}
	for name, label := range n.labels {
		if bearers[label] > 1 && run.Labels[name] == "" {
			n.labels[name] = name
		} else if bearers[label] > 1 {
			n.labels[name] = label + " (" + name + ")"
		}
	}
	return n
}

// shortName leaves out of a spec the axes of its grid, and the settings that
// only say how a plug-in is called.
func shortName(name string) string {
	spec, err := detectors.ParseSpec(name)
	if err != nil {
		return name
	}
	spec.Settings = slices.DeleteFunc(spec.Settings, func(s detectors.Setting) bool {
		return s.Value == "*" || slices.Contains([]string{"version", "timing", "log-format"}, s.Key)
	})
	return spec.String()
}

// label is the entry's name alone.
func (n names) label(e *eval.Entry) string { return n.labels[e.Name] }

// chosen adds how a grid's setting was chosen.
func (n names) chosen(e *eval.Entry) string { return withChoice(n.label(e), e) }

// of also adds the order, if the entries differ in it.
func (n names) of(e *eval.Entry) string { return n.chosen(e) + n.order(e) }

// full is for programs, and so does not depend on labels or on other detectors' names.
func (n names) full(e *eval.Entry) string { return withChoice(e.Name, e) + n.order(e) }

func (n names) order(e *eval.Entry) string {
	if !n.mixed {
		return ""
	}
	return ", " + string(e.Order) + " order"
}

func withChoice(name string, e *eval.Entry) string {
	if e.Choice == eval.Fixed {
		return name
	}
	if name, imported := strings.CutSuffix(name, " (imported)"); imported {
		return name + " (imported, " + string(e.Choice) + ")"
	}
	return name + " (" + string(e.Choice) + ")"
}

// labelled ends each row of a table for programs with the label of its detector.
func (r *Report) labelled(t *table.Table) *table.Table {
	labels := map[string]string{}
	for _, e := range r.ranking {
		labels[r.names.full(e)] = r.names.label(e)
		for _, s := range e.Settings {
			labels[s.Detector] = r.names.label(e)
		}
	}
	detector := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Key == "detector" })
	t.Columns = append(t.Columns, table.Columns("label")...)
	for i, row := range t.Rows {
		t.Rows[i] = append(row, table.Text(labels[row[detector].String()]))
	}
	return t
}

// choiceNotes explain how a grid's setting was chosen.
var choiceNotes = map[eval.Choice]string{
	eval.Tuned:      "Tuned: the setting was chosen on other logs than these.",
	eval.BestOfGrid: "Best of grid: the setting was chosen on these very logs, which flatters it.",
}

// cell names an entry in a table. In LaTeX, how it was chosen is a footnote.
func (n names) cell(e *eval.Entry) table.Cell {
	return table.Text(n.of(e)).Footnoted(n.label(e)+n.order(e), choiceNotes[e.Choice])
}
