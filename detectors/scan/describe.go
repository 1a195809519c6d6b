package scan

import (
	"math"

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
		f.bar = barFor(alpha * f.family.share / max(d.members[f.family], 1))
	}
	return d.features
}

// barFor returns the gain that one feature of independent cases exceeds by chance
// no more often than level. The constant allows for trying every position and scale.
func barFor(level float64) float64 { return 7 - 2*math.Log(level) }

// addShare adds a share unless it is all but constant, and returns it or nil.
func (d *describer) addShare(f feature) *feature {
	if !f.varies(0, d.cases) {
		return nil
	}
	if f.varies(0, d.learnt) {
		d.members[f.family]++
	}
	d.features = append(d.features, &f)
	return &f
}

// addMeasure adds a measure if enough values were learnt, and returns it or nil.
func (d *describer) addMeasure(f feature) *feature {
	if _, learnt := f.between(0, d.learnt); learnt < 2*leastSide {
		return nil
	}
	f.fence(0, d.learnt)
	d.members[f.family]++
	d.features = append(d.features, &f)
	return &f
}

func about(activities ...string) drift.Subject { return drift.Subject{Activities: activities} }
