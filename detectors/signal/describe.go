package signal

import (
	"fmt"
	"math"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
)

// String names the signal in words.
func (s Signal) String() string {
	name := map[Kind]string{
		CycleTime: "cycle time", InterArrival: "time between arrivals", Service: "service time",
		Waiting: "waiting time", Sojourn: "sojourn time", Presence: "presence", Length: "trace length",
		Attribute: s.Attribute, PredictionError: "next-activity error",
	}[s.Kind]
	if s.Activity != "" {
		name += " of " + s.Activity
	}
	return name
}

func (k Kind) perspective() drift.Perspective {
	switch {
	case k.isTime():
		return drift.Time
	case k == Attribute:
		return drift.Data
	}
	return drift.ControlFlow
}

// mostPoints is the length of the longest curve.
const mostPoints = 300

// A curve is the means of a signal's values in blocks, which grow with their number.
type curve struct {
	blocks []block
	size   int
}

type block struct {
	first, last int // case
	mean
	// share is how near the detector was to an alarm as the block began.
	share float64
}

func (c *curve) add(index int, x float64, watching stream.Detector) {
	if n := len(c.blocks); n == mostPoints && int(c.blocks[n-1].n) >= c.size {
		for i := range n / 2 {
			a, b := c.blocks[2*i], c.blocks[2*i+1]
			c.blocks[i] = block{a.first, b.last, mean{a.sum + b.sum, a.n + b.n}, max(a.share, b.share)}
		}
		c.blocks, c.size = c.blocks[:n/2], 2*max(c.size, 1)
	}
	if n := len(c.blocks); n == 0 || int(c.blocks[n-1].n) >= c.size {
		c.blocks = append(c.blocks, block{first: index})
		if gauge, ok := watching.(stream.Gauge); ok {
			c.blocks[n].share = gauge.Share()
		}
	}
	last := &c.blocks[len(c.blocks)-1]
	last.last = index
	last.add(x)
}

func (c *curve) of(s Signal) detectors.Curve {
	shown := detectors.Curve{Name: s.String()}
	if s.Kind.isTime() {
		shown.Name += " (s)"
	}
	for _, b := range c.blocks {
		shown.Positions, shown.Values = append(shown.Positions, (b.first+b.last)/2), append(shown.Values, b.value())
	}
	return shown
}

func (c *curve) nearMisses() (tests []drift.NearMiss) {
	for _, b := range c.blocks {
		tests = append(tests, drift.NearMiss{Position: b.first, Share: b.share})
	}
	return tests
}

// cause gives the signal's mean on each side of a change, neither of them empty.
func (s Signal) cause(before, after []float64) drift.Cause {
	c := drift.Cause{Before: stat.Mean(before, nil), After: stat.Mean(after, nil)}
	c.Text = fmt.Sprintf("Mean %s: %s → %s", s, s.format(c.Before, c.After), s.format(c.After, c.Before))
	c.Arrivals = s.Kind == InterArrival
	if s.Activity != "" {
		c.Activities = []string{s.Activity}
	}
	if s.Attribute != "" {
		c.Attributes = []string{s.Attribute}
	}
	return c
}

// format writes x, with enough digits to tell it from the other mean.
func (s Signal) format(x, other float64) string {
	switch {
	case s.Kind == Presence || s.Kind == PredictionError:
		return fmt.Sprintf("%.0f%%", 100*x)
	case s.Kind.isTime() && x >= 60:
		return (time.Duration(x) * time.Second).String()
	case s.Kind.isTime():
		return fmt.Sprintf("%.3gs", x)
	}
	digits := 4
	for digits < 15 && math.Abs(x-other) < math.Abs(x)*math.Pow10(2-digits) && x != other {
		digits++
	}
	return fmt.Sprintf("%.*g", digits, x)
}
