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

// A perspective is segmented alone, so that what is a nuisance in one hides
// nothing in another.
type perspective struct {
	*scanner
	findings []finding // in order of start
}

// segment returns the changes of one perspective. It takes the suspects in turn,
// and accepts of each the changes that those before it have not explained. Delays, sums
// and series that wander follow a change more than they mark it, so the others have their say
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
			if len(fit.Changes()) == 0 {
				at, strength := fit.Closest(fit.Threshold)
				s.nearMisses = append(s.nearMisses, drift.NearMiss{Position: at, Share: strength})
			}
			if s.noteCycles(suspect); fit.Wanders() || suspect.Summary || suspect.Family.Queues == features.IsQueue {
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

// accept adds those changes of a fit that are new, and that stand. One end of an
// episode may stand only on the strength of the other, so it goes on until none falls.
// isNews says that the series is known to tell more than its outcome alone.
func (p *perspective) accept(suspect *probe, fit *segment.Fit, isNews bool) {
	var fresh, known []finding
	for i, c := range fit.Changes() {
		f := finding{probe: suspect, Span: c, fit: fit, i: i}
		if slices.ContainsFunc(p.findings, func(other finding) bool { return p.isSame(f, other) && !f.overrules(other) }) {
			known = append(known, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	isOverruled := func(other finding) bool {
		return slices.ContainsFunc(fresh, func(f finding) bool { return f.overrules(other) && p.isSame(f, other) })
	}
	habits := 0
	for before := -1; len(fresh) != before; {
		others := slices.Concat(slices.DeleteFunc(slices.Clone(p.findings), isOverruled), known, fresh)
		before = len(fresh)
		for i := range fresh {
			f := &fresh[i]
			within := surroundings(f.Span, f.judged, others)
			if within == f.within {
				continue
			}
			gain := fit.Gain(f.Span, within)
			f.within, f.strength = within, fit.Strength(gain)
			if f.alone() > 2*f.strength {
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
	p.findings = append(slices.DeleteFunc(p.findings, isOverruled), fresh...)
	slices.SortStableFunc(p.findings, func(a, b finding) int { return a.Start - b.Start })
}
