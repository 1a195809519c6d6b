package contrast

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/report/internal/words"
)

const (
	mostDistributions = 6
	mostRows          = 8
	// mostTried is how many activities and attributes are tried where no cause shows.
	mostTried = 12
)

// A Distribution says how the values of something are spread on each side.
type Distribution struct {
	Title string
	// Of says what the shares are of: cases or events.
	Of string
	// Rows hold all the values between them.
	Rows []Row
	// Medians are empty unless the values are quantities.
	Medians [2]string

	measure measure
	values  [2][]float64
	rowOf   func(float64) int
}

// A Row is a value or a range of values, with its share.
type Row struct {
	Label string
	Share

	// named is set if the cause speaks of it.
	named bool
}

// worth sums the gaps of the marked rows. One that the cause names outweighs any others.
func (d Distribution) worth() (sum float64) {
	for _, row := range d.Rows {
		if row.Mark() != "" {
			sum += row.gap() + 2*flag(row.named)
		}
	}
	if d.measure.ofClock {
		return sum / 4
	}
	return sum
}

// Greatest returns the greatest share in any row.
func (d Distribution) Greatest() (share float64) {
	for _, row := range d.Rows {
		share = max(share, row.greater())
	}
	return share
}

// Distributions returns, for each cause, the one that shows it best. If none
// does, it returns those that differ most. The time that a case takes comes last.
func (c *Contrast) Distributions() (shown []Distribution) {
	has := func(some []Distribution, title string) bool {
		return slices.ContainsFunc(some, func(d Distribution) bool { return d.Title == title })
	}
	add := func(most int, cause string, measures []measure) {
		var differing []Distribution
		for _, m := range measures {
			if !has(differing, m.title) {
				differing = append(differing, c.distribution(m, cause))
			}
		}
		slices.SortStableFunc(differing, func(a, b Distribution) int { return cmp.Compare(b.worth(), a.worth()) })
		for _, d := range differing[:min(len(differing), most)] {
			if d.worth() > 0 && !has(shown, d.Title) {
				shown = append(shown, d)
			}
		}
	}
	for _, cause := range c.change.Causes[:min(len(c.change.Causes), mostDistributions-1)] {
		add(1, cause.Text, c.measures(cmp.Or(cause.Perspective, c.change.Perspective), cause.Subject))
	}
	if shown == nil {
		add(mostDistributions/2, "", c.anyMeasures(c.change.Perspective))
	}
	if cycle := c.distribution(c.cycleTime(), ""); len(cycle.Rows) > 1 && !has(shown, cycle.Title) {
		shown = append(shown, cycle)
	}
	return shown
}

// anyMeasures returns those of the activities that differ or are common, and of the attributes.
func (c *Contrast) anyMeasures(p drift.Perspective) []measure {
	codes := c.notable()
	codes = codes[:min(len(codes), mostTried/2)]
	for _, s := range c.steps[:min(len(c.steps), mostTried)] {
		codes = append(codes, s.code)
	}
	var all []measure
	for _, code := range codes {
		all = append(all, c.measures(p, drift.Subject{Activities: []string{c.log.Activities.Name(code)}})...)
	}
	if p == "" || p == drift.Time {
		all = append(all, c.arrivals())
	}
	if attributes := slices.Concat(c.log.CaseAttributes, c.log.EventAttributes); p == "" || p == drift.Data {
		for _, a := range attributes[:min(len(attributes), mostTried)] {
			all = append(all, c.attribute(a.Name, anyActivity)...)
		}
	}
	return all
}

// values returns those of each side, sorted.
func (c *Contrast) values(m measure) (values [2][]float64) {
	for side, cases := range c.cases {
		for _, i := range cases {
			m.each(c.log, i, func(x float64) { values[side] = append(values[side], x) })
		}
		slices.Sort(values[side])
	}
	return values
}

// Typical returns the median time that a case takes, in seconds, and the median
// number of its steps.
func (c *Contrast) Typical(side int) (seconds, steps float64) {
	return quantile(c.values(c.cycleTime())[side], 0.5), quantile(c.values(c.length())[side], 0.5)
}

// distribution has no rows if a side has no values.
func (c *Contrast) distribution(m measure, cause string) Distribution {
	values := c.values(m)
	d := Distribution{Title: m.title, Of: "events", measure: m, values: values}
	if m.ofCase != nil {
		d.Of = "cases"
	}
	whole := [2]int{len(values[Before]), len(values[After])}
	if min(whole[Before], whole[After]) == 0 {
		return d
	}
	shares := map[float64]Share{}
	for side := range values {
		for _, x := range values[side] {
			s := shares[x]
			s.Part[side]++
			shares[x] = Share{s.Part, whole}
		}
	}
	var labels []string
	if m.label == nil {
		d.Medians = [2]string{m.quantity(quantile(values[Before], 0.5), rough), m.quantity(quantile(values[After], 0.5), rough)}
	}
	if m.label == nil && len(shares) > mostRows {
		labels, d.rowOf = m.ranges(values)
	} else {
		labels, d.rowOf = m.categories(shares, cause)
	}
	for _, label := range labels {
		d.Rows = append(d.Rows, Row{label, Share{Whole: whole}, m.label != nil && m.isNamed(label, cause)})
	}
	for x, s := range shares {
		row := &d.Rows[d.rowOf(x)]
		row.Part = [2]int{row.Part[Before] + s.Part[Before], row.Part[After] + s.Part[After]}
	}
	return d
}

// leaning returns a marked row that is commoner on a side, or -1: one that the cause
// names, or else the one with the widest gap.
func (d Distribution) leaning(side int) int {
	best, most := -1, 0.0
	for i, row := range d.Rows {
		if gain := row.On(side) - row.On(1-side); gain > 0 && gain+flag(row.named) > most && row.Mark() != "" && row.Label != anyOther {
			best, most = i, gain+flag(row.named)
		}
	}
	return best
}

// statement says that a value falls in a row.
func (d Distribution) statement(row int) string {
	return cmp.Or(d.measure.says, d.Title+" is") + " " + d.Rows[row].Label
}

// Cause says how the distribution differs, if it clearly does: in its median time,
// or else in the row that has gained most or lost most.
func (d Distribution) Cause() (_ drift.Cause, differs bool) {
	tell := func(name string, figures [2]string, before, after float64) drift.Cause {
		return drift.Cause{Text: name + ": " + figures[Before] + " → " + figures[After], Before: before, After: after}
	}
	if d.measure.isTime && pace(d.values) != "" {
		return tell(d.Title+", median", d.Medians, quantile(d.values[Before], 0.5), quantile(d.values[After], 0.5)), true
	}
	for _, side := range []int{After, Before} {
		if i := d.leaning(side); i >= 0 {
			before, after := d.Rows[i].On(Before), d.Rows[i].On(After)
			return tell(d.statement(i), [2]string{words.Percent(before), words.Percent(after)}, before, after), true
		}
	}
	return drift.Cause{}, false
}
