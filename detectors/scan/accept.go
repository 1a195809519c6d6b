package scan

import (
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A change is a span, in cases of the view, that the scanner has accepted.
type change struct {
	span
	// finder is the feature that showed it first.
	finder witness
	// turn is how many changes were accepted before the finder had its say.
	turn int
	// reset marks the reset of a sawtooth, and stepwise a run of changes made into one.
	reset, stepwise bool
}

// accept adds those changes of a feature that are new, and that stand.
func (s *scanner) accept(f fit) {
	if f.isFaintBump() {
		return
	}
	finder := witness{feature: f.feature, inflation: f.inflation}
	var fresh []change
	for i, c := range f.spans {
		if !s.known(f, i) && !s.isSpell(f, i) && (f.creeps || s.stands(f.claim(i), 0, s.cases)) {
			fresh = append(fresh, change{span: f.inCases(c), finder: finder, turn: len(s.changes), reset: f.creeps})
		}
	}
	if f.creeps {
		for i := range len(f.spans) + 1 {
			lo, hi := between(f.spans, i, i-1, f.cells())
			s.teeth = append(s.teeth, change{span: f.inCases(span{lo, hi}), finder: finder})
		}
	}
	s.changes = append(s.changes, fresh...)
	slices.SortStableFunc(s.changes, func(a, b change) int { return a.start - b.start })
}

// known reports whether change i of a feature was accepted already, as another
// feature saw it.
func (s *scanner) known(f fit, i int) bool {
	lo, hi := f.around(i)
	own, c := f.spans[i], f.inCases(f.spans[i])
	reach := s.timeline.overlap + 2*f.cell
	same := func(other change) bool {
		switch {
		case other.gap(f.inCases(span{lo, hi})) > reach:
			return false
		case max(c.start-other.start, other.start-c.start) <= reach:
			return true
		case c.gap(other.span) <= reach && (f.wanders() || min(c.length(), other.length()) > 0):
			return true
		}
		// They are also the same if this feature fits nearly as well with its
		// change moved there.
		gain := f.advantage(lo, hi, own, span{lo, lo})
		slack := min(0.7*f.bar*f.inflation+0.02*gain, 0.8*gain)
		if unrelated(f.feature, other.finder.feature) && max(c.length(), other.length()) > 3*reach {
			slack = min(slack, 4*f.inflation)
		}
		start, end := f.index(other.start), f.index(other.end)
		moves := []span{{start, end}, {start, start + own.length()}, {start, max(start, own.end)}, {min(end, own.start), end}}
		return slices.ContainsFunc(moves, func(moved span) bool {
			return moved.length() <= max(2*own.length(), end-start) && f.advantage(lo, hi, own, moved) < slack
		})
	}
	return slices.ContainsFunc(s.teeth, same) || slices.ContainsFunc(s.changes, same)
}

// unrelated reports whether one change seldom moves both features: arrivals and
// service times on the one hand, and what cases do on the other.
func unrelated(a, b *feature) bool {
	flows := func(f *feature) bool { return f.family.perspective == drift.ControlFlow }
	return a.isClocked() && flows(b) || b.isClocked() && flows(a)
}

// isSpell reports whether change i only starts or ends a resource's short spell
// of work or absence. That is how people work, and no change of the process.
func (s *scanner) isSpell(f fit, i int) bool {
	near := func(j int) bool {
		return j >= 0 && j < len(f.spans) && f.spans[i].gap(f.spans[j])*f.cell < s.timeline.overlap
	}
	return f.feature.family == resourceFamily && (near(i-1) || near(i+1))
}

// isFaintBump reports whether a feature's only two changes are there and back,
// and both barely clear the bar. Each was placed to make the most of the other,
// so together they are weaker than they look.
func (f fit) isFaintBump() bool {
	if len(f.spans) != 2 || f.creeps {
		return false
	}
	there, back, end := f.spans[0], f.spans[1], f.cells()
	strongest := max(f.gain(0, there.middle(), back.start), f.gain(there.end, back.middle(), end))
	return f.rise(0, back.start, there)*f.rise(there.end, end, back) < 0 && strongest < 1.5*f.bar*f.inflation
}

// prune drops the changes that fade once they are seen between the other accepted
// ones, such as one end of a blip whose other end did not stand. The last to be
// accepted go first, as they may be all that crowds an earlier one.
func (s *scanner) prune() {
	latestFirst := slices.SortedStableFunc(slices.Values(s.changes), func(a, b change) int { return b.turn - a.turn })
	for _, c := range latestFirst {
		from, to := s.surroundings(c)
		if !c.reset && c.finder.gainAt(from, c.middle(), to) < 0.8*c.finder.bar*c.finder.inflation {
			s.changes = slices.DeleteFunc(s.changes, func(other change) bool { return other == c })
		}
	}
}

// joinStaffing makes one slow change of a close run of changes in who works: a
// team that grows or shrinks one by one.
func (s *scanner) joinStaffing() {
	for i := 0; i+1 < len(s.changes); {
		a, b := &s.changes[i], s.changes[i+1]
		from, _ := s.surroundings(*a)
		_, to := s.surroundings(b)
		if i+2 < len(s.changes) && s.changes[i+2].finder.isStaffing() {
			to = s.cases // the run may go on
		}
		calm := a.start - from + to - b.end
		if a.finder.isStaffing() && b.finder.isStaffing() && a.finder.feature != b.finder.feature && 6*a.gap(b.span) < calm {
			a.end, a.stepwise = max(a.end, b.end), true
			s.changes = slices.Delete(s.changes, i+1, i+2)
		} else {
			i++
		}
	}
}

// surroundings returns the cases that show best what a change did: those up to
// the nearest other changes that leave it some room.
func (s *scanner) surroundings(c change) (from, to int) {
	const room = 2 * leastSide
	to = s.cases
	for _, other := range s.changes {
		for _, at := range [...]int{other.start, other.end} {
			if at < c.start-room {
				from = max(from, at)
			} else if at > c.end+room {
				to = min(to, at)
			}
		}
	}
	if c.reset { // whole teeth look alike, so compare their ends
		return max(from, c.start-max((c.start-from)/5, room)), min(to, c.end+max((to-c.end)/5, room))
	}
	return from, to
}
