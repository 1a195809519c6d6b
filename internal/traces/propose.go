package traces

import (
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A Proposal is a kind of drift, with an edit of that kind that suits a log.
type Proposal struct {
	Name string
	// Edit is in YAML. It is empty if the log has no place for the kind.
	Edit string
	// Size is how much the edit changes at magnitude 1: the share of the cases or
	// events that it fits, or the part by which a quantity grows.
	Size float64
}

// Propose returns one proposal of each kind.
func (s *Source) Propose() []Proposal {
	survey := s.NewEditor().survey()
	random := func(name, pattern string, size float64) Proposal {
		if len(survey.sites(pattern)) == 0 {
			return Proposal{Name: name}
		}
		return Proposal{name, "random: " + pattern, size}
	}
	return []Proposal{
		random("remove", "remove", 1), random("insert", "insert", 1), random("swap", "swap", 1), random("substitute", "substitute", 1),
		random("repeat", "loopable", 0.5), random("slow-down", "duration", 0.5), random("reassign", "who", 1),
		{"attribute", survey.attributeEdit(), 1}, {"mix", survey.mixEdit(), 1}, {"volume", "set: {arrivals: x2}", 1},
	}
}

// mixEdit fills the log with the cases that have an activity. It takes the one
// that comes nearest to half of them, and is common enough to fill a week.
func (s survey) mixEdit() (edit string) {
	weeks, best := math.MaxInt, 0.0
	for _, slot := range s.Slots {
		weeks = min(weeks, slot.Weeks)
	}
	const margin = 1.2 // for the error of the sample
	for _, a := range s.common {
		share := s.share(func(t *Trace) bool { return t.Has(a) })
		// At half strength, its cases come (1 + 1/share) / 2 times as often.
		if reach := min(share, 1-share); reach >= leastReach && reach > best && margin*(1+1/share)/2 <= float64(weeks) {
			edit, best = fmt.Sprintf("set: {branches: {%q: 100%%}}", s.Activities.Name(a)), reach
		}
	}
	return edit
}

// attributeEdit doubles the number that most cases have. If there is none, it
// gives all cases the text that comes nearest to dividing them in half.
func (s survey) attributeEdit() (edit string) {
	const leastValues = 10 // fewer numbers are codes, most likely
	best := 0.0
	for _, c := range s.columns() {
		var numbers []float64
		reach := s.share(func(t *Trace) bool {
			values := t.values(nil, c)
			i := slices.IndexFunc(values, func(v float64) bool { return math.Abs(v) > 0 })
			if i >= 0 {
				numbers = append(numbers, values[i])
			}
			return i >= 0
		})
		slices.Sort(numbers)
		values := len(slices.Compact(slices.Clone(numbers)))
		isSerial := c.Kind == eventlog.Integer && values == len(numbers)
		if c.isNumber() && values >= leastValues && !isSerial && reach >= 0.5 && reach > best {
			edit, best = fmt.Sprintf("set: {attributes: {%q: x2}}", c.Name), reach
		}
	}
	if edit != "" {
		return edit
	}
	for _, c := range s.columns() {
		texts := c.texts()
		if texts.Len() == 0 {
			continue
		}
		counts, total := make([]int, texts.Len()), 0
		for i := range s.sample {
			if code := s.sample[i].firstText(c); code >= 0 {
				counts[code]++
				total++
			}
		}
		for code, n := range counts {
			if reach := float64(min(n, total-n)) / float64(len(s.sample)); reach >= leastReach && reach > best {
				edit, best = fmt.Sprintf("set: {attributes: {%q: {values: {%q: 100%%}}}}", c.Name, texts.Name(int32(code))), reach
			}
		}
	}
	return edit
}
