package features

import (
	"math"
	"math/bits"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// worked returns an event's service time, or NaN if it has none.
func (e *Event) worked() float64 {
	if seconds := e.Complete.Since(e.Start); seconds > 0 {
		return seconds
	}
	return math.NaN()
}

func (e *Event) hasService() bool { return e.Start != eventlog.NoTime && e.Complete > e.Start }

// A batchFilter tells the first of the tasks that a resource does together from the
// rest, which would only repeat it. Cases need not reach their batches in the order in
// which they began, so it keeps a fingerprint of some thousands of recent tasks.
type batchFilter []struct{ fingerprint, firstCase uint32 }

// newBatchFilter returns one. Live, a batch comes all together, and a small one that
// stays in the cache will do.
func (o *Output) newBatchFilter() batchFilter {
	if o.Live {
		return make(batchFilter, 1<<7)
	}
	return make(batchFilter, 1<<12)
}

func (b batchFilter) isFirst(c *Case, e *Event) bool {
	if e.Resource == eventlog.NoName || e.Complete == eventlog.NoTime {
		return true
	}
	hash := mix(mix(scatter(e.Activity, e.Resource)^uint64(e.Start)) ^ uint64(e.Complete))
	recent := &b[int(hash>>52)&(len(b)-1)]
	if recent.fingerprint != uint32(hash) {
		recent.fingerprint, recent.firstCase = uint32(hash), uint32(c.Index)
	}
	return recent.firstCase == uint32(c.Index)
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return high ^ low
}

// service observes each activity's service time.
var service = &Family{Name: "service", Perspective: drift.Time, Queues: NoQueue, New: func(o *Output) Observer {
	times := o.perActivity("Service time of ", "", Feature{Unit: Seconds, Trait: true})
	batches := o.newBatchFilter()
	return Observer{Event: func(c *Case) {
		if e, _ := c.latest(); e.hasService() && batches.isFirst(c, e) {
			times.observe(c, e.Activity, e.Start, e.worked())
		}
	}}
}}

// delay observes the wait before each activity or, where it has no service time,
// its sojourn time; and the cycle time. Only a sojourn time can say that the work on
// a case was slow.
var delay = &Family{Name: "delay", Perspective: drift.Time, Queues: IsQueue, Spells: Absences, New: func(o *Output) Observer {
	waits := o.perActivity("Waiting time before ", "", Feature{Unit: Seconds})
	sojourns := o.perActivity("Sojourn time of ", "", Feature{Unit: Seconds, Trait: true})
	cycles := o.one(Feature{Words: Words{Name: "Cycle time"}, Unit: Seconds, Summary: true})
	return Observer{
		Event: func(c *Case) {
			if e, previous := c.latest(); e.hasService() {
				ready := c.ready()
				waits.observe(c, e.Activity, ready, e.Start.Since(ready))
			} else if previous != nil {
				sojourns.observe(c, e.Activity, previous.Complete, e.Complete.Since(previous.Complete))
			}
		},
		End: func(c *Case) { cycles.observe(c, 0, c.Began, c.Now.Since(c.Began)) },
	}
}}

// pace stands in for service times in a log with no start times. Work can have
// begun only when both the case and the resource had finished their last, so the
// time since then holds little of any queue.
var pace = &Family{Name: "pace", Perspective: drift.Time, AcrossCases: true, New: func(o *Output) Observer {
	times := o.perActivity("Time for ", ", once case and resource are free", Feature{Unit: Seconds})
	var freed []eventlog.Time // by resource
	return Observer{Event: func(c *Case) {
		e, previous := c.latest()
		if e.Resource == eventlog.NoName || e.hasService() {
			return
		}
		if free := slot(&freed, e.Resource); *free != 0 && previous != nil {
			began := max(*free, previous.Complete)
			times.observe(c, e.Activity, began, e.Complete.Since(began))
		}
		freed[e.Resource] = e.Complete
	}}
}}
