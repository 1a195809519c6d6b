package scan

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A scanner collects the changes of a whole log from its features.
type scanner struct {
	view
	timeline timeline
	features []*feature
	changes  []change // in order of start
	teeth    []change // where something creeps between resets
	scratch  series
}

// A change is a span in cases of the view.
type change struct {
	span
	reset  bool // of a sawtooth
	finder witness
	joined bool // from the changes of several features
}

func scanWhole(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	if err := ctx.Err(); err != nil || log.Len() < 2*leastSide {
		return detectors.Result{}, err
	}
	whole := view{log: log, cases: log.Len(), learnt: log.Len()}
	s := &scanner{timeline: newTimeline(whole)}
	head, tail := s.timeline.cutHead(whole, log.Len()/5), s.timeline.cutTail(whole, log.Len()/5)
	s.view = view{log: log, offset: head, cases: log.Len() - head - tail, learnt: log.Len() - head - tail}
	s.features = describe(s.view, alpha)
	dbg("view %d+%d overlap %d features %d", s.offset, s.cases, s.timeline.overlap, len(s.features))
	suspects, err := s.suspects(ctx)
	if err != nil {
		return detectors.Result{}, err
	}
	// Features that wander tend to follow a change rather than mark it, so the
	// others have their say first.
	var followers []fit
	for _, f := range suspects {
		if err := ctx.Err(); err != nil {
			return detectors.Result{}, err
		}
		if s.unexplained(f) < 1 {
			continue
		}
		fitted := fitSeries(new(series).fill(f, 0, s.cases, cellSize(s.cases, 512, 16)), f, s.timeline.overlap)
		dbg("fit %q %q bar %.1f infl %.2f cell %d %v", f.name, f.condition, f.bar, fitted.inflation, fitted.cell, fitted.spans)
		if fitted.wanders() && len(fitted.spans) > 0 {
			followers = append(followers, fitted)
		} else {
			s.accept(fitted)
		}
	}
	slices.SortStableFunc(followers, func(a, b fit) int { return cmp.Compare(a.inflation, b.inflation) })
	for _, fitted := range followers {
		s.accept(fitted)
	}
	s.prune()
	s.joinStaffing()
	return detectors.Result{Detections: s.detections()}, ctx.Err()
}

// prune drops each change that shows no more once it is seen between the other
// accepted ones, such as one end of a blip whose other end did not stand.
func (s *scanner) prune() {
	s.changes = slices.DeleteFunc(slices.Clone(s.changes), func(c change) bool {
		from, to := s.surroundings(c)
		return !c.reset && c.finder.gainAt(from, c.middle(), to) < P.prune*c.finder.bar*c.finder.inflation
	})
}

// joinStaffing makes one slow change of a close run of changes in who works: a
// team that grows or shrinks one by one.
func (s *scanner) joinStaffing() {
	for i := 0; i+1 < len(s.changes); {
		a, b := s.changes[i], s.changes[i+1]
		from, _ := s.surroundings(a)
		calm := a.start - from + s.cases - b.end
		if a.finder.isStaffing() && b.finder.isStaffing() && a.finder.feature != b.finder.feature && 6*a.gap(b.span) < calm {
			s.changes[i].end, s.changes[i].joined = max(a.end, b.end), true
			s.changes = slices.Delete(s.changes, i+1, i+2)
		} else {
			i++
		}
	}
}

func (f fit) wanders() bool { return f.inflation > wandering }

// cellSize returns the power of two, up to most, that cuts the cases into at least cells cells.
func cellSize(cases, cells, most int) int {
	return min(1<<max(bits.Len(uint(cases/cells))-1, 0), most)
}

// suspects returns the features that seem to change at all, the clearest first.
func (s *scanner) suspects(ctx context.Context) ([]*feature, error) {
	var suspects []*feature
	strength := map[*feature]float64{}
	for _, f := range s.features {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if x := s.unexplained(f); x >= 1 {
			suspects, strength[f] = append(suspects, f), x
		}
	}
	slices.SortStableFunc(suspects, func(a, b *feature) int { return cmp.Compare(strength[b], strength[a]) })
	return suspects, nil
}

// unexplained takes a quick look, in coarse cells, for a change of f between the
// changes accepted so far, and returns the strength of the strongest.
func (s *scanner) unexplained(f *feature) float64 {
	cell := cellSize(s.cases, 64, 64)
	if f.family == pairFamily {
		cell = cellSize(s.cases, 16, 512)
	}
	coarse := s.scratch.fill(f, 0, s.cases, cell)
	strength := 0.0
	look := func(from, to int) {
		// A cell that straddles an accepted change is left out, and the bar is
		// lowered for what coarse cells blur.
		lo, hi := coarse.index(from+(cell-1)/2), coarse.index(to-cell/2)
		if to == s.cases {
			hi = coarse.cells()
		}
		best := coarse.strongest(lo, hi, hurdle{f.bar, 0.85})
		if best.strength >= 1 && f.tellsMore(coarse.position(best.lo), coarse.position(best.mid), coarse.position(best.hi)) {
			strength = max(strength, best.strength)
		}
	}
	from := 0
	for _, c := range s.changes {
		look(from, c.start)
		look(c.start, c.end)
		from = c.end
	}
	look(from, s.cases)
	return strength
}

// accept adds those changes of a feature that are not known yet.
func (s *scanner) accept(f fit) {
	var fresh []change
	for i, c := range f.spans {
		if !s.known(f, i) && !s.isShift(f, i) && (f.creeps || s.stands(f.claim(i), 0, s.cases)) {
			fresh = append(fresh, change{span: f.inCases(c), reset: f.creeps, finder: witness{feature: f.feature, inflation: f.inflation}})
		}
	}
	if f.creeps {
		from := 0
		for _, c := range append(f.spans, span{f.cells(), f.cells()}) {
			s.teeth, from = append(s.teeth, change{span: f.inCases(span{from, c.start}), finder: witness{feature: f.feature}}), c.end
		}
	}
	dbg("  accept %v", fresh)
	s.changes = append(s.changes, fresh...)
	slices.SortFunc(s.changes, func(a, b change) int { return a.start - b.start })
}

func (f fit) claim(i int) claim {
	lo, hi := f.around(i)
	c := claim{feature: f.feature, span: f.inCases(f.spans[i]), from: f.position(lo), to: f.position(hi), inflation: f.inflation}
	for j := max(i-32, 0); j < min(i+33, len(f.spans)); j++ {
		if j != i {
			c.others = append(c.others, f.inCases(f.spans[j]))
		}
	}
	return c
}

func (f fit) inCases(c span) span { return span{f.position(c.start), f.position(c.end)} }

// isShift reports whether change i only starts or ends a resource's short spell
// of work or absence, which is how people work and no change of the process.
func (s *scanner) isShift(f fit, i int) bool {
	if f.feature.family != resourceFamily {
		return false
	}
	near := func(j int) bool {
		return j >= 0 && j < len(f.spans) && f.spans[i].gap(f.spans[j])*f.cell < s.timeline.overlap
	}
	return near(i-1) || near(i+1)
}

// known reports whether change i of a feature is one that was accepted already.
func (s *scanner) known(f fit, i int) bool {
	lo, hi := f.around(i)
	own := f.spans[i]
	c := f.inCases(own)
	gain := f.advantage(lo, hi, own, span{lo, lo})
	reach := s.timeline.overlap + f.cell
	same := func(other change) bool {
		switch {
		case other.end < f.position(lo)-reach || other.start > f.position(hi)+reach:
			return false
		case max(c.start-other.start, other.start-c.start) <= reach:
			return true
		case c.gap(other.span) <= reach && (f.wanders() || min(c.length(), other.length()) > 0):
			return true
		}
		start, end := f.index(other.start), f.index(other.end)
		slack := min(0.7*f.bar*f.inflation+0.02*gain, 0.8*gain)
		if unrelated(f.feature, other.finder.feature) && max(c.length(), other.length()) > 3*reach {
			slack = min(slack, 4*f.inflation)
		}
		return slices.ContainsFunc([]span{{start, end}, {start, start + own.length()}, {start, max(start, own.end)}, {min(end, own.start), end}},
			func(moved span) bool {
				return moved.length() <= max(2*own.length(), end-start) && f.advantage(lo, hi, own, moved) < slack
			})
	}
	return slices.ContainsFunc(s.teeth, same) || slices.ContainsFunc(s.changes, same)
}

// unrelated reports whether one change seldom moves both features: arrivals and
// service times on the one hand, and what cases do on the other.
func unrelated(a, b *feature) bool {
	clocked := func(f *feature) bool { return f.family == arrivalFamily || f.family == serviceFamily && !f.isSummary() }
	return clocked(a) && b.family.perspective == drift.ControlFlow || clocked(b) && a.family.perspective == drift.ControlFlow
}
