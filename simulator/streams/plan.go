// Package streams generates streams that are not event logs, together with
// their truth: the labelled SEA and STAGGER examples that learners are tested
// on, and the steps and ramps of plain values that stream detectors are.
//
// A [Plan] is a list of phases. A new level is a real drift, a new skew a
// virtual one, and a phase that repeats an earlier one a recurring one.
package streams

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
)

// MaxLength is the length of the longest stream.
const MaxLength = 10_000_000

// A Plan describes a stream.
type Plan struct {
	Name   string `yaml:"name,required" doc:"What the tables call it."`
	Source Source `yaml:"source,required" words:"sea stagger bernoulli normal" doc:"sea: three numbers from 0 to 10, with the label 1 where the first two add up to at most the level. stagger: a size, a colour and a shape, of three values each. bernoulli and normal: plain values, for detectors; normal has a deviation of 1."`
	// Noise is the share of labels that are flipped.
	Noise  float64 `yaml:"noise" most:"0.5" doc:"The share of labels that are flipped, up to 0.5."`
	Phases []Phase `yaml:"phases,required" doc:"Stretches that follow one rule each."`
}

// A Phase is a stretch of a stream that follows one rule.
type Phase struct {
	Length int `yaml:"length" least:"1" doc:"How many items it has. A stream has at most 10000000."`
	// Level picks the rule; each [Source] says how.
	Level float64 `yaml:"level" least:"none" doc:"For sea the threshold, usually 8, 9, 7 and 9.5. For stagger 1 (small and red), 2 (green or round) or 3 (medium or large). Else the mean."`
	// Skew crowds the features towards their low values and leaves the rule
	// alone: each is a uniform draw raised to the power 1+Skew.
	Skew float64 `yaml:"skew" most:"10" doc:"Each feature is a uniform draw to the power 1 + skew, which moves the examples and keeps the rule."`
	// Ramp is how many of the phase's first items lead over from the phase
	// before. Plain values move linearly; labelled examples mix the two phases.
	Ramp int `yaml:"ramp" doc:"How many of its first items lead over from the phase before. Plain values move linearly, and labelled examples mix."`
}

// Validate reports the first setting that [Plan.Generate] would refuse.
func (p Plan) Validate() error {
	if p.Name == "" {
		return errors.New("a stream has no name; give it one")
	}
	if err := p.validate(); err != nil {
		return fmt.Errorf("stream %q: %w", p.Name, err)
	}
	return nil
}

func (p Plan) validate() error {
	source, known := sources[p.Source]
	switch {
	case !known:
		return suggest.Unknown("source", p.Source, slices.Sorted(maps.Keys(sources)))
	case !within(p.Noise, 0, 0.5):
		return errors.New("noise is the share of labels flipped; use 0 to 0.5")
	case p.Noise > 0 && source.label == nil:
		return errors.New("plain values have no labels to flip; remove noise")
	case len(p.Phases) == 0:
		return errors.New("there are no phases; add one, such as {length: 2000, level: 1}")
	case p.Phases[0].Ramp != 0:
		return errors.New("phase 1 has nothing to lead over from; remove its ramp")
	}
	room := MaxLength
	for i, phase := range p.Phases {
		if err := phase.validate(source, room); err != nil {
			return fmt.Errorf("phase %d: %w", i+1, err)
		}
		room -= phase.Length
	}
	return nil
}

func (p Phase) validate(source source, room int) error {
	switch {
	case p.Length < 1 || p.Length > room:
		return fmt.Errorf("length is %d; use at least 1, and at most %d for all phases together", p.Length, MaxLength)
	case !source.allows(p.Level):
		return fmt.Errorf("level is %g; use %s", p.Level, source.levels)
	case !within(p.Skew, 0, 10):
		return fmt.Errorf("skew is %g; use 0 to 10", p.Skew)
	case p.Skew > 0 && source.label == nil:
		return errors.New("plain values have no features to skew; remove skew")
	case p.Ramp < 0 || p.Ramp > p.Length:
		return fmt.Errorf("ramp is %d; use 0 to the length, %d", p.Ramp, p.Length)
	}
	return nil
}

func within(x, least, most float64) bool { return least <= x && x <= most }

func (p Phase) sameRule(other Phase) bool { return p.Level == other.Level && p.Skew == other.Skew }

// truth lists a change wherever a phase differs from the one before.
func (p Plan) truth() drift.Truth {
	var changes []drift.Change
	position := 0
	for i, phase := range p.Phases {
		if i > 0 && !phase.sameRule(p.Phases[i-1]) {
			change := p.changeInto(i)
			change.Position, change.End = position, position+phase.Ramp
			changes = append(changes, change)
		}
		position += phase.Length
	}
	return drift.NewTruth(position, drift.FileOrder, changes)
}

func (p Plan) changeInto(i int) drift.Change {
	before, after := p.Phases[i-1], p.Phases[i]
	labelled := sources[p.Source].label != nil
	change := drift.Change{
		Shape:        drift.Sudden,
		Perspectives: []drift.Perspective{drift.Data},
		Description:  fmt.Sprintf("level %g to %g", before.Level, after.Level),
	}
	switch {
	case before.Level == after.Level:
		change.Description = fmt.Sprintf("virtual drift: skew %g to %g", before.Skew, after.Skew)
	case labelled:
		change.Perspectives = []drift.Perspective{drift.Dependency}
	}
	switch {
	case after.Ramp > 0 && labelled:
		change.Shape = drift.Gradual
	case after.Ramp > 0:
		change.Shape = drift.Incremental
	case slices.ContainsFunc(p.Phases[:i], after.sameRule):
		change.Shape = drift.Recurring
	}
	return change
}
