package emd

import (
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/internal/editdist"
	"github.com/driftbench/driftbench/internal/transport"
)

// Costs are the prices of edits to a trace. The paper's are 1 and 1. Each may be
// from 0.001 to 1000, with up to three decimals.
//
// Time adds to them: pairing two events costs the difference of their bins, and
// inserting or deleting one costs its bin. The distance of two traces is the
// least cost of turning one into the other, divided by the longer one's length.
type Costs struct {
	Rename float64 // to give an event another activity
	Indel  float64 // to insert or delete an event
}

const (
	costSteps           = 1000 // in a cost of 1
	leastCost, mostCost = 1.0 / costSteps, 1000
)

func (c Costs) validate() error {
	for _, cost := range []float64{c.Rename, c.Indel} {
		if steps := cost * costSteps; !(cost >= leastCost && cost <= mostCost) || math.Abs(steps-math.Round(steps)) > 1e-6 {
			return fmt.Errorf("an edit cannot cost %g; use %g to %d, with at most three decimals", cost, leastCost, mostCost)
		}
	}
	return nil
}

// A metric turns the distances between some traces into the solver's integers.
//
// Where the traces' lengths have a small enough common multiple, nothing is
// lost. Otherwise each distance is rounded, by at most 3.5e-10 of the largest
// that the costs allow, and no optimum can move by more than that.
type metric struct {
	edits editdist.Costs // in the largest unit that keeps them whole
	scale float64        // the solver's cost for one such unit in a trace of one event
	one   float64        // the solver's cost for a distance of 1
}

// newMetric returns the metric whose distances are those of c over divisor.
func newMetric(traces []editdist.Trace, c Costs, divisor float64) metric {
	topBin, multiple := 0, int64(1)
	for _, t := range traces {
		if len(t.Bins) > 0 {
			topBin = max(topBin, int(slices.Max(t.Bins)))
		}
		if length := int64(t.Len()); length > 0 && multiple <= transport.MaxCost {
			multiple *= length / gcd(multiple, length)
		}
	}
	rename, indel, bin := int(math.Round(c.Rename*costSteps)), int(math.Round(c.Indel*costSteps)), min(topBin, 1)*costSteps
	unit := gcd(gcd(rename, indel), bin)
	m := metric{edits: editdist.Costs{Rename: rename / unit, Indel: indel / unit, Bin: bin / unit}}
	dearest := max(m.edits.Rename, m.edits.Indel) + m.edits.Bin*topBin
	m.scale = min(float64(multiple), transport.MaxCost/float64(dearest))
	m.one = m.scale * divisor * costSteps / float64(unit)
	return m
}

func gcd[T int | int64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// rate returns the solver's cost for each unit of editing, where t is the longer trace.
func (m metric) rate(t editdist.Trace) float64 { return m.scale / float64(max(t.Len(), 1)) }

// distance converts one of the solver's costs back.
func (m metric) distance(cost float64) float64 { return cost / m.one }
