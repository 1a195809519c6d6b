package emd

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/editdist"
	"github.com/driftbench/driftbench/internal/transport"
)

// A Language is a stochastic language: traces with their probabilities.
type Language []Variant

// A Variant is one trace of a [Language].
type Variant struct {
	Activities []string
	// Bins holds the time bin of each event, or is nil to put them all in bin 0.
	Bins []uint8
	// Weight is the probability, or a count: a language's weights are divided by their sum.
	Weight float64
}

// LanguageOf returns the control-flow variants of a log with their shares of
// the cases, in order of first appearance.
func LanguageOf(log *eventlog.Log) Language {
	ofCase, firstCase := log.Variants()
	language := make(Language, len(firstCase))
	for _, v := range ofCase {
		language[v].Weight++
	}
	for v, c := range firstCase {
		language[v].Weight /= float64(log.Len())
		for _, activity := range log.Trace(c) {
			language[v].Activities = append(language[v].Activities, log.Activities.Name(activity))
		}
	}
	return language
}

// wholeMass is the integer that stands for probability 1.
const wholeMass = 1 << 52

// Between returns the Earth Mover's Distance between two languages: the least
// mean distance over which probability must move to turn one into the other.
// Each needs some weight, and together they may list 8,000 variants.
func Between(ctx context.Context, f, g Language, costs Costs) (float64, error) {
	if err := errors.Join(f.validate(), g.validate(), costs.validate()); err != nil {
		return 0, err
	}
	if len(f)+len(g) > maxVariants {
		return 0, fmt.Errorf("the languages list %d variants; leave out the rarest to get to %d", len(f)+len(g), maxVariants)
	}
	var names eventlog.Names
	traces := append(f.traces(&names), g.traces(&names)...)
	s := newSpace(traces, costs, 1)
	s.table.reset(traces)
	if err := s.table.fill(ctx, s.metric, make([]span, len(traces))); err != nil {
		return 0, err
	}
	var solver transport.Solver
	solver.Reset(s.table.costs, max(len(f), len(g)))
	f.pour(&solver, transport.Left, 0)
	g.pour(&solver, transport.Right, len(f))
	total, err := solver.Solve(ctx)
	return s.distance(total) / wholeMass, err
}

func (l Language) validate() error {
	for _, v := range l {
		if v.Weight < 0 {
			return fmt.Errorf("variant %q has weight %g; use 0 or more", v.Activities, v.Weight)
		}
		if v.Bins != nil && len(v.Bins) != len(v.Activities) {
			return fmt.Errorf("variant %q has %d bins; give one for each activity, or none", v.Activities, len(v.Bins))
		}
	}
	if total := l.weight(); !(total > 0) || math.IsInf(total, 0) {
		return fmt.Errorf("a language's weights add up to %g; they must have a positive, finite sum", total)
	}
	return nil
}

func (l Language) weight() float64 {
	total := 0.0
	for _, v := range l {
		total += v.Weight
	}
	return total
}

func (l Language) traces(names *eventlog.Names) []editdist.Trace {
	traces := make([]editdist.Trace, len(l))
	for i, v := range l {
		traces[i].Bins = v.Bins
		for _, name := range v.Activities {
			traces[i].Activities = append(traces[i].Activities, names.Intern(name))
		}
	}
	return traces
}

// pour puts the language on the points from first on. Rounding the running sum,
// not each weight, makes the masses add up to exactly wholeMass.
func (l Language) pour(solver *transport.Solver, side transport.Side, first int) {
	total, sum, poured := l.weight(), 0.0, int64(0)
	for i, v := range l {
		sum += v.Weight
		mass := int64(sum/total*wholeMass) - poured
		solver.Add(side, int32(first+i), mass)
		poured += mass
	}
}
