package models

import (
	"fmt"
)

// A Pool is a group of like resources, each doing one task at a time.
type Pool struct {
	Name string
	Size int
	// Speed divides the service time: at 2, work takes half as long.
	Speed float64
	// Calendar holds the working hours. Work pauses outside them.
	Calendar Calendar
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
		if left -= p.Size; left < 0 {
			return fmt.Errorf("the pools have more than %d resources in all; make them smaller", MaxResources)
		}
	}
	return nil
}

// Validate reports a size or a speed that is out of range.
func (p Pool) Validate() error {
	if p.Size < 1 || p.Size > MaxResources {
		return fmt.Errorf("pool %q has %d resources; give it from 1 to %d", p.Name, p.Size, MaxResources)
	}
	if !(p.Speed >= 1e-6 && p.Speed <= 1e6) {
		return fmt.Errorf("pool %q has speed %g; use a number above 0, where 1 is normal", p.Name, p.Speed)
	}
	return nil
}
