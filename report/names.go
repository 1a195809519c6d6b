package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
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
func namesOf(run *experiments.Run, ranking scoring.Ranking) names {
	n, bearers := names{labels: map[string]string{}}, map[string][]string{}
	for _, e := range ranking {
		n.mixed = n.mixed || e.Order != ranking[0].Order
		n.labels[e.Name] = cmp.Or(run.Labels[e.Name], shortName(e))
		if look := qualified(n.label(e), source(e)); !slices.Contains(bearers[look], e.Name) {
			bearers[look] = append(bearers[look], e.Name)
		}
	}
	for _, alike := range bearers {
		for _, name := range alike {
			if len(alike) > 1 {
				n.labels[name] = strings.TrimSpace(run.Labels[name] + " " + name)
			}
		}
	}
	return n
}

// shortName leaves out of a spec the axes of its grid, and the settings that
// only say how a plug-in is called.
func shortName(e *scoring.Entry) string {
	if origin := e.Imported(); origin != nil {
		return origin.Method
	}
	spec, err := detectors.ParseSpec(e.Name)
	if err != nil {
		return e.Name
	}
	spec.Settings = slices.DeleteFunc(spec.Settings, func(s detectors.Setting) bool {
		return s.Value == "*" || slices.Contains([]string{"version", "timing", "log-format"}, s.Key)
	})
	return spec.String()
}

// label is the entry's name alone.
func (n names) label(e *scoring.Entry) string { return n.labels[e.Name] }

// chosen adds whether it was imported, and how a grid's setting was chosen.
func (n names) chosen(e *scoring.Entry) string { return qualified(n.label(e), source(e), choice(e)) }

// of also adds the order, if the entries differ in it.
func (n names) of(e *scoring.Entry) string { return n.chosen(e) + n.order(e) }

// full is for programs, and so does not depend on labels or on other detectors' names.
func (n names) full(e *scoring.Entry) string {
	if origin := e.Imported(); origin != nil && e.Choice != scoring.Fixed {
		return qualified(origin.Method, source(e), choice(e)) + n.order(e)
	}
	return qualified(e.Name, choice(e)) + n.order(e)
}

func (n names) order(e *scoring.Entry) string {
	if !n.mixed {
		return ""
	}
	return ", " + string(e.Order) + " order"
}

func source(e *scoring.Entry) string {
	if e.Imported() == nil {
		return ""
	}
	return "imported"
}

func choice(e *scoring.Entry) string {
	if e.Choice == scoring.Fixed {
		return ""
	}
	return string(e.Choice)
}

// qualified puts the words that are not empty in brackets after a name.
func qualified(name string, words ...string) string {
	if words = slices.DeleteFunc(words, func(word string) bool { return word == "" }); len(words) == 0 {
		return name
	}
	return name + " (" + strings.Join(words, ", ") + ")"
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
var choiceNotes = map[scoring.Choice]string{
	scoring.Tuned:      "Tuned: the setting was chosen on other logs than these.",
	scoring.BestOfGrid: "Best of grid: the setting was chosen on these very logs, which flatters it.",
}

// cell names an entry in a table. In LaTeX, how it was chosen is a footnote.
func (n names) cell(e *scoring.Entry) table.Cell {
	return table.Text(n.of(e)).Footnoted(qualified(n.label(e), source(e))+n.order(e), choiceNotes[e.Choice])
}
