package window

import (
	"cmp"
	"maps"
	"math"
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
// Feature has an item for every value above zero. Items ascend by pair, which
// [PairOf] tells, and within a pair by value.
type Measure struct {
	Feature Feature
	// Pairs is the number of pairs measured: all of them or, with over 64
	// activities, the 4,096 that most often directly follow each other.
	Pairs int
}

// PairOf returns the number of the pair that an item of a [Measure] is about.
func PairOf(item int32) int32 { return item >> levelBits }

// FollowCount is the window count of Bose et al.: how many executions of a have
// b among the span events that begin with them. Counts stop at 255. A span of 0
// is the mean trace length.
func FollowCount(log *eventlog.Log, span int) Measure {
	return newPairs(log, span, func(f following) uint8 { return uint8(min(f.followed, topLevel)) })
}

// JMeasure measures how much an execution of a tells about b coming within the
// span, which is as in [FollowCount]. Values are rounded to steps of 6%.
func JMeasure(log *eventlog.Log, span int) Measure {
	// Logarithms are slow, and most pairs of a trace have the same few counts.
	const few = 8
	var known [few][few][few]struct {
		length int32
		level  uint8
	}
	return newPairs(log, span, func(f following) uint8 {
		if f.a >= few || f.b >= few {
			return jLevel(f)
		}
		memo := &known[f.a][f.b][f.followed]
		if memo.length != f.length {
			memo.length, memo.level = f.length, jLevel(f)
		}
		return memo.level
	})
}

// following holds what one trace says about activities a and b: its length, the
// executions of each, and how many of a's have b within the span.
type following struct{ length, a, b, followed int32 }

// jLevel puts the J-measure, which is below 2, on a logarithmic scale.
func jLevel(f following) uint8 {
	const levelsPerDoubling = 12
	follows, shareOfB := float64(f.followed)/float64(f.a), float64(f.b)/float64(f.length)
	j := float64(f.a) / float64(f.length) * (information(follows, shareOfB) + information(1-follows, 1-shareOfB))
	if j <= 0 {
		return 0
	}
	return uint8(min(max(math.Round(topLevel+levelsPerDoubling*(math.Log2(j)-1)), 1), topLevel))
}

func information(p, q float64) float64 {
	if p == 0 || q == 0 {
		return 0
	}
	return p * math.Log2(p/q)
}

// pairCounter computes a measure, one trace at a time.
type pairCounter struct {
	log   *eventlog.Log
	span  int
	level func(following) uint8
	// Activity a is first in the pairs numbered from firstPair[a], with partners[a].
	partners  [][]int32
	firstPair []int

	// Scratch space, which is zero between traces.
	executions, next []int32 // by activity
	followed         []int32 // by pair
	distinct         []int32
}

func newPairs(log *eventlog.Log, span int, level func(following) uint8) Measure {
	activities := log.Activities.Len()
	p := &pairCounter{
		log: log, span: cmp.Or(span, max(2, log.Events()/max(1, log.Len()))), level: level,
		partners: choosePartners(log), firstPair: make([]int, activities),
		executions: make([]int32, activities), next: make([]int32, activities),
	}
	pairs := 0
	for a, partners := range p.partners {
		p.firstPair[a] = pairs
		pairs += len(partners)
	}
	p.followed = make([]int32, pairs)
	return Measure{p.appendItems, pairs}
}

func (p *pairCounter) appendItems(items []int32, c int) []int32 {
	trace := p.log.Trace(c)
	p.count(trace)
	for _, a := range p.distinct {
		for k, b := range p.partners[a] {
			if p.executions[b] == 0 {
				continue
			}
			pair := p.firstPair[a] + k
			if level := p.level(following{int32(len(trace)), p.executions[a], p.executions[b], p.followed[pair]}); level > 0 {
				items = append(items, int32(pair)<<levelBits|int32(level))
			}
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
