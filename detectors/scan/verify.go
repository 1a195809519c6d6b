package scan

import "slices"

// A claim is a change that one feature shows, in cases of the view.
type claim struct {
	*feature
	span
	// others are the feature's other changes, and [from, to) the cases between them.
	others   []span
	from, to int
	// inflation is that of the feature over all the cases that were fitted.
	inflation float64
}

// briefRun is the fewest cases for which a feature that wanders must stay put,
// on either side of a change.
const briefRun = 128

// stands reports whether a claim survives a close look at its neighbourhood,
// within the cases [first, last). A queue may swing in one part of a log only,
// and a rare swing is far larger than the usual ones let one expect.
func (s *scanner) stands(c claim, first, last int) bool {
	reach := max(c.to-c.from, 2048)
	first, last = max(first, c.from-reach), min(last, c.to+reach)
	local := new(series).fill(c.feature, first, last, max(cellSize(last-first, 256, 1<<20), 8))
	cuts := []int{local.index(c.start), local.index(c.end)}
	for _, other := range c.others {
		cuts = append(cuts, local.index(other.start), local.index(other.end))
	}
	for _, other := range s.changes {
		cuts = append(cuts, local.index(other.start), local.index(other.end))
	}
	slices.Sort(cuts)
	pieces := stepSpans(slices.Compact(cuts))

	for _, other := range s.changes {
		if other.end < c.start {
			first = max(first, other.end)
		} else if other.start > c.end {
			last = min(last, other.start)
		}
	}
	c.from, c.to = max(c.from, first), min(c.to, last)
	inflation := max(c.inflation, s.localDependence(c, first, last))
	if c.isStaffing() {
		inflation = max(inflation, s.siblingDependence(c, first, last))
	}
	strength := c.gainAt(c.from, c.middle(), c.to) / (c.bar * inflation)
	brief := min(c.middle()-c.from, c.to-c.middle()) < max(int(P.brief), s.timeline.overlap)
	dbg("  claim %q %v [%d %d) infl %.1f %.1f strength %.2f", c.name, c.span, c.from, c.to, c.inflation, inflation, strength)
	if strength < 1 || brief && c.family.queued && inflation > P.bi {
		return false
	}
	if !c.family.swayed || strength > P.sure && !brief {
		return true
	}
	rest := local.residuals(pieces)
	lo, mid, hi := local.index(c.from), local.index(c.middle()), local.index(c.to)
	return !slices.ContainsFunc(s.queuesAlong(local, pieces, c.feature), func(q queue) bool {
		dbg("    q sways %v %v matched %.2f", q.sways(rest, pieces), q.clipped(lo, mid, hi).sways(rest, pieces), q.matchedShare(local, lo, mid, hi))
		return (brief || strength < P.always || q.sways(rest, pieces) || q.clipped(lo, mid, hi).sways(rest, pieces)) && (lo == mid || mid == hi || strength*q.matchedShare(local, lo, mid, hi) < P.qt)
	})
}

// siblingDependence returns the usual inflation of features like that of a claim.
// Resources come and go in spells. One's few cases may hide that; many show it.
func (s *scanner) siblingDependence(c claim, first, last int) float64 {
	const sample = 15
	var inflations []float64
	for _, f := range s.features {
		if f.isStaffing() && f.anchor == c.anchor && len(inflations) < sample {
			sibling := c
			sibling.feature = f
			inflations = append(inflations, s.localDependence(sibling, first, last))
		}
	}
	slices.Sort(inflations)
	return inflations[len(inflations)*2/3]
}

// localDependence returns the inflation of a claim's feature between the accepted
// changes on either side of it, giving no credit for its brief swings.
func (s *scanner) localDependence(c claim, first, last int) float64 {
	local := s.scratch.fill(c.feature, first, last, cellSize(last-first, 256, 1<<20))
	spans := []span{{local.index(c.start), local.index(c.end)}}
	for _, other := range c.others {
		if other.end > first && other.start < last {
			spans = append(spans, span{local.index(other.start), local.index(other.end)})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return local.dependence(spans, c.family.queued)
}
