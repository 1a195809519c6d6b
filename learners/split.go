package learners

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A split sends examples down one branch for each value of a nominal feature,
// or down two for a number: up to the threshold, and above it.
type split struct {
	feature   int
	numeric   bool
	threshold float64
}

func (s split) branch(features []float64) int {
	if s.numeric {
		return int(oneIf(features[s.feature] > s.threshold))
	}
	return int(features[s.feature])
}

// parts returns the weight of each class in each branch.
func (s split) parts(b *NaiveBayes) [][]float64 {
	parts := make([][]float64, max(2, b.schema.Values[s.feature]))
	for i := range parts {
		parts[i] = make([]float64, len(b.classes))
	}
	for class, weight := range b.classes {
		t := &b.tallies[class][s.feature]
		for value, count := range t.counts {
			parts[value][class] = count
		}
		if s.numeric && weight > 0 {
			below := distuv.Normal{Mu: t.mean, Sigma: t.deviation(weight)}.CDF(s.threshold)
			parts[0][class], parts[1][class] = weight*below, weight*(1-below)
		}
	}
	return parts
}

// gain returns the information that the split gains, in bits.
func (s split) gain(b *NaiveBayes) float64 {
	gain := information(b.classes)
	for _, part := range s.parts(b) {
		gain -= information(part)
	}
	return gain / floats.Sum(b.classes)
}

// information returns the entropy of the classes times their total weight.
func information(classes []float64) (bits float64) {
	total := floats.Sum(classes)
	for _, weight := range classes {
		if weight > 0 {
			bits -= weight * math.Log2(weight/total)
		}
	}
	return bits
}

// candidates returns the splits to try on a feature. For a number, they lie
// around the mean of each class.
func candidates(b *NaiveBayes, feature int) []split {
	if b.schema.Values[feature] != Numeric {
		return []split{{feature: feature}}
	}
	var splits []split
	for class, weight := range b.classes {
		t := &b.tallies[class][feature]
		for z := -2.0; z <= 2 && weight > 0; z += 0.5 {
			splits = append(splits, split{feature, true, t.mean + z*t.deviation(weight)})
		}
	}
	return splits
}

// leastGain is what a split must gain to be more than rounding or noise.
const leastGain = 0.01

// chooseSplit returns the best split of a leaf, if the Hoeffding bound shows
// that no other feature has a better one, or that it hardly matters.
func chooseSplit(b *NaiveBayes, o TreeOptions) (best split, ok bool) {
	var first, second float64
	for feature := range b.schema.Values {
		var top split
		var highest float64
		for _, s := range candidates(b, feature) {
			if gain := s.gain(b); gain > highest {
				top, highest = s, gain
			}
		}
		if highest > first {
			best = top
		}
		first, second = max(first, highest), max(second, min(first, highest))
	}
	bound := math.Log2(float64(len(b.classes))) * math.Sqrt(-math.Log(o.Delta)/(2*floats.Sum(b.classes)))
	return best, first > leastGain && (first-second > bound || bound < o.Tie)
}
