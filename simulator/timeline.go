package simulator

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

const (
	// rampSteps is how many versions a ramp passes through.
	rampSteps = 32
	// mixingRate leaves e^-5, under 1%, of an exponential mixing for its end.
	mixingRate   = 5
	mostSwitches = 10_000
)

// A timeline is a drift laid out for one run. Its places are case numbers, or
// times if it is placed by date.
type timeline struct {
	*Drift
	key    key
	byDate bool
	// strength and share are what the magnitude comes to: how far the edits go,
	// and for which part of the cases.
	strength, share float64

	begin, end int64
	// steps are the places at which the drift moves to its next stage.
	steps []int64
	// before and after are the versions on both sides of the whole drift.
	before, after *version
}

// A moment is a point of the run in both units that drifts are placed by: the
// number of the latest case to arrive, and the time.
type moment struct{ number, time int64 }

func (m moment) place(byDate bool) int64 {
	if byDate {
		return m.time
	}
	return m.number
}

// A stage is how far a drift has come for one case: how many of its edits are
// made, and how strongly. In the zero stage it has no effect.
type stage struct {
	edits    int
	strength float64
}

// newTimeline lays out a drift, with its case numbers multiplied by scale.
// The number of the drift names its random streams.
func newTimeline(d *Drift, number, cases int, scale float64, seed key) (*timeline, error) {
	scaled := func(n int) int64 { return int64(math.Round(float64(n) * scale)) }
	place := func(p Place) int64 {
		if p.isDate() {
			return p.Date.UnixMilli()
		}
		return max(scaled(p.Case), 1)
	}
	length := func(l Length) int64 { return max(scaled(l.Cases), l.Time.Milliseconds(), 1) }

	t := &timeline{Drift: d, key: driftKey.with(key(number)), byDate: d.At.isDate(), begin: place(d.At)}
	t.strength, t.share = cmp.Or(d.Magnitude, 1), 1
	if !d.hasStrength() {
		t.strength, t.share = max(t.strength, 1), min(t.strength, 1)
	}
	if d.Latest.isSet() {
		u := seed.with(placementKey).with(key(number)).uniform()
		t.begin += int64(u * float64(place(d.Latest)-t.begin+1))
	}
	t.end = t.begin
	if d.Over.isSet() {
		t.end += length(d.Over)
	} else if d.Shape == drift.Recurring {
		t.end = int64(cases)
	}

	t.steps = []int64{t.begin}
	switch d.Shape {
	case drift.Incremental:
		steps := int64(len(d.Edits))
		if steps == 1 {
			steps = rampSteps
		}
		for i := int64(1); i < steps; i++ {
			t.steps = append(t.steps, t.begin+(t.end-t.begin)*i/(steps-1))
		}
	case drift.Recurring:
		every := length(d.Every)
		if (t.end-t.begin)/every > mostSwitches {
			return nil, fmt.Errorf("the drift recurs more than %d times; raise every", mostSwitches)
		}
		for at := t.begin + every; at < t.end; at += every {
			t.steps = append(t.steps, at)
		}
	}
	return t, nil
}

// passed returns how many steps lie at or before a place.
func (t *timeline) passed(place int64) int {
	n, _ := slices.BinarySearch(t.steps, place+1)
	return n
}

// stageAt returns the stage at a place, for the case whose streams c names.
// A case has one draw for each drift, so once it has changed it stays so.
func (t *timeline) stageAt(place int64, c key) stage {
	if place < t.begin {
		return stage{}
	}
	s, share := t.whole(), t.share
	switch passed := t.passed(place); {
	case t.Shape == drift.Gradual:
		share *= t.mixed(place)
	case t.Shape == drift.Recurring && passed%2 == 0:
		return stage{}
	case t.Shape == drift.Incremental && s.edits > 1:
		s.edits = passed
	case t.Shape == drift.Incremental:
		s.strength *= float64(passed) / rampSteps
	}
	if share < 1 && c.with(t.key).uniform() >= share {
		return stage{}
	}
	return s
}

func (t *timeline) whole() stage { return stage{len(t.Edits), t.strength} }

// last returns the place from which the drift stays as it is.
func (t *timeline) last() int64 {
	if t.Shape == drift.Recurring {
		return t.steps[len(t.steps)-1]
	}
	return t.end
}

// endsOff reports whether the drift's last step undoes it.
func (t *timeline) endsOff() bool { return t.Shape == drift.Recurring && len(t.steps)%2 == 0 }

// spells returns how many times the drift is switched on.
func (t *timeline) spells() int { return t.spellAt(t.last()) + 1 }

// spellAt counts from 0 which of them is the latest at a place.
func (t *timeline) spellAt(place int64) int {
	if t.Shape != drift.Recurring {
		return 0
	}
	return (t.passed(place) - 1) / 2
}

// mixed returns the share of cases that a gradual drift has reached at a place.
func (t *timeline) mixed(place int64) float64 {
	if place >= t.end {
		return 1
	}
	done := (float64(place-t.begin) + 0.5) / float64(t.end-t.begin)
	if t.Exponential {
		return math.Expm1(-mixingRate*done) / math.Expm1(-mixingRate)
	}
	return done
}

// stepsBetween reports whether the drift steps or ends between two moments.
func (t *timeline) stepsBetween(earlier, later moment) bool {
	from, to := earlier.place(t.byDate), later.place(t.byDate)
	return t.passed(from) != t.passed(to) || from < t.end && t.end <= to
}

// mixesAt reports whether ever more cases are changing at a moment.
func (t *timeline) mixesAt(now moment) bool {
	place := now.place(t.byDate)
	return t.Shape == drift.Gradual && t.begin <= place && place < t.end
}

// changes returns the entries of the truth, with places for their positions.
func (t *timeline) changes() []plannedChange {
	if t.Habit {
		return nil
	}
	effect := t.after.effect
	on := drift.Change{
		Shape: t.Shape, Magnitude: t.Magnitude, Subject: effect.Subject, Kinds: effect.Kinds,
		Description: cmp.Or(t.Description, effect.Description), Perspectives: effect.Perspectives,
	}
	if len(t.Perspectives) > 0 {
		on.Perspectives = slices.Clone(t.Perspectives)
	}
	if t.Shape != drift.Recurring {
		return []plannedChange{{on, newMark(t.begin, t.Running), newMark(t.end, t.Running)}}
	}
	off := on
	off.Description = "undone: " + on.Description
	var changes []plannedChange
	for i, at := range t.steps {
		mark := newMark(at, t.Running)
		changes = append(changes, plannedChange{[]drift.Change{on, off}[i%2], mark, mark})
	}
	return changes
}
