package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A witness is a feature that differs across a change.
type witness struct {
	*feature
	inflation float64
	// strength is the gain as a multiple of what it had to reach.
	strength float64
}

// tellsMore reports whether f says more about a change at mid than its plain
// form does. A pair changes whenever its outcome does, which is no news.
func (f *feature) tellsMore(from, mid, to int) bool {
	return f.plain == nil || f.gainAt(from, mid, to) > 1.2*f.plain.gainAt(from, mid, to)+f.bar/2
}

// witnesses returns the features that differ most across c, within cases
// [from, to), the strongest first.
func (s *scanner) witnesses(from int, c span, to int) []witness {
	const most = 40
	weigh := func(f *feature, inflation float64) witness {
		both := f.across(from, c.middle(), to)
		evidence := min(both.evidence(0, 1, 2, inflation), both.gain(0, 1, 2))
		if !both.binary {
			// Like a share, a measure can at best tell which side each case is on.
			// It only nears that bound, as a change of flow moves delays too.
			bound := 2 * entropy(tally{n: both.over(0, 2).n, sum: both.over(0, 1).n})
			evidence *= bound / (math.Hypot(evidence, bound) + 1e-9)
		}
		w := witness{f, inflation, evidence / f.bar}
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
		local := s.scratch.fill(w.feature, from, to, cellSize(to-from, 128))
		w = weigh(w.feature, local.dependence([]span{local.inCells(c)}, w.family.queued))
		at, _ := slices.BinarySearchFunc(best, w, func(a, b witness) int { return cmp.Or(byStrength(a, b), -1) })
		best = slices.Insert(best, at, w)
	}
	return best[:min(len(best), most)]
}

// explain returns a detection with the perspective, score and causes that the
// witnesses of change c give.
func explain(witnesses []witness, from int, c span, to int) drift.Detection {
	const most = 5
	d := drift.Detection{Score: witnesses[0].strength, Perspective: witnesses[0].family.perspective}
	told := map[mention]bool{}
	for _, w := range witnesses {
		if len(d.Causes) == most || len(d.Causes) > 0 && w.strength < 0.7 {
			break
		}
		before, after := w.mean(from, c.start), w.mean(c.end, to)
		if math.IsNaN(before + after) {
			before, after = w.mean(from, c.middle()), w.mean(c.middle(), to)
		}
		if w.addsTo(told, after > before) {
			d.Causes = append(d.Causes, drift.Cause{Text: w.words(before, after), Before: before, After: after, Subject: w.subject})
		}
	}
	return d
}

// A mention is an activity or attribute that a cause has spoken of, from one perspective.
type mention struct {
	perspective drift.Perspective
	name        string
	rises       bool // for the outcome of a pair
}

// addsTo records what f speaks of, and reports whether any of it is new. If
// not, f would only say again what a stronger cause has said.
func (f *feature) addsTo(told map[mention]bool, rises bool) (adds bool) {
	names := slices.Concat(f.subject.Activities, f.subject.Attributes)
	isPair := f.family == pairFamily // many conditions pick out much the same cases
	if len(names) == 0 || isPair {
		names = []string{f.name}
	}
	for _, name := range names {
		m := mention{f.family.perspective, name, isPair && rises}
		adds, told[m] = adds || !told[m], true
	}
	return adds
}
