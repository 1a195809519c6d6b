package scan

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A finding is change i of a probe's fit.
type finding struct {
	*probe
	segment.Span
	fit *segment.Fit
	i   int
	// strength is that within the cases between its neighbours.
	within   segment.Span
	strength float64
	// stepwise marks a run of changes that was made into one.
	stepwise bool
	// echoes are the findings of other perspectives that are shown with it.
	echoes []finding
}

// doubt is 1 unless the series wanders, and grows with that.
func (f finding) doubt() float64 { return max(f.fit.Inflation/tuning.Wandering, 1) }

// alone returns its strength between the other changes of its own series.
func (f finding) alone() float64 { return f.fit.Strength(f.fit.Gain(f.Span, f.fit.Around(f.i))) }

// overrules reports whether a finding is far surer than another, and cannot lie where
// that does. If they are one change, the other is a side effect that shows out of place.
func (f finding) overrules(other finding) bool {
	return !f.fit.Wanders() && other.strength < tuning.WeakChange && f.alone() > 2*other.strength && !f.mayEcho(other)
}

// surroundings returns its own, which end at the other changes of its series too.
func (f finding) surroundings(r segment.Span, others []finding) segment.Span {
	for _, c := range f.fit.Changes() {
		r = surroundings(f.Span, r, []finding{{Span: c}})
	}
	return surroundings(f.Span, r, others)
}

// surroundings returns the cases of a range that show best what a change did:
// those up to the nearest other changes that leave it some room.
func surroundings(c, r segment.Span, others []finding) segment.Span {
	const room = 2 * tuning.FewestCases
	for _, other := range others {
		for _, at := range [...]int{other.Start, other.End} {
			if at < c.Start-room {
				r.Start = max(r.Start, at)
			} else if at > c.End+room {
				r.End = min(r.End, at)
			}
		}
	}
	return r
}

// isSame reports whether a finding may be another as a second series sees it. A change
// to running cases shows early in each, by the cases that begin before it is observed.
// Or the one may fit about as well in the other's place.
func (s *scanner) isSame(f, other finding) bool {
	blur := 2 * max(f.fit.Size, other.fit.Size, tuning.FewestCases)
	early, late := f.test.Smear+blur, other.test.Smear+blur
	isNear := func(a, b int) bool { return b-early <= a && a <= b+late }
	switch {
	case f.fit == other.fit || other.Gap(f.fit.Around(f.i)) > max(early, late) || !f.isNearest(other) || !other.isNearest(f):
		return false
	case isNear(f.End, other.End) || isNear(f.Start, other.Start):
		return true
	case f.Start <= other.End+late && other.Start-early <= f.End && (f.fit.Wanders() || min(f.Length(), other.Length()) > 0 || f.isAkin(other.probe)):
		return true
	}
	return f.mayEcho(other) || other.mayEcho(f)
}

// isNearest reports whether no change in a finding's series is clearly nearer to another
// finding than its own is. The two ends of an episode cannot both be that one, unless
// the episode is the cases that it caught running.
func (f finding) isNearest(other finding) bool {
	return f.End < other.End && other.Gap(f.Span) <= f.test.Smear || !slices.ContainsFunc(f.fit.Changes(), func(c segment.Span) bool { return 2*c.Gap(other.Span) < f.Gap(other.Span) })
}

// mayEcho reports whether a finding fits about as well in another's place. That is the
// likelier across perspectives, as one change shows in several. But nothing in a process
// causes its arrivals.
func (f finding) mayEcho(other finding) bool {
	if !f.isForeign(other.probe) {
		return f.fit.MayLieAt(f.i, other.Span, tuning.SamePlace)
	}
	return !f.Subject.Arrivals && f.fit.MayLieAt(f.i, other.Span, 2*tuning.SamePlace)
}

// isAkin reports whether two probes speak of the same thing, so that a ramp in one
// bends the other.
func (p *probe) isAkin(other *probe) bool {
	share := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
	}
	a, b := p.Subject, other.Subject
	if a.Arrivals != b.Arrivals && p.isForeign(other) {
		return false
	}
	return p.Summary || other.Summary || a.Arrivals && b.Arrivals || share(a.Activities, b.Activities) || share(a.Attributes, b.Attributes)
}

// isForeign reports whether another probe has another perspective.
func (p *probe) isForeign(other *probe) bool { return p.Family.Perspective != other.Family.Perspective }
