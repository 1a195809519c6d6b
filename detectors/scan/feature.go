package scan

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A family is a kind of feature. The false-alarm level is split among the
// families by share, and evenly within each, so that the one arrival feature
// faces a lower bar than each of a thousand pairs.
type family struct {
	perspective drift.Perspective
	share       float64
	// queued is set where neighbouring cases are expected to be dependent.
	queued bool
	// swayed is set where the length of a queue may decide the value.
	swayed bool
}

var (
	arrivalFamily    = &family{perspective: drift.Time, share: 0.2}
	serviceFamily    = &family{perspective: drift.Time, share: 0.15}
	delayFamily      = &family{perspective: drift.Time, share: 0.05, queued: true, swayed: true}
	occurrenceFamily = &family{perspective: drift.ControlFlow, share: 0.2, swayed: true}
	successionFamily = &family{perspective: drift.ControlFlow, share: 0.15, swayed: true}
	resourceFamily   = &family{perspective: drift.Resource, share: 0.1, swayed: true}
	dataFamily       = &family{perspective: drift.Data, share: 0.05}
	pairFamily       = &family{perspective: drift.Dependency, share: 0.1, swayed: true}
)

// noAnchor marks a feature of a whole case, which no single event dates.
const noAnchor = -1

// A feature is something that can be observed of a case: either a share (did
// it happen?) or a measure (how much?). Cases count from the start of a view.
type feature struct {
	family *family
	// name and condition word the feature: "Call" and "Check is slow".
	name, condition string
	subject         drift.Subject
	// anchor is the activity whose event dates an observation.
	anchor int32
	// bar is the gain that a change must reach if cases are independent.
	bar float64

	// A share is observed in the cases among, and is 1 in those that are also hits.
	among, hits bitset
	// plain is, for a pair, the same outcome without the condition.
	plain *feature

	*measure
}

// A measure has one value for each of some cases.
type measure struct {
	cases  []int32
	values []float32
	unit   unit
	// compressed values are tested by their fourth root: like a logarithm it
	// tames the tail of a delay, and unlike one it takes zero.
	compressed bool
	// Values are tested within these fences, so that an outlier is no change.
	low, high float32
}

func (m *measure) add(c int, value float64) {
	if !math.IsNaN(value) && !math.IsInf(float64(float32(value)), 0) {
		m.cases, m.values = append(m.cases, int32(c)), append(m.values, float32(value))
	}
}

// between returns the range of observations that belong to cases [from, to).
func (m *measure) between(from, to int) (first, end int) {
	first, _ = slices.BinarySearch(m.cases, int32(from))
	end, _ = slices.BinarySearch(m.cases, int32(to))
	return first, end
}

func (m *measure) scaled(value float32) float32 {
	if m.compressed {
		return float32(math.Sqrt(math.Sqrt(float64(max(value, 0)))))
	}
	return value
}

// score returns observation i as it is tested: from 0 to 1 between the fences.
func (m *measure) score(i int) float64 {
	x := m.scaled(m.values[i])
	switch {
	case x <= m.low:
		return 0
	case x >= m.high:
		return 1
	}
	return float64(x-m.low) / float64(m.high-m.low)
}

// sample returns up to 512 of the scaled values of the first cases, sorted.
func (m *measure) sample(cases int) []float32 {
	_, end := m.between(0, cases)
	sample := make([]float32, min(end, 512))
	for i := range sample {
		sample[i] = m.scaled(m.values[i*end/len(sample)])
	}
	slices.Sort(sample)
	return sample
}

// fence sets Tukey's far fences from the first cases. If the middle half of the
// values are equal, all that is tested is which side of them a value lies on.
func (m *measure) fence(cases int) {
	sample := m.sample(cases)
	q1, q3 := sample[len(sample)/4], sample[len(sample)*3/4]
	reach := max(3*(q3-q1), 1e-4*max(q3, -q1), 1e-9)
	m.low, m.high = q1-reach, q3+reach
}

// mean returns the plain mean of the feature over cases [from, to), or NaN.
func (f *feature) mean(from, to int) float64 {
	if f.measure == nil {
		all, hits := f.among.count(f.hits, from, to)
		return float64(hits) / float64(all)
	}
	first, end := f.between(from, to)
	sum := 0.0
	for _, value := range f.values[first:end] {
		sum += float64(value)
	}
	return sum / float64(end-first)
}

// isStaffing reports whether f says who works, rather than how fast.
func (f *feature) isStaffing() bool { return f.family == resourceFamily && f.measure == nil }
