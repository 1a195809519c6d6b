package streams

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A Stream is what a plan generates.
type Stream struct {
	Features []Feature
	// Labelled is true if the examples have the labels 0 and 1, and false for
	// plain values, each of which is the one feature of an example.
	Labelled bool
	Examples []drift.Example
	Truth    drift.Truth
}

// Generate draws the stream. The same name, settings and seed give the same one.
func (p Plan) Generate(seed uint64) (Stream, error) {
	if err := p.Validate(); err != nil {
		return Stream{}, err
	}
	source := sources[p.Source]
	s := Stream{Features: slices.Clone(source.features), Labelled: source.label != nil, Truth: p.truth()}
	name := fnv.New64a()
	name.Write([]byte(p.Name))
	g := generator{source, p.Noise, rand.New(rand.NewPCG(seed, name.Sum64()))}

	width := len(s.Features)
	cells := make([]float64, s.Truth.Cases*width)
	s.Examples = make([]drift.Example, 0, s.Truth.Cases)
	for i, phase := range p.Phases {
		for step := range phase.Length {
			progress := min(1, float64(step+1)/float64(phase.Ramp+1))
			s.Examples = append(s.Examples, g.draw(cells[:width:width], p.Phases[max(i-1, 0)], phase, progress))
			cells = cells[width:]
		}
	}
	return s, nil
}

type generator struct {
	source
	noise  float64
	random *rand.Rand
}

// draw fills in an example that lies progress of the way from one phase to the next.
func (g generator) draw(features []float64, from, to Phase, progress float64) drift.Example {
	example := drift.Example{Features: features}
	if g.label == nil {
		features[0] = g.value(g.random, to.Level+(1-progress)*(from.Level-to.Level))
		return example
	}
	phase := from
	if g.random.Float64() < progress {
		phase = to
	}
	for i, feature := range g.features {
		u := math.Pow(g.random.Float64(), 1+phase.Skew)
		if feature.Values == nil {
			features[i] = u * seaTop
		} else {
			features[i] = math.Floor(u * float64(len(feature.Values)))
		}
	}
	if flip := g.random.Float64() < g.noise; g.label(features, phase.Level) != flip {
		example.Label = 1
	}
	return example
}
