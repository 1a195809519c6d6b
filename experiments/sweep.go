package experiments

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/simulator"
)

// A variant is one way to run a scenario, with the labels that tell it from the others.
type variant struct {
	simulator.Options
	strength   string
	sweptCases int
	redeals    int
}

// check refuses an entry whose sweeps mean nothing, or are too large for its scenarios.
func (e scenarioEntry) check(scenarios int) error {
	for _, s := range e.Strengths {
		if s.Value <= 0 || strings.TrimSpace(s.Key) == "" {
			return s.Errorf("a strength needs a name and a magnitude above 0, as in strengths: {12: 0.9, 5: 0.35}")
		}
	}
	switch {
	case slices.ContainsFunc(e.Cases, func(n int) bool { return n < 0 || n == 0 && len(e.Cases) > 1 }),
		slices.ContainsFunc(e.Magnitude, func(m float64) bool { return m <= 0 }):
		return e.Errorf("cases and magnitudes must be above 0; for a log without the drift, write twin: true")
	case slices.ContainsFunc(e.Noise, func(n float64) bool { return n < 0 || n > 1 }):
		return e.Errorf("noise is a share of the events; use 0 to 1")
	case len(e.Strengths) > 0 && len(e.Magnitude) > 0:
		return e.Errorf("strengths are magnitudes with names; keep either strengths or magnitude")
	case e.Tolerance != nil && *e.Tolerance < 0:
		return e.Errorf(negativeTolerance)
	}
	for _, values := range []int{len(e.Magnitude) + len(e.Strengths), len(e.Noise), len(e.Cases)} {
		if scenarios *= max(values, 1); scenarios > maxJobs {
			return errTooManyJobs
		}
	}
	return nil
}

// variants returns the ways to run a scenario. One with no drifts has neither
// magnitudes nor a twin, as these would all be the same log.
func (e scenarioEntry) variants(drifts bool) []variant {
	all := []variant{{Options: simulator.Options{Unfiltered: e.Unfiltered}}}
	all = cross(all, e.Noise, func(v *variant, noise float64) { v.Noise = &noise })
	all = cross(all, e.Cases, func(v *variant, cases int) {
		if v.Cases = cases; len(e.Cases) > 1 {
			v.sweptCases = cases
		}
	})
	if !drifts {
		return all
	}
	var twins []variant
	if e.Twin {
		twins = cross(all, []bool{true}, func(v *variant, twin bool) { v.Twin = twin })
	}
	all = cross(all, e.Magnitude, func(v *variant, magnitude float64) { v.Magnitude = magnitude })
	all = cross(all, e.Strengths, func(v *variant, s yamlfile.Entry[float64]) { v.strength, v.Magnitude = s.Key, s.Value })
	return slices.Concat(all, twins)
}

// cross returns each variant with each of the values set, or as it is if there are none.
func cross[T any](variants []variant, values []T, set func(*variant, T)) []variant {
	if len(values) == 0 {
		return variants
	}
	var crossed []variant
	for _, v := range variants {
		for _, value := range values {
			set(&v, value)
			crossed = append(crossed, v)
		}
	}
	return crossed
}
