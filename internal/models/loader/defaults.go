package loader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/models"
)

// noteDefaults tells the user what no parameter has set.
func noteDefaults(m *models.Model) {
	var tasks, events, loops, instances, chances []string
	for _, n := range m.Nodes {
		name := cmp.Or(n.Name, n.ID)
		switch {
		case n.Kind == models.Task && n.Duration.Equal(bpmn.DefaultDuration):
			tasks = append(tasks, name)
		case n.Kind == models.Catch && n.Until == "" && n.Duration.Equal(bpmn.DefaultWait):
			events = append(events, name)
		case n.Attachment.Untimed && n.Attachment.Probability == bpmn.DefaultEventProbability:
			chances = append(chances, name)
		}
		if n.Loop.Again == bpmn.DefaultLoop.Again {
			loops = append(loops, name)
		} else if n.Loop.Times.Equal(bpmn.DefaultInstances) {
			instances = append(instances, name)
		}
	}
	note := func(what string, d any, names []string) {
		if len(names) > 5 {
			names = append(names[:4], fmt.Sprintf("and %d more", len(names)-4))
		}
		if len(names) > 0 {
			m.Notes = append(m.Notes, fmt.Sprintf("the default %s, %v, applies to %s", what, d, strings.Join(names, ", ")))
		}
	}
	note("duration", bpmn.DefaultDuration, tasks)
	note("wait", bpmn.DefaultWait, events)
	note("probability of an event", bpmn.DefaultEventProbability, chances)
	note("chance of another run", bpmn.DefaultLoop.Again, loops)
	note("number of instances", bpmn.DefaultInstances.NumberString(), instances)
	noteIdleTimers(m)
}

// noteIdleTimers tells of each timer that races a default time, and is so much
// longer that its path will be missing from the log.
func noteIdleTimers(m *models.Model) {
	g := m.Graph()
	for _, n := range m.Nodes {
		rivals := g.Boundaries[n.ID]
		if in := g.In[n.ID]; len(in) > 0 && g.Node[in[0].From].Kind == models.EventBased {
			rivals = slices.Collect(g.Next(g.Node[in[0].From]))
		}
		if n.Until != "" || !n.Duration.Equal(bpmn.DefaultWait) && !n.Duration.Equal(bpmn.DefaultDuration) {
			continue
		}
		for _, timer := range rivals {
			if timer.Duration.Mean() > 10*n.Duration.Mean() {
				m.Notes = append(m.Notes, fmt.Sprintf("the timer %s, of %v, will hardly ever fire while %s has its default time; give that a longer one",
					cmp.Or(timer.Name, timer.ID), timer.Duration, cmp.Or(n.Name, n.ID)))
			}
		}
	}
}

// staff lets every pool do every task, if nothing says who does what. A model
// with no pool gets one that would be half busy if each case did each task once,
// or as often as its loops say.
func staff(m *models.Model) {
	if slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return n.Pools != nil }) {
		return
	}
	if len(m.Pools) == 0 {
		busy, g := 0.0, m.Graph()
		for _, n := range m.Nodes {
			if n.Kind == models.Task {
				busy += meanRuns(g, &n) * n.Duration.Mean() / m.Arrivals.Gap.Mean()
			}
		}
		m.Pools = []models.Pool{{Name: "staff", Size: max(1, int(math.Ceil(min(2*busy, models.MaxResources)))), Speed: 1}}
	}
	all := m.PoolNames()
	for i, n := range m.Nodes {
		if n.Kind == models.Task {
			m.Nodes[i].Pools = all
		}
	}
}

// meanRuns multiplies the loops of a node and of the sub-processes around it.
func meanRuns(g models.Graph, n *models.Node) float64 {
	if n == nil {
		return 1
	}
	return n.Loop.Mean() * meanRuns(g, g.Within[n.ID])
}
