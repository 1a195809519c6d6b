package stream

import (
	"errors"
	"math"
)

// A Detector watches a stream for changes. It is not safe for concurrent use.
type Detector interface {
	// Add takes the next value and reports whether it raises an alarm. After an
	// alarm the detector goes on to look for the next change. A value that it
	// refuses leaves it as it was, and is not counted.
	Add(x float64) (alarm bool, err error)
	// Position returns how many values came before the change of the latest
	// alarm, or 0 if there has been none.
	Position() int
}

// Scaling says how a detector judges the noise in its values. The zero value
// measures it from the stream.
type Scaling struct {
	// Raw takes the values as the textbooks do: as independent, and in the unit
	// of the other options. For [ADWIN] that is a range of 0 to 1.
	Raw bool
	// Dependence is how many successive values count as one, at the least.
	// It guards a stream that is known to be dependent, such as times in a
	// queue, before the stream has shown it.
	Dependence float64
}

// The errors of [Detector.Add].
var (
	ErrNotFinite = errors.New("a value must be a number from -1e100 to 1e100")
	ErrNotShare  = errors.New("a value must be from 0 to 1, where 1 means an error")
)

// finite leaves room to add up the squares of values. It is false for NaN.
func finite(x float64) bool { return math.Abs(x) <= 1e100 }

// isShare is false for NaN.
func isShare(x float64) bool { return 0 <= x && x <= 1 }

// isChance is true for a probability other than 0 and 1.
func isChance(p float64) bool { return 0 < p && p < 1 }

// progress counts a detector's values, and remembers where its latest change was.
type progress struct{ seen, position int }

// Position returns how many values came before the change of the latest alarm,
// or 0 if there has been none.
func (p *progress) Position() int { return p.position }

// moments is a running mean and variance, by Welford's method.
type moments struct{ n, mean, squares float64 }

func (m *moments) add(x float64) {
	m.n++
	step := x - m.mean
	m.mean += step / m.n
	m.squares += step * (x - m.mean)
}

func (m *moments) variance() float64 { return m.squares / max(m.n, 1) }
