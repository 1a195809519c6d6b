package edits

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

// everything stands for all the nodes of a kind.
const everything = "*"

// nodesNamed returns the nodes of one kind that have the given name or id.
func nodesNamed(m *models.Model, kind models.Kind, name string) ([]*models.Node, error) {
	var found []*models.Node
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Kind == kind && (name == n.Name || name == n.ID || name == everything) {
			found = append(found, n)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	if kind == models.Task {
		return nil, suggest.Unknown("activity", name, m.Activities())
	}
	var names []string
	for _, n := range m.Nodes {
		if n.Kind == kind {
			names = append(names, label(&n))
		}
	}
	return nil, suggest.Unknown(string(kind), name, names)
}

// taskNamed returns a copy of the only task with the given name or id.
func taskNamed(m *models.Model, name string) (models.Node, error) {
	tasks, err := nodesNamed(m, models.Task, name)
	if err != nil {
		return models.Node{}, err
	}
	if len(tasks) > 1 {
		return models.Node{}, ambiguous(name, tasks, func(n *models.Node) string { return n.ID })
	}
	return tasks[0].Clone(), nil
}

func ambiguous[T any](name string, matches []T, id func(T) string) error {
	var ids []string
	for _, match := range matches[:min(len(matches), 10)] {
		ids = append(ids, id(match))
	}
	return fmt.Errorf("%q stands for %d elements; name one by its id: %s", name, len(matches), strings.Join(ids, ", "))
}

func label(n *models.Node) string { return cmp.Or(n.Name, n.ID) }

func isSplit(g models.Graph, n *models.Node) bool { return n.Kind.IsChoice() && len(g.Out[n.ID]) > 1 }

// run returns the nodes that a token on f is sure to pass before it meets a
// gateway or another path.
func run(g models.Graph, f *models.Flow) []*models.Node {
	var nodes []*models.Node
	for n := g.Node[f.To]; !n.Kind.IsGateway() && len(g.In[n.ID]) == 1; n = g.Node[g.Out[n.ID][0].To] {
		if nodes = append(nodes, n); len(g.Out[n.ID]) == 0 {
			break
		}
	}
	return nodes
}

// branchNames returns what a flow out of a choice may be called, best first:
// by its own name or id, or by a node that it leads to.
func branchNames(g models.Graph, f *models.Flow) []string {
	var names []string
	for _, n := range run(g, f) {
		names = append(names, n.Name, n.ID)
	}
	names = append(names, f.Name, f.ID)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// branchNamed returns the only one of the flows that goes by the given name.
// The node at a flow's end names it too, if no better name fits.
func branchNamed(g models.Graph, flows []*models.Flow, name string) (*models.Flow, error) {
	var own, byTarget []*models.Flow
	var valid []string
	for _, f := range flows {
		names := branchNames(g, f)
		if valid = append(valid, names...); slices.Contains(names, name) {
			own = append(own, f)
		} else if to := g.Node[f.To]; to.Name == name || to.ID == name {
			byTarget = append(byTarget, f)
		}
	}
	if len(own) == 0 {
		own = byTarget
	}
	switch len(own) {
	case 0:
		return nil, suggest.Unknown("branch", name, valid)
	case 1:
		return own[0], nil
	}
	return nil, ambiguous(name, own, func(f *models.Flow) string { return f.ID })
}

// allBranches returns the flows out of every choice.
func allBranches(m *models.Model, g models.Graph) []*models.Flow {
	var flows []*models.Flow
	for i := range m.Nodes {
		if n := &m.Nodes[i]; isSplit(g, n) {
			flows = append(flows, g.Out[n.ID]...)
		}
	}
	return flows
}

// choiceNamed returns the only choice with the given name or id.
func choiceNamed(m *models.Model, g models.Graph, name string) (*models.Node, error) {
	var found []*models.Node
	var valid []string
	for i := range m.Nodes {
		if n := &m.Nodes[i]; isSplit(g, n) {
			if valid = append(valid, label(n)); n.Name == name || n.ID == name {
				found = append(found, n)
			}
		}
	}
	switch len(found) {
	case 0:
		return nil, suggest.Unknown("choice", name, valid)
	case 1:
		return found[0], nil
	}
	return nil, ambiguous(name, found, func(n *models.Node) string { return n.ID })
}

// conditions returns pointers to all the conditions of a node.
func conditions(n *models.Node) []*models.Condition {
	all := []*models.Condition{&n.Until}
	for i := range n.Rules {
		all = append(all, &n.Rules[i].When)
	}
	for i := range n.Durations {
		all = append(all, &n.Durations[i].When)
	}
	return all
}
