package streams_test

import (
	"fmt"
	"log"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/simulator/streams"
)

const length = 20_000

func generate(t *testing.T, source streams.Source, noise float64, phases ...streams.Phase) streams.Stream {
	t.Helper()
	for i := range phases {
		phases[i].Length = length
	}
	s, err := streams.Plan{Name: "test", Source: source, Noise: noise, Phases: phases}.Generate(1)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// means returns the mean label, or plain value, of each of n equal parts.
func means(s streams.Stream, n int) []float64 {
	means := make([]float64, n)
	for i, e := range s.Examples {
		x := float64(e.Label)
		if !s.Labelled {
			x = e.Features[0]
		}
		means[i*n/len(s.Examples)] += x * float64(n) / float64(len(s.Examples))
	}
	return means
}

func TestMeansAgreeWithTheory(t *testing.T) {
	type phase = streams.Phase
	for name, test := range map[string]struct {
		stream streams.Stream
		want   []float64
	}{
		"sea":         {generate(t, streams.SEA, 0, phase{Level: 8}, phase{Level: 9.5}), []float64{0.32, 0.45125}},
		"noisy sea":   {generate(t, streams.SEA, 0.2, phase{Level: 4}), []float64{0.08*0.8 + 0.92*0.2}},
		"skewed sea":  {generate(t, streams.SEA, 0, phase{Level: 8, Skew: 1}), []float64{0.8 * math.Pi / 4}},
		"stagger":     {generate(t, streams.STAGGER, 0, phase{Level: 1}, phase{Level: 2}, phase{Level: 3}), []float64{1.0 / 9, 5.0 / 9, 2.0 / 3}},
		"gradual mix": {generate(t, streams.SEA, 0, phase{Level: 2}, phase{Level: 18, Ramp: length}), []float64{0.02, 0.02, 0.26, 0.74}},
		"step":        {generate(t, streams.Normal, 0, phase{Level: 0}, phase{Level: -3}), []float64{0, -3}},
		"ramp":        {generate(t, streams.Bernoulli, 0, phase{Level: 0.1}, phase{Level: 0.5, Ramp: length / 2}), []float64{0.1, 0.1, 0.3, 0.5}},
	} {
		for i, got := range means(test.stream, len(test.want)) {
			if math.Abs(got-test.want[i]) > 0.02 {
				t.Errorf("%s, part %d: mean %.3f, want %.3f", name, i+1, got, test.want[i])
			}
		}
	}
}

func TestVirtualDriftKeepsTheRule(t *testing.T) {
	s := generate(t, streams.SEA, 0, streams.Phase{Level: 8}, streams.Phase{Level: 8, Skew: 2})
	for _, e := range s.Examples {
		if (e.Features[0]+e.Features[1] <= 8) != (e.Label == 1) {
			t.Fatalf("%v breaks the rule", e)
		}
	}
	if changes := s.Truth.Changes; len(changes) != 1 || changes[0].Perspectives[0] != drift.Data {
		t.Errorf("changes %+v", changes)
	}
}

func TestSeedDecidesTheStream(t *testing.T) {
	plan := streams.Plan{Name: "test", Source: streams.SEA, Phases: []streams.Phase{{Length: 10, Level: 8}}}
	first, _ := plan.Generate(1)
	again, _ := plan.Generate(1)
	other, _ := plan.Generate(2)
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Error("one seed should give one stream, and another seed another")
	}
}

func TestBadPlansAreRefused(t *testing.T) {
	type phases = []streams.Phase
	good := streams.Phase{Length: 10, Level: 1}
	for want, plan := range map[string]streams.Plan{
		`did you mean "stagger"`: {Source: "stager", Phases: phases{good}},
		"no phases":              {Source: streams.SEA},
		"remove noise":           {Source: streams.Normal, Noise: 0.1, Phases: phases{good}},
		"remove skew":            {Source: streams.Normal, Phases: phases{{Length: 10, Skew: 1}}},
		"remove its ramp":        {Source: streams.Normal, Phases: phases{{Length: 10, Ramp: 5}}},
		"phase 2: level is 4":    {Source: streams.STAGGER, Phases: phases{good, {Length: 10, Level: 4}}},
		"phase 2: ramp is 11":    {Source: streams.Normal, Phases: phases{good, {Length: 10, Ramp: 11}}},
		"all phases together":    {Source: streams.Normal, Phases: phases{good, {Length: streams.MaxLength}}},
	} {
		plan.Name = "test"
		if _, err := plan.Generate(1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func ExamplePlan_Generate() {
	plan := streams.Plan{Name: "sea", Source: streams.SEA, Noise: 0.1, Phases: []streams.Phase{
		{Length: 1000, Level: 8},
		{Length: 1000, Level: 9, Ramp: 400},
		{Length: 1000, Level: 9, Skew: 1},
		{Length: 1000, Level: 8},
	}}
	s, err := plan.Generate(1)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range s.Truth.Changes {
		fmt.Println(c.Position, c.End, c.Shape, c.Description)
	}
	// Output:
	// 1000 1400 gradual level 8 to 9
	// 2000 2000 sudden virtual drift: skew 0 to 1
	// 3000 3000 recurring level 9 to 8
}
