package scan

import (
	"cmp"
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// A scanner collects the changes in a view from its features.
type scanner struct {
	view
	timeline timeline
	features []*feature
	changes  []change // in order of start
	teeth    []change // the stretches between the resets of a sawtooth
	scratch  series
}

// scanWhole takes the features that seem to change, the clearest first, and
// accepts of each the changes that those before it have not explained.
func scanWhole(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	if err := ctx.Err(); err != nil || log.Len() < 2*leastSide {
		return detectors.Result{}, err
	}
	s := newScanner(log, alpha)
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
		fitted := fitSeries(new(series).fill(f, 0, s.cases, s.fineCell()), f, s.timeline.overlap)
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
	return s.result(), ctx.Err()
}

// newScanner describes a log, less the cases that an export has cut short: at
// most a fifth at either end.
func newScanner(log *eventlog.Log, alpha float64) *scanner {
	whole := view{log: log, cases: log.Len(), learnt: log.Len()}
	t := newTimeline(whole)
	head, tail := t.cutHead(whole, whole.cases/5), t.cutTail(whole, whole.cases/5)
	cases := whole.cases - head - tail
	uncut := view{log: log, offset: head, cases: cases, learnt: cases}
	return &scanner{view: uncut, timeline: t, features: describe(uncut, alpha)}
}

// fineCell returns the size of the cells in which a suspect feature is fitted.
func (s *scanner) fineCell() int { return min(cellSize(s.cases, 512), 16) }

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
func (s *scanner) unexplained(f *feature) (strength float64) {
	const blur = 0.85 // the part of a gain that coarse cells keep
	cell := min(cellSize(s.cases, 64), 64)
	if f.family == pairFamily {
		cell = min(cellSize(s.cases, 16), 512)
	}
	coarse := s.scratch.fill(f, 0, s.cases, cell)
	look := func(from, to int) {
		lo, hi := (from+cell-1)/cell, to/cell // without a cell that straddles a change
		if to == s.cases {
			hi = coarse.cells()
		}
		var best split
		for c := range coarse.splits(lo, hi, hurdle{f.bar, blur}) {
			if c.strength > best.strength {
				best = c
			}
		}
		if best.strength > strength && f.tellsMore(coarse.position(best.lo), coarse.position(best.mid), coarse.position(best.hi)) {
			strength = best.strength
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
