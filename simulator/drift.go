package simulator

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
)

// mostMagnitude keeps extrapolated parameters finite.
const mostMagnitude = 1000

// A Drift says what changes, when and how. Drifts may overlap. If some are
// placed by case and some by date, they are listed in the order in which they begin.
type Drift struct {
	// Model, unless it is nil, replaces the model as earlier drifts left it.
	Model *models.Model
	// Edits are made together. An incremental drift with several makes them one
	// by one, at even intervals; with one, it raises that edit's strength.
	Edits []edits.Edit
	// Shape is sudden if it is empty.
	Shape drift.Shape

	// At is where the drift begins. If Latest is set, it begins at a place
	// from At to Latest that the seed picks.
	At, Latest Place
	// Over is how long a gradual or incremental drift takes, and for how long
	// a recurring one goes on.
	Over Length
	// Every is how long a recurring drift stays on, and then off.
	Every Length
	// Exponential makes the new behaviour of a gradual drift spread quickly at
	// first and then level off, where it would else spread at a steady rate.
	Exponential bool
	// Running applies the drift to cases that have already begun.
	Running bool
	// Magnitude is the strength of the edits. If one of them has none, as a swap
	// has not, it is the share of cases that change. 0 means the scenario's.
	Magnitude float64
	// If one of these is set, the seed picks Over, Every or Magnitude from its own value up to it.
	OverUpTo, EveryUpTo Length
	MagnitudeUpTo       float64

	// Description and Perspectives replace those that the edits give the truth.
	Description  string
	Perspectives []drift.Perspective
	// Habit keeps the drift out of the truth: it is the normal state, as steady wear is.
	Habit bool

	pos yamlfile.Pos
}

// A Place is the arrival of the case that has Case cases before it, or a Date.
type Place struct {
	Case int
	Date time.Time
}

// A Length is a number of cases, or a span of time.
type Length struct {
	Cases int
	Time  time.Duration
}

func (p Place) isDate() bool { return !p.Date.IsZero() }

func (p Place) isSet() bool { return p.Case != 0 || p.isDate() }

func (l Length) isSet() bool { return l != Length{} }

var (
	shapes       = []drift.Shape{drift.Sudden, drift.Gradual, drift.Incremental, drift.Recurring}
	perspectives = []drift.Perspective{drift.ControlFlow, drift.Time, drift.Resource, drift.Data, drift.Dependency}
)

func oneOf[T ~string](kind string, name T, valid []T) error {
	if slices.Contains(valid, name) {
		return nil
	}
	return suggest.Unknown(kind, name, valid)
}

func checkMagnitude(m float64) error {
	if !(m >= 0 && m <= mostMagnitude) {
		return fmt.Errorf("magnitude is %g; use a number above 0, up to %d", m, mostMagnitude)
	}
	return nil
}

// hasStrength reports whether all of the drift can be made weaker or stronger.
func (d *Drift) hasStrength() bool {
	return d.Model == nil && !slices.ContainsFunc(d.Edits, func(e edits.Edit) bool { return !e.HasStrength() })
}

// validate checks a drift in a scenario that was written for so many cases.
func (d *Drift) validate(cases int) error {
	if d.Model == nil && len(d.Edits) == 0 {
		return errors.New("the drift changes nothing; add change or model")
	}
	if err := checkMagnitude(d.Magnitude); err != nil {
		return err
	}
	for _, p := range d.Perspectives {
		if err := oneOf("perspective", p, perspectives); err != nil {
			return err
		}
	}
	if err := d.validateShape(); err != nil {
		return err
	}
	return d.validatePlace(cases)
}

func (d *Drift) validateShape() error {
	slow, recurs := d.Shape == drift.Gradual || d.Shape == drift.Incremental, d.Shape == drift.Recurring
	switch {
	case !slices.Contains(shapes, d.Shape):
		return oneOf("shape", d.Shape, shapes)
	case d.Every.isSet() != recurs:
		return errors.New("shape: recurring and every go together; write both, such as every: 1000")
	case slow && !d.Over.isSet():
		return fmt.Errorf("a drift that is %s needs a length; add one, such as over: 500", d.Shape)
	case d.Shape == drift.Sudden && d.Over.isSet():
		return errors.New("a sudden drift has no length; add shape: gradual or shape: incremental")
	case recurs && d.At.isDate() && !d.Over.isSet():
		return errors.New("a drift that recurs by date needs an end; add one, such as over: 90d")
	case d.Shape == drift.Incremental && len(d.Edits) < 2 && !d.hasStrength():
		return errors.New("this change cannot ramp; list several edits, or use shape: gradual")
	case d.Exponential && d.Shape != drift.Gradual:
		return errors.New("mixing applies only to a gradual drift; add shape: gradual")
	}
	return nil
}

func (d *Drift) validatePlace(cases int) error {
	if !d.At.isSet() {
		return errors.New("the drift has no place; add a case from 1, a date or random, such as at: 2000")
	}
	byDate := d.At.isDate()
	if d.Latest.isSet() && d.Latest.isDate() != byDate {
		return errors.New("the range of the random place has a date and a case; give two of one kind")
	}
	for _, l := range []Length{d.Over, d.Every} {
		switch {
		case byDate && l.Cases != 0:
			return errors.New("the drift is placed by date; give its lengths in time, such as 30d")
		case !byDate && l.Time != 0:
			return errors.New("the drift is placed by case; give its lengths in cases, such as 500")
		case l.Cases < 0 || l.Cases > mostCases || l.Time < 0:
			return errors.New("a length is out of range; use a positive one within the log")
		}
	}
	switch last := max(d.At.Case, d.Latest.Case); {
	case d.Latest.isSet() && (d.Latest.Case < d.At.Case || d.Latest.Date.Before(d.At.Date)):
		return errors.New("the range of the random place ends before it begins; put the earlier end first")
	case d.At.Case < 0 || last >= cases:
		return fmt.Errorf("the drift is outside the log of %d cases; place it from 1 to %d, or raise cases", cases, cases-1)
	}
	return nil
}
