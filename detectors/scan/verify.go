package scan

import "slices"

// A claim is a change that one feature shows, in cases of the view.
type claim struct {
	*feature
	span
	// others are the feature's nearby changes, and [from, to) the cases between them.
	others   []span
	from, to int
	// inflation is that of the feature over all the cases that were fitted.
	inflation float64
}

func (f fit) claim(i int) claim {
	const nearby = 32
	lo, hi := f.around(i)
	c := claim{feature: f.feature, span: f.inCases(f.spans[i]), from: f.position(lo), to: f.position(hi), inflation: f.inflation}
	for j := max(i-nearby, 0); j < min(i+nearby+1, len(f.spans)); j++ {
		if j != i {
			c.others = append(c.others, f.inCases(f.spans[j]))
		}
	}
	return c
}

const (
	// briefRun is the fewest cases that a state must last to be more than a blip.
	briefRun = 128
	// A claim below weakClaim times its bar must hold against every queue, and
	// one above sureClaim, unless it is brief, against none.
	weakClaim, sureClaim = 5, 50
)

// stands reports whether a claim survives a close look at its neighbourhood,
// within the cases [first, last). A queue may swing in one part of a log only,
// and a rare swing is far larger than the usual ones let one expect.
func (s *scanner) stands(c claim, first, last int) bool {
	reach := max(c.to-c.from, 2048)
	wide := span{max(first, c.from-reach), min(last, c.to+reach)}
	calm := wide // between the accepted changes on either side
	for _, other := range s.changes {
		if other.end < c.start {
			calm.start = max(calm.start, other.end)
		} else if other.start > c.end {
			calm.end = min(calm.end, other.start)
		}
	}
	c.from, c.to = max(c.from, calm.start), min(c.to, calm.end)

	inflation := max(c.inflation, s.localDependence(c, calm), s.staffDependence(c, calm))
	strength := c.gainAt(c.from, c.middle(), c.to) / (c.bar * inflation)
	brief := min(c.middle()-c.from, c.to-c.middle()) < max(briefRun, s.timeline.overlap)
	switch {
	case strength < 1 || brief && c.family.queued && inflation > 1.2:
		return false
	case !c.family.swayed || strength > sureClaim && !brief:
		return true
	}
	return s.holdsAgainstQueues(c, wide, strength, brief || strength < weakClaim)
}

// localDependence returns the inflation of a claim's feature within some cases.
func (s *scanner) localDependence(c claim, within span) float64 {
	local := s.scratch.fill(c.feature, within.start, within.end, cellSize(within.length(), 256))
	spans := []span{local.inCells(c.span)}
	for _, other := range c.others {
		if other.end > within.start && other.start < within.end {
			spans = append(spans, local.inCells(other))
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return local.dependence(spans, c.family.queued)
}

// staffDependence returns, for a claim about who works, the usual inflation of
// other resources. They come and go in spells, which one's few cases may hide.
func (s *scanner) staffDependence(c claim, within span) float64 {
	const sample = 15
	if !c.isStaffing() {
		return 1
	}
	inflations := []float64{1}
	for _, f := range s.features {
		if len(inflations) > sample {
			break
		}
		if f.isStaffing() && f.anchor == c.anchor && f.varies(within.start, within.end) {
			c.feature = f
			inflations = append(inflations, s.localDependence(c, within))
		}
	}
	slices.Sort(inflations)
	return inflations[len(inflations)*2/3]
}
