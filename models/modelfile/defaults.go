package modelfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/bpmn"
)

// noteDefaults tells the user what no parameter has set.
func noteDefaults(m *models.Model) {
	var tasks, events []string
	for _, n := range m.Nodes {
		if n.Kind == models.Task && n.Duration.Equal(bpmn.DefaultDuration) {
			tasks = append(tasks, n.Name)
		} else if n.Kind == models.Catch && n.Until == "" && n.Duration.Equal(bpmn.DefaultWait) {
			events = append(events, cmp.Or(n.Name, n.ID))
		}
	}
	note := func(what string, d models.Distribution, names []string) {
		if len(names) > 5 {
			names = append(names[:4], fmt.Sprintf("and %d more", len(names)-4))
		}
		if len(names) > 0 {
			m.Notes = append(m.Notes, fmt.Sprintf("the default %s, %s, applies to %s", what, d, strings.Join(names, ", ")))
		}
	}
	note("duration", bpmn.DefaultDuration, tasks)
	note("wait", bpmn.DefaultWait, events)
}

// staff lets every pool do every task, if nothing says who does what. A model
// with no pool gets one that would be half busy if each case did each task once.
func staff(m *models.Model) {
	if slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return n.Pools != nil }) {
		return
	}
	if len(m.Pools) == 0 {
		busy := 0.0
		for _, n := range m.Nodes {
			if n.Kind == models.Task {
				busy += n.Duration.Mean() / m.Arrivals.Gap.Mean()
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
