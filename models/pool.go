package models

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Pool is a group of like resources.
type Pool struct {
	Name string
	Size int
	// AtOnce is how many tasks each resource can do at one time. 0 means 1.
	AtOnce int
	// Speed divides the service time: at 2, work takes half as long.
	Speed float64
	// Calendar holds the working hours. Work pauses outside them.
	Calendar Calendar
	// Shifts replace the Calendar. The resources are dealt out to them in turn.
	Shifts []Shift
	// Rota is the time after which everyone moves to the next shift, or 0.
	Rota  float64
	Leave Leave
	// Replaced is how many resources have left for good, the longest-serving
	// first. A newcomer took the place of each.
	Replaced int
	// Turnover is the part of the resources that are replaced in a year, at
	// random times. Each replacement is a change in the truth.
	Turnover float64
	Queue    Discipline
}

// A Shift is the working hours of a part of a pool.
type Shift struct {
	Calendar Calendar
	// Off is set for the turn of a rota in which its people do not work.
	Off bool
}

// Leave cuts each resource's time into spans of Length, and has it away for
// each with the probability Share.
type Leave struct{ Share, Length float64 }

// A Discipline says which waiting item a free resource takes, by the share of
// the picks that follow each order. The other picks take the highest
// [Priority], and among equals the first in.
type Discipline struct{ FirstIn, LastIn, Random float64 }

// The limits of a pool's habits.
const (
	maxShifts   = 100
	maxTurnover = 100
	maxLeave    = 0.95
	// shortestTurn is that of a rota or of leave, in seconds.
	shortestTurn = 3600
)

// WorkOf returns the activities that a pool may do, sorted.
func (m *Model) WorkOf(pool string) (activities []string) {
	for _, n := range m.Nodes {
		if slices.Contains(n.Pools, pool) {
			activities = append(activities, n.Name)
		}
	}
	slices.Sort(activities)
	return slices.Compact(activities)
}

func (m *Model) validatePools() error {
	if name, ok := repeated(m.PoolNames()); ok {
		return fmt.Errorf("two pools are named %q; rename one", name)
	}
	assignments := 0
	for _, n := range m.Nodes {
		assignments += len(n.Pools)
	}
	if assignments > maxAssignments {
		return fmt.Errorf("the tasks list more than %d pools in all; merge some pools", maxAssignments)
	}
	left := MaxResources
	for _, p := range m.Pools {
		if err := p.Validate(); err != nil {
			return err
		}
		if left -= p.Size + p.Replaced; left < 0 {
			return fmt.Errorf("the pools have more than %d resources in all; make them smaller", MaxResources)
		}
	}
	return nil
}

// Validate reports a number that is out of range.
func (p Pool) Validate() error {
	if p.Size < 1 || p.Size > MaxResources {
		return fmt.Errorf("pool %q has %d resources; give it from 1 to %d", p.Name, p.Size, MaxResources)
	}
	if p.AtOnce < 0 || p.AtOnce > MaxResources {
		return fmt.Errorf("the resources of pool %q do %d tasks at once; use 1 to %d", p.Name, p.AtOnce, MaxResources)
	}
	if !isSpeed(p.Speed) {
		return fmt.Errorf("pool %q has speed %g; use a number above 0, where 1 is normal", p.Name, p.Speed)
	}
	shares := []float64{p.Queue.FirstIn, p.Queue.LastIn, p.Queue.Random}
	if err := cmp.Or(p.validateShifts(), p.validateAbsence(), validateParts("queue", shares, func(x float64) float64 { return x })); err != nil {
		return fmt.Errorf("pool %q: %w", p.Name, err)
	}
	return nil
}

func (p Pool) validateShifts() error {
	off := 0
	for _, s := range p.Shifts {
		if s.Off {
			off++
		}
	}
	switch {
	case len(p.Shifts) > maxShifts:
		return fmt.Errorf("there are %d shifts; use at most %d", len(p.Shifts), maxShifts)
	case !isSpan(p.Rota, shortestTurn):
		return errors.New("the rota is out of range; use 1h to 100 years, such as 1w")
	case p.Rota > 0 && len(p.Shifts) < 2:
		return errors.New("a rota needs shifts to move between; list two or more")
	case off > 0 && (p.Rota == 0 || off == len(p.Shifts)):
		return errors.New("those whose shift is off would never work; add a rota, and a shift with hours")
	}
	return nil
}

func (p Pool) validateAbsence() error {
	switch {
	case !(p.Leave.Share >= 0 && p.Leave.Share <= maxLeave):
		return fmt.Errorf("the share of leave is %.3g%%; use 0 to %g%%", 100*p.Leave.Share, 100*maxLeave)
	case !isSpan(p.Leave.Length, shortestTurn) || p.Leave.Share > 0 && p.Leave.Length == 0:
		return errors.New("the length of leave is out of range; use 1h to 100 years, such as 1w")
	case p.Replaced < 0 || p.Replaced > MaxResources:
		return fmt.Errorf("%d resources are replaced; use 0 to %d", p.Replaced, MaxResources)
	case !(p.Turnover >= 0 && p.Turnover <= maxTurnover):
		return fmt.Errorf("the turnover is %.3g%% a year; use 0 to %d%%", 100*p.Turnover, 100*maxTurnover)
	}
	return nil
}
