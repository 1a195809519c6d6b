package scan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
)

// A witness is a feature that differs across a change.
type witness struct {
	*feature
	inflation float64
	// strength is the gain as a multiple of what it had to reach.
	strength float64
}

// across returns f in two cells: cases [from, mid) and [mid, to).
func (f *feature) across(from, mid, to int) *series {
	before := f.total(from, mid)
	return &series{binary: f.measure == nil, prefix: []tally{{}, before, before.plus(f.total(mid, to))}}
}

func (f *feature) total(from, to int) tally {
	var room [2]tally
	s := series{prefix: room[:]}
	s.fill(f, from, to, max(to-from, 1))
	return s.over(0, s.cells())
}

// gainAt returns the gain of f for a change at case mid within cases [from, to).
func (f *feature) gainAt(from, mid, to int) float64 { return f.across(from, mid, to).gain(0, 1, 2) }

// tellsMore reports whether f says more about a change at mid than a simpler
// feature does. A pair changes whenever its outcome does, which is no news.
func (f *feature) tellsMore(from, mid, to int) bool {
	return f.plain == nil || f.gainAt(from, mid, to) > 1.2*f.plain.gainAt(from, mid, to)+f.bar/2
}

// witnesses returns the features that differ most across c, within cases
// [from, to), the strongest first.
func (s *scanner) witnesses(from int, c span, to int) []witness {
	const most = 40
	weigh := func(f *feature, inflation float64) witness {
		w := witness{f, inflation, f.across(from, c.middle(), to).evidence(0, 1, 2, inflation) / f.bar}
		if f.isSummary() {
			w.strength /= 2
		}
		return w
	}
	var all []witness
	for _, f := range s.features {
		if w := weigh(f, 1); w.strength > 0.3 && f.tellsMore(from, c.middle(), to) {
			all = append(all, w)
		}
	}
	byStrength := func(a, b witness) int { return cmp.Compare(b.strength, a.strength) }
	slices.SortStableFunc(all, byStrength)
	var best []witness
	for _, w := range all {
		if len(best) >= most && w.strength < best[most-1].strength {
			break // allowing for dependence only weakens a witness
		}
		local := s.scratch.fill(w.feature, from, to, cellSize(to-from, 128, 1024))
		w = weigh(w.feature, local.dependence([]span{{local.index(c.start), local.index(c.end)}}, w.family.queued))
		at, _ := slices.BinarySearchFunc(best, w, func(a, b witness) int { return cmp.Or(byStrength(a, b), -1) })
		best = slices.Insert(best, at, w)
	}
	return best[:min(len(best), most)]
}

// isSummary reports whether f sums up a case, and so names no cause.
func (f *feature) isSummary() bool {
	return len(f.subject.Activities)+len(f.subject.Attributes) == 0 && !f.subject.Arrivals && f.family != resourceFamily
}

// explain returns a detection with the perspective, score and causes that the
// witnesses of change c give.
func explain(witnesses []witness, from int, c span, to int) drift.Detection {
	const most = 5
	if len(witnesses) == 0 {
		return drift.Detection{}
	}
	d := drift.Detection{Score: witnesses[0].strength, Perspective: witnesses[0].family.perspective}
	told := map[mention]bool{}
	for _, w := range witnesses {
		if len(d.Causes) == most || len(d.Causes) > 0 && w.strength < 0.7 {
			break
		}
		if !w.addsTo(told) {
			continue
		}
		before, after := w.mean(from, c.start), w.mean(c.end, to)
		if math.IsNaN(before + after) {
			before, after = w.mean(from, c.middle()), w.mean(c.middle(), to)
		}
		d.Causes = append(d.Causes, drift.Cause{Text: w.words(before, after), Before: before, After: after, Subject: w.subject})
	}
	return d
}

// A mention is an activity or attribute that a cause has spoken of, from one perspective.
type mention struct {
	perspective drift.Perspective
	name        string
}

// addsTo records what f speaks of, and reports whether any of it is new. If
// not, f would only say again what a stronger cause has said.
func (f *feature) addsTo(told map[mention]bool) (adds bool) {
	names := slices.Concat(f.subject.Activities, f.subject.Attributes)
	if len(names) == 0 {
		names = []string{f.name}
	}
	for _, name := range names {
		m := mention{f.family.perspective, name}
		adds, told[m] = adds || !told[m], true
	}
	return adds
}

func (f *feature) words(before, after float64) string {
	name, show := f.name, unit(percentage)
	if f.condition != "" {
		name += ", when " + f.condition
	}
	if f.measure != nil {
		show = f.unit
	}
	return fmt.Sprintf("%s: %s → %s", name, show(before), show(after))
}

// A unit words a value.
type unit func(float64) string

func percentage(share float64) string {
	if share > 0 && share < 0.01 || share > 0.99 && share < 1 {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// plainNumber gives three significant digits, and never an exponent.
func plainNumber(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func multiple(x float64) string { return fmt.Sprintf("%.2f×", x) }

func duration(seconds float64) string {
	switch {
	case seconds < 120:
		return plainNumber(seconds) + " s"
	case seconds < 2*3600:
		return plainNumber(seconds/60) + " min"
	case seconds < 2*86400:
		return plainNumber(seconds/3600) + " h"
	}
	return plainNumber(seconds/86400) + " days"
}
