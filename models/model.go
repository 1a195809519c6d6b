// Package models says what a process is: a BPMN graph, with the probabilities,
// durations, resources and case attributes that it takes to simulate it.
//
// A [Model] is plain data, and the first stage of the data flow. Package modelfile
// reads one, package edits changes it, and the simulator runs it. The readers of each
// format, and the built-in and random models, are under internal/models.
//
// Every span of time in a model is in seconds.
package models

import (
	"slices"
	"time"
)

// A Model is a process that can be simulated, once [Model.Validate] accepts it.
type Model struct {
	Name string
	// Nodes has exactly one [Start]. Only gateways have several outgoing flows.
	Nodes      []Node
	Flows      []Flow
	Pools      []Pool
	Arrivals   Arrivals
	Attributes []Attribute
	// Zone and Holidays are those of conditions, and of each calendar that has
	// none of its own. Without them it is UTC, and there are no holidays.
	Zone     *time.Location
	Holidays *Holidays
	// Notes tell the user what was assumed or ignored on reading the model.
	Notes []string
}

// Clone returns a copy that shares nothing that can be changed.
func (m *Model) Clone() *Model {
	c := *m
	c.Nodes, c.Flows = slices.Clone(m.Nodes), slices.Clone(m.Flows)
	c.Pools, c.Notes = slices.Clone(m.Pools), slices.Clone(m.Notes)
	c.Attributes, c.Arrivals = slices.Clone(m.Attributes), m.Arrivals.clone()
	for i, n := range c.Nodes {
		c.Nodes[i] = n.Clone()
	}
	for i, p := range c.Pools {
		c.Pools[i].Shifts = slices.Clone(p.Shifts)
	}
	for i, f := range c.Flows {
		c.Flows[i].Waypoints = slices.Clone(f.Waypoints)
	}
	for i, a := range c.Attributes {
		c.Attributes[i] = a.clone()
	}
	return &c
}

// Localized returns the model with its zone and holidays in each calendar. That
// is m itself if it has neither.
func (m *Model) Localized() *Model {
	if m.Zone == nil && m.Holidays == nil {
		return m
	}
	c, local := m.Clone(), m.local()
	c.Arrivals.Calendar = c.Arrivals.Calendar.Or(local)
	for i, p := range c.Pools {
		c.Pools[i].Calendar = p.Calendar.Or(local)
		for j, s := range p.Shifts {
			p.Shifts[j].Calendar = s.Calendar.Or(local)
		}
	}
	for _, n := range c.Nodes {
		for i, b := range n.Batches {
			if n.Batches[i].Schedule = b.Schedule.Or(local); b.Schedule.AlwaysOpen() {
				n.Batches[i].Schedule.holidays = nil // it stands for no schedule, and must stay so
			}
		}
	}
	return c
}

func (m *Model) local() Calendar { return Calendar{}.In(m.Zone).Except(m.Holidays) }

// Activities returns the distinct names of the tasks, sorted.
func (m *Model) Activities() []string {
	var names []string
	for _, n := range m.Nodes {
		if n.Kind == Task {
			names = append(names, n.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
