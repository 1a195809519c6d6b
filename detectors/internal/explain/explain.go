// Package explain is the last step of the statistical core. It joins the findings
// of all perspectives for display, and words them. It knows nothing of how they
// were found.
package explain

import (
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// Join returns the findings in groups that each tell of one change. A finding joins
// the first group whose leader it may be the same as, so the surest should come first.
func Join[F any](findings []F, same func(finding, leader F) bool) (groups [][]F) {
	for _, f := range findings {
		if i := slices.IndexFunc(groups, func(group []F) bool { return same(f, group[0]) }); i >= 0 {
			groups[i] = append(groups[i], f)
		} else {
			groups = append(groups, []F{f})
		}
	}
	return groups
}

// A Witness is something that differs across a change.
type Witness struct {
	Perspective drift.Perspective
	Subject     drift.Subject
	// Strength is its evidence, as a multiple of its threshold.
	Strength float64
	// Figures is called only for a witness that is told of.
	Figures func() Figures
}

// Figures are what was tested of a witness, before and after.
type Figures struct {
	Name          string
	Before, After float64
	Unit          Unit
}

// repeats reports whether the figures are nearly those of a cause, as those of steps
// that go together are. What is new or gone is always worth naming.
func (f Figures) repeats(c drift.Cause) bool {
	return f.Before*f.After != 0 && 5*(math.Abs(f.Before-c.Before)+math.Abs(f.After-c.After)) < math.Abs(f.After-f.Before)
}

// mostCauses is how many a detection lists.
const mostCauses = 5

// Tell gives a detection the perspective and the causes of some witnesses, of which
// those that matter most come first. A cause must name something new from its
// perspective, and its figures must differ.
func Tell(d *drift.Detection, witnesses []Witness) {
	told := map[mention]bool{}
	for _, w := range eachPerspectiveFirst(witnesses) {
		if len(d.Causes) == mostCauses {
			break
		} else if len(d.Causes) > 0 && w.Strength < tuning.LesserCause {
			continue
		}
		mentions := w.mentions()
		if !slices.ContainsFunc(mentions, func(m mention) bool { return !told[m] }) {
			continue
		}
		f := w.Figures()
		before, after := f.Unit(f.Before, f.After)
		isSlight := d.Causes != nil && math.Abs(f.After-f.Before) < tuning.RarestTrait*math.Abs(f.Before)
		if before == after || isSlight || f.Before != f.Before || f.After != f.After || slices.ContainsFunc(d.Causes, f.repeats) {
			continue
		}
		for _, m := range mentions {
			told[m] = true
		}
		if d.Causes == nil {
			d.Perspective = w.Perspective
		}
		d.Causes = append(d.Causes, drift.Cause{Text: fmt.Sprintf("%s: %s → %s", f.Name, before, after), Before: f.Before, After: f.After, Perspective: w.Perspective, Subject: w.Subject})
	}
}

// eachPerspectiveFirst brings forward the best sure witness of each of the first
// perspectives, so that many of one do not crowd out another.
func eachPerspectiveFirst(witnesses []Witness) []Witness {
	var leaders, rest []Witness
	for _, w := range witnesses {
		if w.Strength >= 1 && 2*len(leaders) < mostCauses && !slices.ContainsFunc(leaders, func(l Witness) bool { return l.Perspective == w.Perspective }) {
			leaders = append(leaders, w)
		} else {
			rest = append(rest, w)
		}
	}
	return append(leaders, rest...)
}

// A mention is an activity or attribute that a cause has spoken of, from one perspective.
type mention struct {
	perspective drift.Perspective
	name        string
}

func (w Witness) mentions() (all []mention) {
	names := slices.Concat(w.Subject.Activities, w.Subject.Attributes)
	switch {
	case w.Subject.Arrivals:
		names = []string{"\x00arrivals"}
	case len(names) == 0:
		names = []string{""}
	case w.Perspective == drift.Dependency: // many conditions pick out much the same cases
		names = names[:1]
	}
	for _, name := range names {
		all = append(all, mention{w.Perspective, name})
	}
	return all
}
