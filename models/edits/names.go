package edits

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

// everything stands for all the nodes of a kind.
const everything = "*"

// nodesNamed returns the nodes of one kind that have the given name or id.
// Boundary events count as intermediate ones too.
func nodesNamed(m *models.Model, kind models.Kind, name string) ([]*models.Node, error) {
	var found []*models.Node
	isOfKind := func(n *models.Node) bool { return n.Kind == kind || n.Kind == models.Boundary && kind == models.Catch }
	for i := range m.Nodes {
		if n := &m.Nodes[i]; isOfKind(n) && (name == n.Name || name == n.ID || name == everything) {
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
		if isOfKind(&n) {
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

// branches holds flows out of choices, by every name that they go by.
type branches map[string][]*models.Flow

// branchesAt indexes the flows out of those of the nodes that are choices. The
// node at a flow's end names it too, if no flow has a better claim to the name.
func branchesAt(g models.Graph, nodes ...models.Node) branches {
	own, all := branches{}, branches{}
	for _, n := range nodes {
		if !isSplit(g, &n) {
			continue
		}
		for _, f := range g.Out[n.ID] {
			for _, name := range distinct(branchNames(g, f)) {
				own[name] = append(own[name], f)
			}
			for _, name := range distinct([]string{f.To, label(g.Node[f.To])}) {
				all[name] = append(all[name], f)
			}
		}
	}
	maps.Copy(all, own)
	return all
}

// named returns the only flow that goes by the given name.
func (b branches) named(name string) (*models.Flow, error) {
	switch len(b[name]) {
	case 0:
		return nil, suggest.Unknown("branch", name, slices.Sorted(maps.Keys(b)))
	case 1:
		return b[name][0], nil
	}
	return nil, ambiguous(name, b[name], func(f *models.Flow) string { return f.ID })
}

// choiceNamed returns the only choice with the given name or id.
func choiceNamed(m *models.Model, g models.Graph, name string) (*models.Node, error) {
	var found []*models.Node
	for i := range m.Nodes {
		if n := &m.Nodes[i]; (n.Name == name || n.ID == name) && isSplit(g, n) {
			found = append(found, n)
		}
	}
	switch len(found) {
	case 0:
		var valid []string
		for _, n := range m.Nodes {
			if isSplit(g, &n) {
				valid = append(valid, label(&n))
			}
		}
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
	for i := range n.Priorities {
		all = append(all, &n.Priorities[i].When)
	}
	return all
}

func namesInConditions(m *models.Model) (attributes, activities []string) {
	for i := range m.Nodes {
		for _, c := range conditions(&m.Nodes[i]) {
			a, b, _ := c.Names(m) // a faulty condition is reported by Validate
			attributes, activities = append(attributes, a...), append(activities, b...)
		}
	}
	return attributes, activities
}
