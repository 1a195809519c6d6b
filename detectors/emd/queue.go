package emd

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

// Queues decide which of two concurrent activities comes first, and whether an
// answer is in time. Near full load one can last for hundreds of cases, and two
// windows of traces cannot tell that from a change. The log's times can.

const (
	// A case's queue is read from this many cases on either side of it.
	neighbours = 3
	// A queue swings by itself if it is correlated by leastMemory with its length
	// memoryLag cases before, where the two readings share no case.
	leastMemory, memoryLag = 0.3, 2*neighbours + 2
	// It sways the traces if the slope on it has this many standard errors.
	leastSway = 2
	// A few neighbours give a noisy reading, which flattens that slope by about this factor.
	dilution = 1.5
	// A delay shows a queue only if it has an event for every so many cases.
	rarestDelay = 20
)

// queueEffect returns the largest part of the distance at a peak that one queue
// accounts for. It is 0 for a log without times.
func queueEffect(log *eventlog.Log, peak window.Peak, e *evidence) float64 {
	before := delaysOf(log, peak.Position-peak.Window, peak.Position)
	after := delaysOf(log, peak.Position, peak.Position+peak.Window)
	// The two sides' potentials have opposite signs; here both rise towards the left window's traces.
	leaning := slices.Concat(centred(e.left), centred(e.right))
	floats.Scale(-1, leaning[peak.Window:])
	effect := 0.0
	for activity, delays := range before {
		if rarestDelay*min(len(delays), len(after[activity])) >= peak.Window {
			effect = max(effect, effectOf(queueOf(delays, peak.Window), queueOf(after[activity], peak.Window), leaning))
		}
	}
	return effect
}

// A delay is how long an event or a whole case took.
type delay struct {
	inCase int     // counted in the window
	length float64 // the root of its seconds, so that a few long ones do not decide
}

// wholeCase stands for an activity, in the delay from a case's start to its end.
const wholeCase = -1

// delaysOf returns the known delays of the cases [from, to), by activity.
func delaysOf(log *eventlog.Log, from, to int) map[int32][]delay {
	delays := map[int32][]delay{}
	for c := from; c < to; c++ {
		add := func(activity int32, seconds float64) {
			if seconds >= 0 {
				delays[activity] = append(delays[activity], delay{c - from, math.Sqrt(seconds)})
			}
		}
		add(wholeCase, log.Finished(c).Since(log.Began(c)))
		for e, end := log.Span(c); e < end; e++ {
			add(log.Activity[e], log.Sojourn(c, e))
		}
	}
	return delays
}

// queueOf returns the mean delay of each case's neighbours, or of the window where
// they have none. Its own are left out, as what a case does also decides how long it takes.
func queueOf(delays []delay, cases int) []float64 {
	queue, counts, usual := make([]float64, cases), make([]float64, cases), 0.0
	for _, d := range delays {
		usual += d.length / float64(len(delays))
		for c := max(d.inCase-neighbours, 0); c <= min(d.inCase+neighbours, cases-1); c++ {
			if c != d.inCase {
				queue[c], counts[c] = queue[c]+d.length, counts[c]+1
			}
		}
	}
	for c, count := range counts {
		if count > 0 {
			queue[c] /= count
		} else {
			queue[c] = usual
		}
	}
	return queue
}

// effectOf regresses the cases' leaning on a queue within each window, where a
// change between them has no say. It returns how far apart that slope and the
// queue's step put the windows, or 0 unless the queue both swings and sways.
// It overwrites the queue.
func effectOf(before, after, leaning []float64) float64 {
	// Traces may answer to a queue between its two means, and be deaf to it beyond.
	a, b := stat.Mean(before, nil), stat.Mean(after, nil)
	for _, queue := range [][]float64{before, after} {
		for c, length := range queue {
			queue[c] = min(max(length, min(a, b)), max(a, b))
		}
	}
	swings := slices.Concat(centred(before), centred(after))
	var squares, lagged, cross, crossVariance float64
	for c, swing := range swings {
		product := swing * leaning[c]
		squares, cross, crossVariance = squares+swing*swing, cross+product, crossVariance+product*product
		if c >= memoryLag {
			lagged += swing * swings[c-memoryLag]
		}
	}
	if lagged <= leastMemory*squares || math.Abs(cross) <= leastSway*math.Sqrt(crossVariance) {
		return 0
	}
	return dilution * cross / squares * (stat.Mean(before, nil) - stat.Mean(after, nil))
}

// centred returns x less its mean.
func centred(x []float64) []float64 {
	x = slices.Clone(x)
	floats.AddConst(-stat.Mean(x, nil), x)
	return x
}

// arrivalsChange reports whether cases come to arrive at another rate close to a
// peak. Without such a change that has probability p at most.
func arrivalsChange(log *eventlog.Log, peak window.Peak, p float64) bool {
	size := peak.Window
	gaps := make([]float64, 2*size)
	for i := range gaps {
		c := peak.Position - size + i
		if gaps[i] = log.Began(c).Since(log.Began(max(c-1, 0))); math.IsNaN(gaps[i]) {
			return false
		}
	}
	// The running sum of the gaps' deviations turns where their mean changes.
	sums := floats.CumSum(make([]float64, len(gaps)), centred(gaps))
	turn := floats.MaxIdx(floats.MulTo(sums, sums, sums)) + 1
	if max(turn-size, size-turn) > size/4 {
		return false
	}
	before, after := gaps[:size], gaps[size:]
	step := math.Abs(stat.Mean(after, nil) - stat.Mean(before, nil))
	chance := independentNoise(before, after).widened(before, after)
	return step > chance.quantile(p)*math.Sqrt(chance.variance)
}
