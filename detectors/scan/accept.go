package scan

import (
	"cmp"
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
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

// surroundings returns its own, which end at the other changes of its series too.
func (f finding) surroundings(r segment.Span, others []finding) segment.Span {
	for _, c := range f.fit.Changes() {
		r = surroundings(f.Span, r, []finding{{Span: c}})
	}
	return surroundings(f.Span, r, others)
}

// doubt is 1 unless the series wanders, and grows with that.
func (f finding) doubt() float64 { return max(f.fit.Inflation/tuning.Wandering, 1) }

// A perspective is segmented alone, so that what is a nuisance in one hides
// nothing in another.
type perspective struct {
	*scanner
	findings []finding // in order of start
}

// segment returns the changes of one perspective. It takes the suspects in turn,
// and accepts of each the changes that those before it have not explained. Delays, and
// series that wander, follow a change more than they mark it, so the others have their say
// first. A change of level moves the spread and the tail of the ranks too, so those
// come last.
func (s *scanner) segment(ctx context.Context, which drift.Perspective) ([]finding, error) {
	p := perspective{scanner: s}
	for _, ofLevel := range []bool{true, false} {
		var followers []finding
		for _, suspect := range s.suspects {
			if suspect.Family.Perspective != which || (suspect.score < adjust.Spread) != ofLevel || p.explains(suspect) {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			fit := s.fit(suspect)
			if s.noteCycles(suspect); fit.Wanders() || suspect.Family.Queues == features.IsQueue {
				followers = append(followers, finding{probe: suspect, fit: fit})
			} else {
				p.accept(suspect, fit, false)
			}
		}
		slices.SortStableFunc(followers, func(a, b finding) int { return cmp.Compare(a.doubt(), b.doubt()) })
		for _, f := range followers {
			p.accept(f.probe, f.fit, false)
		}
	}
	p.lookAgain()
	return p.findings, nil
}

// lookAgain searches in the direction of the changes that were found, where one that
// comes back or is undone shows best. The series that show a change are then tested as
// one, and need not allow for the number of all the others.
func (p *perspective) lookAgain() {
	tried := map[*probe]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(p.findings), func(a, b finding) int { return cmp.Compare(b.strength, a.strength) }) {
		if tried[f.probe] || len(tried) == mostHeard || f.Summary || f.fit.Wanders() || f.fit.Slope != 0 || f.Length() > 0 {
			continue
		}
		tried[f.probe] = true
		within := surroundings(f.Span, f.judged, p.findings)
		// What seems to wander may only be switching back and forth.
		witnesses := p.roughWitnesses(f, within, func(w *probe) bool {
			return f.isForeign(w) || w.Family.Spells != f.Family.Spells || w.Family.Queues == features.IsQueue || w.scale != nil && f.strength > tuning.SureChange ||
				w.judged.Start > f.judged.Start || w.judged.End < f.judged.End-tuning.Blip // where it is missing, it would seem changed
		})
		for i, w := range witnesses { // a false pattern in one would show as changes in all
			witnesses[i].probe = &probe{subject: w.subject, score: w.score}
		}
		if projection := project(witnesses, f.grid(1), f.Span, within); projection != nil {
			test := f.test
			test.Level, test.MaySlope = p.alpha*tuning.SecondLook, false
			test.Brief = func(r segment.Span) bool { return r.Length() < tuning.Blip || f.test.Brief != nil && f.test.Brief(r) }
			fit, pattern := p.fitBesideCalendar(test, projection)
			if switches, ok := test.Switches(pattern.Remove(projection), f.Span, within); ok && len(switches.Changes()) > len(fit.Changes())+1 {
				fit = switches
			}
			if fit.Returns() {
				p.accept(f.probe, &fit, true)
			}
		}
	}
}

// explains reports whether a suspect shows nothing new between the accepted changes.
func (p *perspective) explains(suspect *probe) bool {
	if slices.ContainsFunc(p.sloped, suspect.isAkin) {
		return true
	}
	from := suspect.judged.Start
	isCalm := func(to int) bool {
		r := segment.Span{Start: from, End: to}
		from = max(from, to)
		excess, at, within := suspect.coarse.Screen(r, suspect.coarseThreshold())
		if excess == 0 || suspect.Parts == nil {
			return excess == 0
		}
		if at.Length() > 0 {
			at, within.End = segment.Span{Start: at.Start, End: at.Start}, at.End
		}
		return !p.tellsMore(suspect, suspect.coarse.Gain(at, within), at, within)
	}
	for _, f := range p.findings {
		if !isCalm(f.Start) || f.Length() > 0 && !suspect.isAkin(f.probe) && !isCalm(f.End) {
			return false
		}
		from = max(from, f.End)
	}
	return isCalm(suspect.judged.End)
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

// accept adds those changes of a fit that are new, and that stand. One end of an
// episode may stand only on the strength of the other, so it goes on until none falls.
// isNews says that the series is known to tell more than its outcome alone.
func (p *perspective) accept(suspect *probe, fit *segment.Fit, isNews bool) {
	var fresh, known []finding
	for i, c := range fit.Changes() {
		f := finding{probe: suspect, Span: c, fit: fit, i: i}
		if slices.ContainsFunc(p.findings, func(other finding) bool { return p.isSame(f, other) }) {
			known = append(known, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	habits := 0
	for before := -1; len(fresh) != before; {
		others := slices.Concat(p.findings, known, fresh)
		before = len(fresh)
		for i := range fresh {
			f := &fresh[i]
			within := surroundings(f.Span, f.judged, others)
			if within == f.within {
				continue
			}
			gain := fit.Gain(f.Span, within)
			f.within, f.strength = within, fit.Strength(gain)
			if alone := fit.Strength(fit.Gain(f.Span, fit.Around(f.i))); alone > 2*f.strength {
				// The series surely changes, so it need not allow for the number of all the others.
				f.strength = max(f.strength, min(fit.At(p.alpha*tuning.SecondLook).Strength(gain), 1))
			}
			if f.strength < 1 {
				continue
			}
			if tells := isNews || p.tellsMore(suspect, gain, f.Span, within); !tells || !p.stands(*f) {
				f.strength, habits = 0, habits+1
			}
		}
		fresh = slices.DeleteFunc(fresh, func(f finding) bool { return f.strength < 1 })
	}
	if habits > 2*(len(fresh)+len(known)) { // a series that habits so often sway is not to be trusted
		fresh = slices.DeleteFunc(fresh, func(f finding) bool { return f.strength < tuning.SureChange })
	}
	if fit.Slope != 0 {
		p.sloped = append(p.sloped, suspect)
		p.noteSlope(suspect, fit.Slope)
	}
	p.findings = append(p.findings, fresh...)
	slices.SortStableFunc(p.findings, func(a, b finding) int { return a.Start - b.Start })
}

// isSame reports whether a finding may be another as a second series sees it. A change
// to running cases shows early in each, by the cases that begin before it is observed.
// Or the one may fit about as well in the other's place.
func (s *scanner) isSame(f, other finding) bool {
	blur := 2 * max(f.fit.Size, other.fit.Size, tuning.FewestCases)
	early, late := f.test.Smear+blur, other.test.Smear+blur
	if f.Family.Queues == features.IsQueue || f.fit.Wanders() { // it follows with a delay, too
		early, late = max(early, s.period.Overlap), max(late, s.period.Overlap)
	}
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
