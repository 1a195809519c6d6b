package scan

import (
	"math"
	"slices"
)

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

// sample returns up to 512 of the scaled values of cases [from, to), sorted.
func (m *measure) sample(from, to int) []float32 {
	first, end := m.between(from, to)
	sample := make([]float32, min(end-first, 512))
	for i := range sample {
		sample[i] = m.scaled(m.values[first+i*(end-first)/len(sample)])
	}
	slices.Sort(sample)
	return sample
}

// fence sets Tukey's far fences from cases [from, to). If the middle half of the
// values are equal, all that is tested is which side of them a value lies on.
func (m *measure) fence(from, to int) {
	sample := m.sample(from, to)
	if len(sample) == 0 {
		return
	}
	q1, q3 := sample[len(sample)/4], sample[len(sample)*3/4]
	reach := max(3*(q3-q1), 1e-4*max(q3, -q1), 1e-9)
	m.low, m.high = q1-reach, q3+reach
}

// A perCase averages values within a case, and makes a measure of the averages.
type perCase struct {
	measure
	open       int // the case being summed
	sum, count float64
}

func (p *perCase) add(c int, value float64) {
	if c != p.open {
		p.close()
		p.open = c
	}
	if !math.IsNaN(value) {
		p.sum, p.count = p.sum+value, p.count+1
	}
}

// close ends the open case, and returns the measure so far.
func (p *perCase) close() *measure {
	if p.count > 0 {
		p.measure.add(p.open, p.sum/p.count)
	}
	p.sum, p.count = 0, 0
	return &p.measure
}
