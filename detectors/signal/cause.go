package signal

import (
	"fmt"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/drift"
)

// label names the signal's curve.
func (s Signal) label() string {
	if s.Kind.isTime() {
		return s.String() + " (s)"
	}
	return s.String()
}

// cause gives the signal's mean on each side of a change, neither of them empty.
func (s Signal) cause(before, after []float64) drift.Cause {
	c := drift.Cause{Before: stat.Mean(before, nil), After: stat.Mean(after, nil)}
	c.Text = fmt.Sprintf("Mean %s: %s → %s", s, s.format(c.Before), s.format(c.After))
	c.Arrivals = s.Kind == InterArrival
	if s.Activity != "" {
		c.Activities = []string{s.Activity}
	}
	if s.Attribute != "" {
		c.Attributes = []string{s.Attribute}
	}
	return c
}

func (s Signal) format(x float64) string {
	switch {
	case s.Kind == Presence || s.Kind == PredictionError:
		return fmt.Sprintf("%.0f%%", 100*x)
	case s.Kind.isTime() && x >= 60:
		return (time.Duration(x) * time.Second).String()
	case s.Kind.isTime():
		return fmt.Sprintf("%.3gs", x)
	}
	return fmt.Sprintf("%.4g", x)
}
