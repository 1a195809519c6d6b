package streams

import "math/rand/v2"

// A Source is a kind of stream.
type Source string

// The sources, and what a phase's level means for each.
const (
	// SEA has three features from 0 to 10. The label is 1 where the first two
	// add up to at most the level; the usual levels are 8, 9, 7 and 9.5.
	SEA Source = "sea"
	// STAGGER has a size, a colour and a shape. At level 1 the label is 1 for
	// small red things, at 2 for green or round ones, at 3 for all but small ones.
	STAGGER Source = "stagger"
	// Bernoulli is plain values: 1 with the level as its probability, else 0.
	Bernoulli Source = "bernoulli"
	// Normal is plain values with the level as mean and a standard deviation of 1.
	Normal Source = "normal"
)

// A Feature is one column of a stream.
type Feature struct {
	Name string
	// Values names the values of a nominal feature. It is nil for a number.
	Values []string
}

// A source has either label or value.
type source struct {
	features []Feature
	allows   func(level float64) bool
	levels   string // what allows accepts, in words
	label    func(features []float64, level float64) bool
	value    func(random *rand.Rand, level float64) float64
}

// seaTop is the upper end of a numeric feature.
const seaTop = 10

var sources = map[Source]source{
	SEA: {
		features: []Feature{{Name: "f1"}, {Name: "f2"}, {Name: "f3"}},
		allows:   func(level float64) bool { return 0 < level && level < 2*seaTop },
		levels:   "a threshold between 0 and 20",
		label:    func(f []float64, level float64) bool { return f[0]+f[1] <= level },
	},
	STAGGER: {
		features: []Feature{
			{"size", []string{"small", "medium", "large"}},
			{"colour", []string{"red", "green", "blue"}},
			{"shape", []string{"square", "round", "triangular"}},
		},
		allows: func(level float64) bool { return level == 1 || level == 2 || level == 3 },
		levels: "the number of a concept: 1, 2 or 3",
		label:  stagger,
	},
	Bernoulli: {
		features: []Feature{{Name: "value"}},
		allows:   func(level float64) bool { return within(level, 0, 1) },
		levels:   "a probability from 0 to 1",
		value: func(random *rand.Rand, level float64) float64 {
			if random.Float64() < level {
				return 1
			}
			return 0
		},
	},
	Normal: {
		features: []Feature{{Name: "value"}},
		allows:   func(level float64) bool { return within(level, -1e9, 1e9) },
		levels:   "a mean from -1e9 to 1e9",
		value:    func(random *rand.Rand, level float64) float64 { return level + random.NormFloat64() },
	},
}

func stagger(features []float64, concept float64) bool {
	small, red, green, round := features[0] == 0, features[1] == 0, features[1] == 1, features[2] == 1
	switch concept {
	case 1:
		return small && red
	case 2:
		return green || round
	default:
		return !small
	}
}
