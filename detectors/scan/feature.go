package scan

import (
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
	// plain is the same over all cases, for a feature of some: a pair's outcome
	// without its condition, or the speed of everyone for that of one resource.
	plain *feature

	*measure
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

// across returns f in two cells: cases [from, mid) and [mid, to).
func (f *feature) across(from, mid, to int) *series {
	before := f.total(from, mid)
	return &series{binary: f.measure == nil, prefix: []tally{{}, before, before.plus(f.total(mid, to))}}
}

func (f *feature) total(from, to int) tally {
	var room [2]tally
	s := series{prefix: room[:]}
	s.fill(f, from, to, max(to-from, 1))
	return s.over(0, s.cells())
}

// refenced returns f with the fences of cases [from, to), which clip less there
// than those of a whole log with many levels do.
func (f *feature) refenced(from, to int) *feature {
	if f.measure == nil {
		return f
	}
	local, m := *f, *f.measure
	m.fence(from, to)
	local.measure = &m
	return &local
}

// gainAt returns the gain of f for a change at case mid within cases [from, to).
func (f *feature) gainAt(from, mid, to int) float64 { return f.across(from, mid, to).gain(0, 1, 2) }

// isSummary reports whether f sums up a case, and so names no cause.
func (f *feature) isSummary() bool {
	return len(f.subject.Activities)+len(f.subject.Attributes) == 0 && !f.subject.Arrivals && f.family != resourceFamily
}

// varies reports whether f is not all but constant over cases [from, to).
func (f *feature) varies(from, to int) bool {
	if f.measure != nil {
		return true
	}
	all, hits := f.among.count(f.hits, from, to)
	return min(hits, all-hits) >= leastCases
}

// isClocked reports whether f is the time between arrivals or one activity's
// service time: what makes queues, and is not made by them.
func (f *feature) isClocked() bool {
	return f.family == arrivalFamily || f.family == serviceFamily && !f.isSummary()
}

// isDelay reports whether f is one activity's waiting or sojourn time.
func (f *feature) isDelay() bool { return f.family.queued && !f.isSummary() }
