package scan

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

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
		p.lookAlong(f)
	}
}

func (p *perspective) lookAlong(f finding) {
	within := surroundings(f.Span, f.judged, p.findings)
	// What seems to wander may only be switching back and forth, so rough witnesses do.
	witnesses := p.roughWitnesses(f, within, func(w *probe) bool {
		isMissing := w.judged.Start > f.judged.Start || w.judged.End < f.judged.End-tuning.Blip // and would seem changed there
		hasOtherHabits := w.Family.Spells != f.Family.Spells || w.Family.Queues == features.IsQueue
		return f.isForeign(w) || isMissing || hasOtherHabits || w.scale != nil && f.strength > tuning.SureChange
	})
	all := *f.subject
	for i, w := range witnesses { // the projection gets a pattern of its own
		witnesses[i].probe, all.test.Smear = &probe{subject: w.subject, score: w.score}, max(all.test.Smear, w.test.Smear)
	}
	projection := project(witnesses, f.grid(1), f.Span, within)
	if projection == nil {
		return
	}
	test := all.test
	test.Level, test.MaySlope = p.alpha*tuning.SecondLook, false
	test.Brief = func(r segment.Span) bool { return r.Length() < tuning.Blip || f.test.Brief != nil && f.test.Brief(r) }
	fit, pattern := p.fitBesideCalendar(test, projection, 0)
	if switches, ok := test.Switches(pattern.Remove(projection), f.Span, within); ok && len(switches.Changes()) > len(fit.Changes())+3 { // one more episode may be chance
		fit = switches
	}
	together := *f.probe
	together.subject = &all
	p.accept(&together, &fit, true)
}
