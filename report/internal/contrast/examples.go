package contrast

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

const (
	mostExamples = 3
	// mostRuns is how many activities an example lists.
	mostRuns = 12
)

// An Example is one case.
type Example struct {
	Case int
	// Runs are its activities, or some of them. Earlier and Later count the events beyond those.
	Runs           []Run
	Earlier, Later int
}

// A Run is an activity that is done so many times in a row.
type Run struct {
	Name  string
	Times int
	// Named is set if the first cause speaks of it.
	Named bool
}

// Examples returns a few cases of a side, from its commonest variants. If a row of
// the first distribution sets that side apart, they fall in it, and trait says so.
func (c *Contrast) Examples(side int, shown []Distribution) (examples []Example, trait string) {
	cases := c.cases[side]
	if len(shown) > 0 && shown[0].leaning(side) >= 0 {
		d, row := shown[0], shown[0].leaning(side)
		trait = d.statement(row)
		cases = slices.DeleteFunc(slices.Clone(cases), func(i int) bool {
			has := false
			d.measure.each(c.log, i, func(x float64) { has = has || d.rowOf(x) == row })
			return !has
		})
	}
	variantOf, firsts := eventlog.Distinct(len(cases), func(i int) []int32 { return c.log.Trace(cases[i]) })
	variants := make([][]int, len(firsts))
	for i, variant := range variantOf {
		variants[variant] = append(variants[variant], cases[i])
	}
	slices.SortStableFunc(variants, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	for len(examples) < mostExamples && len(variants) > 0 {
		next := variants[0]
		examples = append(examples, c.example(next[len(next)/2]))
		if variants = variants[1:]; len(next) > 1 { // it takes another turn if there are few
			variants = append(variants, next[:len(next)/2])
		}
	}
	return examples, trait
}

// example cuts a long case down to the part around what the first cause speaks of.
func (c *Contrast) example(i int) Example {
	var named []int32
	if len(c.change.Causes) > 0 {
		named = c.codes(c.change.Causes[0].Activities)
	}
	var runs []Run
	trace := c.log.Trace(i)
	for e, a := range trace {
		if e == 0 || a != trace[e-1] {
			runs = append(runs, Run{Name: c.activity(a), Named: slices.Contains(named, a)})
		}
		runs[len(runs)-1].Times++
	}
	from := max(min(slices.IndexFunc(runs, func(r Run) bool { return r.Named })-mostRuns/2, len(runs)-mostRuns), 0)
	to := min(from+mostRuns, len(runs))
	events := func(runs []Run) (n int) {
		for _, r := range runs {
			n += r.Times
		}
		return n
	}
	return Example{i, runs[from:to], events(runs[:from]), events(runs[to:])}
}
