package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Limits on the number of features, which keep time and memory linear in the
// log. Past a limit the most frequent are kept.
const (
	mostActivities = 1000
	mostLinks      = 2000 // successions, and again pairs of activity and resource
	mostResources  = 500
	mostLabels     = 30 // of one attribute
	mostOutcomes   = 40 // on either side of a pair
	mostConditions = 120
	// leastCases is the fewest cases in which something must be seen to be a feature.
	leastCases = 3
)

// A view is a run of a log's cases, numbered from 0.
type view struct {
	log           *eventlog.Log
	offset, cases int
	// learnt is how many of the first cases may shape the features: their
	// fences, thresholds and number. Online, it leaves out the future.
	learnt int
}

func (v view) span(c int) (from, to int) { return v.log.Span(v.offset + c) }
func (v view) trace(c int) []int32       { return v.log.Trace(v.offset + c) }

// A describer makes the features of a view.
type describer struct {
	view
	features   []*feature
	everyCase  bitset
	activities []*activity // by code; nil for one that is not described
	described  []*activity // by frequency
	conditions []condition
	// members counts the features of each family that the learnt cases show.
	members map[*family]float64
}

// An activity is where one kind of event occurs.
type activity struct {
	code     int32
	name     string
	cases    bitset
	stage    float64  // its mean place in a trace
	presence *feature // nil if every case has it
}

// describe returns the features of a view, with bars for a false-alarm level of alpha.
func describe(v view, alpha float64) []*feature {
	d := &describer{view: v, everyCase: newBitset(v.cases), members: map[*family]float64{}}
	for c := range v.cases {
		d.everyCase.add(c)
	}
	d.describeOccurrence()
	d.describeSuccession()
	d.describeArrivals()
	d.describeDurations()
	d.describeResources()
	d.describeAttributes()
	d.describePairs()
	for _, f := range d.features {
		// The constant allows for trying every position and scale.
		f.bar = 2*math.Log(max(d.members[f.family], 5*f.family.share)/(alpha*f.family.share)) + 7
	}
	return d.features
}

// addShare adds a share unless it is all but constant, and returns it or nil.
func (d *describer) addShare(f feature) *feature {
	varies := func(cases int) bool {
		all, hits := f.among.count(f.hits, 0, cases)
		return min(hits, all-hits) >= leastCases
	}
	if !varies(d.cases) {
		return nil
	}
	if varies(d.learnt) {
		d.members[f.family]++
	}
	d.features = append(d.features, &f)
	return &f
}

// addMeasure adds a measure if enough values were learnt, and reports whether it did.
func (d *describer) addMeasure(f feature) bool {
	if _, learnt := f.between(0, d.learnt); learnt < 2*leastSide {
		return false
	}
	f.fence(d.learnt)
	d.members[f.family]++
	d.features = append(d.features, &f)
	return true
}

func about(activities ...string) drift.Subject { return drift.Subject{Activities: activities} }

// A group is the cases in which one key occurs.
type group struct {
	key   uint64
	cases bitset
}

// groups returns the cases of each key that keys yields for them. It keeps the
// most keys that are most frequent in the learnt cases, the earlier of equals.
func (v view) groups(most int, keys func(c int, into []uint64) []uint64) []group {
	type entry struct {
		group
		count int
	}
	var entries []entry
	var index keyIndex
	var buffer []uint64
	for c := range v.cases {
		buffer = keys(c, buffer[:0])
		for _, key := range buffer {
			i := index.of(key)
			if i == len(entries) {
				entries = append(entries, entry{group: group{key: key}})
			}
			if c < v.learnt {
				entries[i].count++
			}
		}
	}
	ranked := make([]*entry, len(entries))
	for i := range entries {
		ranked[i] = &entries[i]
	}
	slices.SortStableFunc(ranked, func(a, b *entry) int { return cmp.Compare(b.count, a.count) })
	kept := make([]group, min(most, len(ranked)))
	for i := range kept {
		ranked[i].cases = newBitset(v.cases)
		kept[i] = ranked[i].group
	}
	for c := range v.cases {
		buffer = keys(c, buffer[:0])
		for _, key := range buffer {
			if cases := entries[index.of(key)].cases; cases != nil {
				cases.add(c)
			}
		}
	}
	return kept
}

// A keyIndex numbers keys in order of first appearance. It is asked twice for
// every event, so a small direct-mapped cache stands before the map.
type keyIndex struct {
	numbers map[uint64]int
	recent  [1 << 11]struct {
		key    uint64
		number int // plus 1, so that 0 is an empty slot
	}
}

func (k *keyIndex) of(key uint64) int {
	slot := &k.recent[key*0x9e3779b97f4a7c15>>53]
	if slot.key != key || slot.number == 0 {
		if k.numbers == nil {
			k.numbers = map[uint64]int{}
		}
		if k.numbers[key] == 0 {
			k.numbers[key] = len(k.numbers) + 1
		}
		slot.key, slot.number = key, k.numbers[key]
	}
	return slot.number - 1
}

// link makes one key of two codes.
func link(a, b int32) uint64         { return uint64(uint32(a))<<32 | uint64(uint32(b)) }
func unlink(key uint64) (a, b int32) { return int32(key >> 32), int32(key) }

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
