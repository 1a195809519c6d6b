package window

import (
	"cmp"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

const (
	// All pairs of up to maxActivities are measured; maxPairs bounds the work for a case.
	maxActivities = 64
	maxPairs      = maxActivities * maxActivities
	// levelBits is the part of an item that holds a measure's value.
	levelBits = 8
	topLevel  = 1<<levelBits - 1
)

// A Measure gives each case a value for each ordered pair of activities. Its
// Feature has an item for every value above zero. Items ascend by pair, and
// within a pair by value.
type Measure struct {
	Feature Feature
	// First returns the lowest item that the pair of an item can have.
	First func(item int32) int32
	// Pairs is the number of pairs measured: all of them or, with over 64
	// activities, the 4,096 that most often directly follow each other.
	Pairs int
}

// PairOf returns the number of the pair that an item of [FollowCount] or [JMeasure] is about.
func PairOf(item int32) int32 { return item >> levelBits }

// FollowCount is the window count of Bose et al.: how many executions of a have
// b among the span events that begin with them. Counts stop at 255. A span of 0
// is the mean trace length.
func FollowCount(log *eventlog.Log, span int) Measure {
	return newPairs(log, span).levels(func(items []int32, pair int32, f following) []int32 {
		return appendLevel(items, pair, uint8(min(f.followed, topLevel)))
	})
}

// appendLevel adds the item for a pair's value, unless that is zero.
func appendLevel(items []int32, pair int32, level uint8) []int32 {
	if level == 0 {
		return items
	}
	return append(items, pair<<levelBits|int32(level))
}

// following holds what one trace says about activities a and b: its length, the
// executions of each, and how many of a's have b within the span.
type following struct{ length, a, b, followed int32 }

// An itemizer appends the item, if there is one, for what a trace says about a pair.
type itemizer func(items []int32, pair int32, f following) []int32

// pairCounter computes a measure, one trace at a time.
type pairCounter struct {
	log  *eventlog.Log
	span int
	// Activity a is first in the pairs numbered from firstPair[a], with partners[a].
	partners  [][]int32
	firstPair []int

	// Scratch space, which is zero between traces.
	executions, next []int32 // by activity
	followed         []int32 // by pair
	distinct         []int32
}

func newPairs(log *eventlog.Log, span int) *pairCounter {
	activities := log.Activities.Len()
	p := &pairCounter{
		log: log, span: cmp.Or(span, max(2, log.Events()/max(1, log.Len()))),
		partners: choosePartners(log), firstPair: make([]int, activities),
		executions: make([]int32, activities), next: make([]int32, activities),
	}
	pairs := 0
	for a, partners := range p.partners {
		p.firstPair[a] = pairs
		pairs += len(partners)
	}
	p.followed = make([]int32, pairs)
	return p
}

// levels returns the measure whose items come from [appendLevel].
func (p *pairCounter) levels(itemize itemizer) Measure {
	return p.measure(itemize, func(item int32) int32 { return item &^ topLevel })
}

func (p *pairCounter) measure(itemize itemizer, first func(item int32) int32) Measure {
	feature := func(items []int32, c int) []int32 { return p.appendItems(items, c, itemize) }
	return Measure{Feature: feature, First: first, Pairs: len(p.followed)}
}

func (p *pairCounter) appendItems(items []int32, c int, itemize itemizer) []int32 {
	trace := p.log.Trace(c)
	p.count(trace)
	for _, a := range p.distinct {
		for k, b := range p.partners[a] {
			if p.executions[b] == 0 {
				continue
			}
			pair := p.firstPair[a] + k
			items = itemize(items, int32(pair), following{int32(len(trace)), p.executions[a], p.executions[b], p.followed[pair]})
			p.followed[pair] = 0
		}
	}
	for _, a := range p.distinct {
		p.executions[a], p.next[a] = 0, 0
	}
	return items
}

// count fills the scratch space. It reads the trace backwards, so that next
// holds where each activity comes next, or 0 if it does not.
func (p *pairCounter) count(trace []int32) {
	p.distinct = p.distinct[:0]
	for i, a := range slices.Backward(trace) {
		followed := p.followed[p.firstPair[a]:]
		for k, b := range p.partners[a] {
			if next := int(p.next[b]); next > 0 && next-i < p.span {
				followed[k]++
			}
		}
		if p.executions[a] == 0 {
			p.distinct = append(p.distinct, a)
		}
		p.executions[a]++
		p.next[a] = int32(i)
	}
	slices.Sort(p.distinct)
}

// choosePartners returns, for each activity, those that it is paired with.
func choosePartners(log *eventlog.Log) [][]int32 {
	partners := make([][]int32, log.Activities.Len())
	var used []int32
	seen := make([]bool, len(partners))
	for _, a := range log.Activity {
		if !seen[a] {
			seen[a] = true
			used = append(used, a)
		}
	}
	if len(used) <= maxActivities {
		for _, a := range used {
			partners[a] = used
		}
		return partners
	}
	frequency := map[[2]int32]int{}
	for c := range log.Len() {
		trace := log.Trace(c)
		for i := 1; i < len(trace); i++ {
			frequency[[2]int32{trace[i-1], trace[i]}]++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(frequency), func(x, y [2]int32) int {
		return cmp.Or(frequency[y]-frequency[x], slices.Compare(x[:], y[:]))
	})
	for _, step := range ranked[:min(len(ranked), maxPairs)] {
		partners[step[0]] = append(partners[step[0]], step[1])
	}
	return partners
}
