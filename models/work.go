package models

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Work says how the work items of a task reach its resources. With the zero
// value each goes at once, on its own, to whoever is free.
type Work struct {
	// Priorities rank an item in a queue; the first whose condition holds when
	// it joins is used. With none its level is 0.
	Priorities []Priority
	// Batches each take their share of the items, and the rest go singly.
	Batches []Batch
	// Handovers each take their share of the items, and the rest go to anyone.
	Handovers []Handover
}

// A Priority is the level of the cases that meet a condition. Higher goes first.
type Priority struct {
	When  Condition // empty for every case
	Level int
}

// A Batch gathers the items of a task, and hands them to one resource. It
// closes as soon as one of Size, Wait, Every and Schedule says so; those that
// are zero have no say.
type Batch struct {
	// Share is the part of the task's items that join, up to 1.
	Share float64
	// Size closes the batch when it has so many items.
	Size int
	// Wait closes it so long after its first item came.
	Wait float64
	// Every closes it at each multiple of this time, from a Monday, 00:00 in
	// the zone of the Schedule.
	Every float64
	// Schedule closes it whenever the calendar is open.
	Schedule Calendar
	// Sequential items are done one after another, each in its own time. Others
	// start and end together, and take the time of the first.
	Sequential bool
	// Speed divides the service times in the batch. 0 means 1.
	Speed float64
}

// A Handover reserves an item for one person, given who worked on the case
// before. The item waits for that person, unless they are on leave or have left.
type Handover struct {
	// Share is the part of the task's items that are reserved, up to 1.
	Share float64
	// From is the activity whose resource hands the case over. If it is empty,
	// that is the latest who worked on the case or, for Colleague 0, the latest
	// of those who may do this task.
	From string
	// Colleague is how many places further on the receiver sits, among those who
	// may do the task. With 0, people keep their case.
	Colleague int
}

// The limits of a batch, and of the rules of one task.
const (
	maxBatch     = 1_000_000
	maxSpan      = 100 * 365 * 24 * 3600 // seconds
	maxWorkRules = 1000
)

// Clone returns a copy that shares nothing that can be changed.
func (w Work) Clone() Work {
	return Work{slices.Clone(w.Priorities), slices.Clone(w.Batches), slices.Clone(w.Handovers)}
}

func (m *Model) validateWork(w Work) error {
	if max(len(w.Priorities), len(w.Batches), len(w.Handovers)) > maxWorkRules {
		return fmt.Errorf("there are more than %d priorities, batches or handovers; merge some", maxWorkRules)
	}
	var err error
	for _, p := range w.Priorities {
		_, _, faulty := p.When.Names(m)
		err = cmp.Or(err, faulty)
	}
	for _, b := range w.Batches {
		err = cmp.Or(err, b.Validate())
	}
	for _, h := range w.Handovers {
		err = cmp.Or(err, h.Validate())
	}
	return cmp.Or(err,
		validateParts("batches", w.Batches, func(b Batch) float64 { return b.Share }),
		validateParts("handovers", w.Handovers, func(h Handover) float64 { return h.Share }))
}

// validateParts reports shares that do not fit into one whole.
func validateParts[T any](what string, parts []T, share func(T) float64) error {
	total := 0.0
	for _, part := range parts {
		if total += share(part); !(share(part) >= 0 && total <= 1+shareSlack) {
			return fmt.Errorf("the shares of the %s are out of range; make them 0 or more, and at most 100%% in all", what)
		}
	}
	return nil
}

// Validate reports a number that is out of range, or a batch that never closes.
func (b Batch) Validate() error {
	switch {
	case b.Size < 0 || b.Size > maxBatch:
		return fmt.Errorf("a batch has size %d; use 1 to %d", b.Size, maxBatch)
	case !isSpan(b.Wait, 0.001) || !isSpan(b.Every, 0.001):
		return errors.New("a time of a batch is out of range; use 1ms to 100 years")
	case b.Size == 0 && b.Wait == 0 && b.Every == 0 && b.Schedule.AlwaysOpen():
		return errors.New("nothing closes the batch; give it size, wait, every or at")
	case b.Speed != 0 && !isSpeed(b.Speed):
		return fmt.Errorf("a batch has speed %g; use a number above 0, where 1 is normal", b.Speed)
	}
	return nil
}

// Validate reports a colleague who is out of range.
func (h Handover) Validate() error {
	if h.Colleague < 0 || h.Colleague > MaxResources {
		return fmt.Errorf("the colleague is %d places on; use 1 to %d", h.Colleague, MaxResources)
	}
	return nil
}

// isSpan reports whether a time is 0, for none, or within the limits.
func isSpan(seconds, least float64) bool {
	return seconds == 0 || seconds >= least && seconds <= maxSpan
}

func isSpeed(speed float64) bool { return speed >= 1e-6 && speed <= 1e6 }
