package traces

import (
	"errors"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models/edits"
)

// slack is how far sums of shares may be off by rounding.
const slack = 1e-9

func volume(s edits.Step, strength float64) Edit {
	what := effect(drift.Time, nil, "the time between arrivals: %s", amount(s, strength, ""))
	what.Arrivals = true
	return Edit{Effect: what, Weight: func(_ int, strength float64) float64 { return 1 / towards(1, s.Factor, strength) }}
}

// mix changes the share of the cases that have an activity or, for the name
// ATTRIBUTE=TEXT, that first value. The cases and the volume stay as they are.
func (e *Editor) mix(s edits.Step, strength float64) (Edit, error) {
	has, what, err := e.segment(s.Names[0])
	if err != nil {
		return Edit{}, err
	}
	class := make([]uint8, e.log.Len())
	var t Trace
	for _, slot := range e.Slots {
		if e.Load(&t, slot.Case); has(&t) {
			class[slot.Case] = 1
		}
	}
	old := e.shares(2, func(t *Trace) int { return int(class[t.Case]) })
	if old[0] == 0 || old[1] == 0 {
		return Edit{}, fmt.Errorf("%s of the cases have %s, so there is nothing to mix; name what only some have", percent(old[1]), s.Names[0])
	}
	target, err := withShares(old, map[int]float64{1: *s.Probability}, strength)
	what.Description = fmt.Sprintf("the share of cases with %s: %s", s.Names[0], fromTo(old[1], *s.Probability, strength))
	return Edit{Effect: what, Weight: func(c int, strength float64) float64 {
		return towards(1, target[class[c]]/old[class[c]], strength)
	}}, err
}

// segment returns the test that a name under branches stands for.
func (e *Editor) segment(name string) (has func(*Trace) bool, what edits.Effect, err error) {
	activity, err := codes("activity", &e.log.Activities, name)
	attribute, text, isValue := strings.Cut(name, "=")
	if err == nil || !isValue {
		return func(t *Trace) bool { return t.Has(activity[0]) }, effect(drift.ControlFlow, []string{name}, ""), err
	}
	c, err := e.column(strings.TrimSpace(attribute))
	if err != nil {
		return nil, what, err
	}
	value, err := codes("value", c.texts(), strings.TrimSpace(text))
	what = effect(drift.Data, nil, "")
	what.Attributes = []string{c.Name}
	return func(t *Trace) bool { return t.firstText(c) == int(value[0]) }, what, err
}

// shares returns how the cases that come after the earlier drifts divide among
// some classes. Those of class -1 do not count.
func (e *Editor) shares(classes int, classOf func(*Trace) int) []float64 {
	shares, total := make([]float64, classes), 0.0
	var t Trace
	for _, slot := range e.Slots {
		e.Load(&t, slot.Case)
		weight := e.Earlier(&t) / float64(slot.Weeks)
		if class := classOf(&t); class >= 0 {
			shares[class] += weight
			total += weight
		}
	}
	for i := range shares {
		shares[i] /= max(total, slack)
	}
	return shares
}

// withShares returns the shares in which some classes have the given ones, and
// the others divide the rest as before. It fails if they cannot be reached, or
// if the strength overshoots them too far.
func withShares(old []float64, given map[int]float64, strength float64) ([]float64, error) {
	target, rest, others := make([]float64, len(old)), 1.0, 0.0
	for i := range old {
		if share, ok := given[i]; ok {
			rest -= share
		} else {
			others += old[i]
		}
	}
	if rest < -slack || rest > slack && others == 0 {
		return nil, fmt.Errorf("the shares add up to %s; make them 100%%, or less if the log has other values", percent(1-rest))
	}
	for i := range old {
		share, ok := given[i]
		if !ok && others > 0 {
			share = max(rest, 0) * old[i] / others
		}
		if target[i] = share; towards(old[i], share, strength) < -slack {
			return nil, errors.New("at this magnitude a share would be under 0%; use a smaller one")
		}
	}
	return target, nil
}

func fromTo(old, target, strength float64) string {
	return percent(old) + " → " + percent(towards(old, target, strength))
}
