// Package contrast sets the cases before a change beside those after it: the flow
// of work, distributions and examples. It reads only the log, so it serves every
// detector. It describes a change, and does not test whether there is one.
package contrast

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// The sides of a change, which index every pair.
const (
	Before = iota
	After
)

// A side with more cases or events than these is sampled.
const (
	mostCases  = 10_000
	mostEvents = 300_000
)

// A Contrast compares two ranges of a log's cases.
type Contrast struct {
	log    *eventlog.Log
	change drift.Detection
	// cases holds those that are read, in order.
	cases [2][]int
	// steps holds every activity of those, the commonest first.
	steps []Step
}

// New compares the cases [from, to) of two sides, neither of them empty. The causes
// of the change say what to look at first.
func New(log *eventlog.Log, sides [2][2]int, change drift.Detection) *Contrast {
	c := &Contrast{log: log, change: change}
	for side, r := range sides {
		random := rand.New(rand.NewPCG(1, 1))
		first, _ := log.Span(r[0])
		cases, events := r[1]-r[0], log.Ends[r[1]-1]-first
		n := min(cases, mostCases, 1+mostEvents*cases/max(events, 1))
		for i := range n { // one from each of n equal parts
			from, to := i*cases/n, (i+1)*cases/n
			c.cases[side] = append(c.cases[side], r[0]+from+random.IntN(to-from))
		}
	}
	c.steps = c.findSteps()
	return c
}

// Read returns how many cases of each side the figures rest on.
func (c *Contrast) Read() [2]int { return [2]int{len(c.cases[Before]), len(c.cases[After])} }

// A Share is a part of a whole, on each side.
type Share struct{ Part, Whole [2]int }

// On returns the share on a side, or NaN if its whole is empty.
func (s Share) On(side int) float64 { return float64(s.Part[side]) / float64(s.Whole[side]) }

func (s Share) greater() float64 { return max(s.On(Before), s.On(After)) }

func (s Share) gap() float64 { return math.Abs(s.On(After) - s.On(Before)) }

// isClear reports whether chance gives such a gap less than once in a thousand
// times, by the G-test.
func (s Share) isClear() bool {
	const critical = 10.83
	logLikelihood := func(part, whole int) (sum float64) {
		for _, n := range []int{part, whole - part} {
			if n > 0 {
				sum += float64(n) * math.Log(float64(n)/float64(whole))
			}
		}
		return sum
	}
	apart := logLikelihood(s.Part[Before], s.Whole[Before]) + logLikelihood(s.Part[After], s.Whole[After])
	return 2*(apart-logLikelihood(s.Part[Before]+s.Part[After], s.Whole[Before]+s.Whole[After])) > critical
}

// A Mark says how something differs after a change. It is empty if that is slight or unclear.
type Mark string

// The marks.
const (
	Added    Mark = "new"
	Lost     Mark = "gone"
	Commoner Mark = "commoner"
	Rarer    Mark = "rarer"
	Slower   Mark = "slower"
	Faster   Mark = "faster"
)

// Mark asks for a clear gap of five points, or of one point and a half of the share.
func (s Share) Mark() Mark {
	switch {
	case !s.isClear() || s.gap() < min(0.05, max(s.greater()/2, 0.01)):
		return ""
	case s.Part[Before] == 0:
		return Added
	case s.Part[After] == 0:
		return Lost
	case s.On(After) > s.On(Before):
		return Commoner
	}
	return Rarer
}

// pace compares sorted durations. It asks for medians that differ by a quarter and
// a second, and clearly by the median test.
func pace(seconds [2][]float64) Mark {
	before, after := quantile(seconds[Before], 0.5), quantile(seconds[After], 0.5)
	if !(max(before, after) > max(1.25*min(before, after), min(before, after)+1)) { // also if a side has none
		return ""
	}
	var quick Share
	for side, sorted := range seconds {
		quick.Part[side], _ = slices.BinarySearch(sorted, (before+after)/2)
		quick.Whole[side] = len(sorted)
	}
	if !quick.isClear() {
		return ""
	} else if after > before {
		return Slower
	}
	return Faster
}

// quantile returns NaN for no values.
func quantile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	return stat.Quantile(p, stat.Empirical, sorted, nil)
}

// A tally counts the cases in which each of some things occurs.
type tally[K comparable] struct {
	// keys are in order of first appearance.
	keys   []K
	counts map[K]*count
}

type count struct {
	cases [2]int
	// next is, on each side, the case after the last that was counted.
	next [2]int
}

func (t *tally[K]) add(key K, side, c int) {
	n := t.counts[key]
	if n == nil {
		if n = new(count); t.counts == nil {
			t.counts = map[K]*count{}
		}
		t.keys, t.counts[key] = append(t.keys, key), n
	}
	if c >= n.next[side] {
		n.cases[side], n.next[side] = n.cases[side]+1, c+1
	}
}
