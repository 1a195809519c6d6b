package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// batchEvents is the size of a streamed batch: small enough to stay in cache.
const batchEvents = 8192

// A recorder turns finished cases into the log and its truth.
type recorder struct {
	*Scenario
	surveyor
	dice     dice
	versions *versions[*program]
	filter   eventlog.CaseFilter
	// extras are the activities that noise adds: the same before and after a drift.
	extras  []int32
	scratch []record
	period
	// latest is when the log's last case arrived. Unless it is nil, lifetimes
	// gathers the time from each case's arrival to its last event.
	latest    int64
	lifetimes []int64

	// waiting holds cases, by when they began, while an earlier one may come.
	waiting heap[*instance]
	spare   recycler[instance]

	batch  *batch
	writer eventlog.Writer // nil to keep the log as one batch
	// cases and events count the log so far, and empty the cases with no task.
	cases, events, empty int
}

func newRecorder(s *Scenario, p *plan, w eventlog.Writer, labelled bool) (*recorder, error) {
	r := &recorder{Scenario: s, surveyor: newSurveyor(p.drifts, labelled), versions: newVersions(p.base.program), dice: newDice(), writer: w, period: period{never, never}}
	for _, name := range s.Model.Activities() {
		r.extras = append(r.extras, p.activities.Intern(name))
	}
	if len(r.extras) == 0 {
		return nil, errors.New("the model has no task, so the log would be empty; add one")
	}
	var errFilter, errBatch error
	r.filter, errFilter = s.Filter.Compile(&p.activities)
	r.batch, errBatch = newBatch(s, p)
	return r, cmp.Or(s.filterPos.Wrap(errFilter), errBatch)
}

// id is the number of a case in the log, from 1.
func (r *recorder) id(c *instance) int {
	if r.Export.showsWarmUp() {
		return c.number + r.WarmUp + 1
	}
	return c.number + 1
}

func (r *recorder) noteArrival(c *instance) {
	r.surveyor.noteArrival(c)
	switch c.number {
	case 0:
		r.opens = c.arrival
	case r.Cases - 1:
		r.latest = c.arrival
	case r.Cases:
		r.closes = c.arrival
	}
}

// omitted stands for a finished case that the log will not have.
var omitted = &instance{arrival: math.MinInt64}

// shed frees a case that has just finished, if the log will not have it. One
// long case would else keep all of a long warm-up or cool-down in memory.
func (e *engine) shed(c *instance) {
	if cases := e.cases.all(); e.recorder.omits(c) {
		cases[len(cases)-(e.arrived-c.number)] = omitted
		e.recorder.spare.put(c)
	}
}

func (r *recorder) omits(c *instance) bool {
	return c.number >= r.Cases || c.number < 0 && !r.Export.showsWarmUp() || !r.Export.picks(c, r.period)
}

// take receives the finished cases in order of arrival.
func (r *recorder) take(c *instance) {
	if c == omitted {
		return
	}
	if !r.edit(c) {
		r.spare.put(c)
		return
	}
	began := c.events[0].complete
	if !r.CompleteOnly {
		for _, e := range c.events {
			began = min(began, e.start)
		}
	}
	r.waiting.push(timed[*instance]{began, int64(c.number + r.WarmUp), c})
}

// edit gives a case the events that the log shows, and reports if it has any.
func (r *recorder) edit(c *instance) bool {
	if r.omits(c) {
		return false
	}
	if len(c.events) == 0 {
		r.empty++
	} else if r.lifetimes != nil {
		r.lifetimes = append(r.lifetimes, c.events[len(c.events)-1].complete-c.arrival)
	}
	if r.Noise > 0 {
		c.events, r.scratch = r.NoiseMix.disturb(r.scratch[:0], c.events, r.extras, r.dice.stream(c.key.with(noiseKey))), c.events
	}
	c.events = r.filtered(r.Export.cut(c.events, r.period))
	return len(c.events) > 0
}

// filtered returns the events of a case that stay. Filtering comes before the
// cases are ordered, because dropping a first event moves its case.
func (r *recorder) filtered(events []record) []record {
	has := func(a int32) bool { return slices.ContainsFunc(events, func(e record) bool { return e.activity == a }) }
	switch {
	case !r.filter.KeepsCase(has):
		return events[:0]
	case r.filter.KeepsAllActivities():
		return events
	}
	return slices.DeleteFunc(events, func(e record) bool { return !r.filter.KeepsActivity(e.activity) })
}

// release logs the waiting cases that began up to a time, given that all the
// cases still to be taken arrived no earlier.
func (r *recorder) release(upTo int64) error {
	for len(r.waiting) > 0 && r.waiting[0].time <= upTo {
		next := r.waiting.pop()
		c := next.item
		r.notePosition(c, next.time, r.cases)
		if r.labelled {
			r.versions.add(c.program)
		}
		r.batch.add(c, r.id(c))
		r.cases++
		r.events += len(c.events)
		r.spare.put(c)
		if r.writer != nil && r.batch.log.Events() >= batchEvents {
			if err := r.writer.Write(r.batch.finish()); err != nil {
				return err
			}
			r.batch.reset()
		}
	}
	return nil
}

func (r *recorder) close() (Result, error) {
	if err := r.release(never); err != nil {
		return Result{}, err
	}
	result := Result{Events: r.events}
	result.Truth, result.Warnings = r.truth(r.cases)
	result.Truth.Versions = r.versions.runs
	if r.cases == 0 && r.Export != Whole {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the export %s has no case; simulate more cases, or shorter ones", r.Export))
	}
	if r.empty > 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%d cases ended without doing a task, and are not in the log", r.empty))
	}
	if r.writer != nil {
		return result, r.writer.Write(r.batch.finish())
	}
	result.Log = r.batch.finish()
	return result, nil
}
