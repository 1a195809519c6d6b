package traces

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models/edits"
)

// A column is an attribute of the source's cases, or of its events.
type column struct {
	*eventlog.Attribute
	ofEvents bool
}

// A valueChange replaces the values that a trace has in a column.
type valueChange struct {
	column column
	to     func(old float64) float64
}

func (s *Source) columns() (all []column) {
	for i := range s.log.CaseAttributes {
		all = append(all, column{&s.log.CaseAttributes[i], false})
	}
	for i := range s.log.EventAttributes {
		all = append(all, column{&s.log.EventAttributes[i], true})
	}
	return all
}

func (s *Source) column(name string) (column, error) {
	var names []string
	for _, c := range s.columns() {
		if names = append(names, c.Name); c.Name == name {
			return c, nil
		}
	}
	return column{}, suggest.Unknown("attribute", name, names)
}

func (c column) isNumber() bool { return c.Kind == eventlog.Number || c.Kind == eventlog.Integer }

// texts names the values of a column of texts or booleans, and is else empty.
func (c column) texts() *eventlog.Names {
	if c.Kind != eventlog.Boolean {
		return &c.Labels
	}
	var names eventlog.Names
	names.Intern("false")
	names.Intern("true")
	return &names
}

// values appends the trace's value in a column, or that of each of its events.
func (t *Trace) values(into []float64, c column) []float64 {
	from := len(into)
	if c.ofEvents {
		for _, e := range t.Events {
			into = append(into, c.Values[e.Row])
		}
	} else {
		into = append(into, c.Values[t.Case])
	}
	for _, change := range t.changes {
		for i := from; i < len(into) && change.column == c; i++ {
			if !math.IsNaN(into[i]) {
				into[i] = change.to(into[i])
			}
		}
	}
	return into
}

// firstText returns the code of the trace's first value in a column, or -1.
func (t *Trace) firstText(c column) int {
	var few [32]float64
	for _, v := range t.values(few[:0], c) {
		if !math.IsNaN(v) {
			return int(v)
		}
	}
	return -1
}

// shift changes the values of an attribute, and nothing else about a case.
func (e *Editor) shift(s edits.Step, strength float64) (edit Edit, err error) {
	c, err := e.column(s.Names[0])
	switch {
	case err != nil:
	case c.isNumber() && s.Shares == nil:
		edit = shiftNumbers(c, s, strength)
	case c.texts().Len() > 0 && s.Shares != nil:
		edit, err = e.shiftTexts(c, s, strength)
	default:
		err = fmt.Errorf("the change does not fit the attribute %q; give numbers a factor such as x1.2, and texts or booleans such as {values: {web: 60%%}}", c.Name)
	}
	edit.Attributes = s.Names
	return edit, err
}

func shiftNumbers(c column, s edits.Step, strength float64) Edit {
	seen := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(c.Values), math.IsNaN))))
	what := effect(drift.Data, nil, "%s: %s", c.Name, amount(s, strength, ""))
	return Edit{Effect: what, Rewrite: func(t *Trace, strength float64, r *rand.Rand) {
		u, drawn := r.Float64(), 0.0
		if s.Draw != nil {
			drawn = s.Draw.Sample(r)
		}
		t.changes = append(t.changes, valueChange{c, func(old float64) float64 {
			return snap(towards(old, s.Factor*old+drawn, strength), seen, c.Kind, u)
		}})
	}}
}

// snap moves x to one of the two values around it that the log has, so that no
// odd digits give the edit away. Over a uniform u, the mean is x.
func snap(x float64, seen []float64, kind eventlog.Kind, u float64) float64 {
	switch i, found := slices.BinarySearch(seen, x); {
	case found:
	case i > 0 && i < len(seen):
		if u*(seen[i]-seen[i-1]) < x-seen[i-1] {
			return seen[i]
		}
		return seen[i-1]
	case kind == eventlog.Integer:
		return math.Floor(x + u)
	}
	return x
}

// shiftTexts gives the texts their new shares among the cases' first values. It
// changes as few cases as it can: those of a text that loses go to one that gains.
func (e *Editor) shiftTexts(c column, s edits.Step, strength float64) (Edit, error) {
	texts := c.texts()
	old := e.shares(texts.Len(), func(t *Trace) int { return t.firstText(c) })
	given := map[int]float64{}
	var sentences []string
	for _, share := range s.Shares {
		code, err := codes("value", texts, share.Text)
		if err != nil {
			return Edit{}, err
		}
		given[int(code[0])] = share.Probability
		sentences = append(sentences, share.Text+" "+fromTo(old[code[0]], share.Probability, strength))
	}
	target, err := withShares(old, given, strength)
	if err != nil {
		return Edit{}, err
	}
	gains := make([]float64, len(old)) // summed up to each text
	total := 0.0
	for i := range old {
		total += max(target[i]-old[i], 0)
		gains[i] = total
	}
	what := effect(drift.Data, nil, "%s: %s", c.Name, strings.Join(sentences, ", "))
	return Edit{Effect: what, Rewrite: func(t *Trace, strength float64, r *rand.Rand) {
		from := t.firstText(c)
		if from < 0 || r.Float64()*old[from] >= strength*(old[from]-target[from]) {
			return
		}
		to, _ := slices.BinarySearch(gains, (1-r.Float64())*total)
		t.changes = append(t.changes, valueChange{c, func(v float64) float64 {
			if int(v) == from {
				return float64(to)
			}
			return v
		}})
	}}, nil
}
