package edits

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// choices compares the probabilities of the choices that both models have.
func (c *comparison) choices() {
	for i := range c.after.Nodes {
		if n, old := &c.after.Nodes[i], c.old.Node[c.after.Nodes[i].ID]; old != nil && isSplit(c.now, n) && isSplit(c.old, old) {
			c.choice(old, n)
		}
	}
}

func (c *comparison) choice(old, n *models.Node) {
	oldRules, rules := choiceRules(c.old, old), choiceRules(c.now, n)
	if reflect.DeepEqual(oldRules, rules) && slices.EqualFunc(c.old.Out[old.ID], c.now.Out[n.ID], func(a, b *models.Flow) bool {
		return identity(c.old.Node[a.To]) == identity(c.now.Node[b.To])
	}) {
		return
	}
	oldFlows := map[string]*models.Flow{}
	for _, f := range c.old.Out[old.ID] {
		oldFlows[f.ID], oldFlows[branchLabel(c.old, f)] = f, f
	}
	// A branch goes by its activity if that has moved here from another.
	formerly := func(f *models.Flow) *models.Flow {
		same, name := oldFlows[f.ID], branchLabel(c.now, f)
		if same != nil && branchLabel(c.old, same) == name {
			return same
		}
		return cmp.Or(oldFlows[name], same)
	}
	changed := slices.DeleteFunc(slices.Clone(c.now.Out[n.ID]), func(f *models.Flow) bool {
		return formerly(f) == nil || branchText(oldRules, formerly(f)) == branchText(rules, f)
	})
	if len(changed) == 0 {
		return
	}
	steering := withoutShortcuts(c.now, changed)
	if len(changed) == 2 && n.Kind == models.Exclusive { // one follows from the other
		hasTask := func(f *models.Flow) bool { return slices.ContainsFunc(run(c.now, f), isTask) }
		changed = steering[max(slices.IndexFunc(steering, hasTask), 0):][:1]
	}
	for _, f := range changed {
		c.note(drift.ControlFlow, branchLabel(c.now, f), branchText(oldRules, formerly(f)), branchText(rules, f))
	}
	c.Activities = append(c.Activities, activitiesAt(c.now, steering)...)
	for _, rule := range rules {
		c.Subject = withNames(c.Subject, c.after, rule.When)
	}
}

// withoutShortcuts leaves out of a choice's flows those that lead where every
// case goes in the end, as a loop's exit does, unless that leaves none. What
// lies there is done no more or less often when the probabilities change.
func withoutShortcuts(g models.Graph, flows []*models.Flow) []*models.Flow {
	others := slices.DeleteFunc(slices.Clone(flows), func(f *models.Flow) bool { return isInevitable(g, f) })
	if len(others) == 0 {
		return flows
	}
	return others
}

// isInevitable reports whether every path from a flow's source to an end passes
// the flow's target.
func isInevitable(g models.Graph, f *models.Flow) bool {
	isTarget := func(n *models.Node) bool { return n.ID == f.To }
	return !slices.ContainsFunc(g.Reach(f.From, isTarget), func(n *models.Node) bool { return g.EndsCase(n) && !isTarget(n) })
}

// withNames adds what a condition speaks of to a subject. A hidden attribute
// shows in the log through the tasks whose duration it decides.
func withNames(s drift.Subject, m *models.Model, when models.Condition) drift.Subject {
	attributes, activities, _ := when.Names(m) // the model is valid
	s.Attributes, s.Activities = append(s.Attributes, attributes...), append(s.Activities, activities...)
	for _, name := range attributes {
		s.Activities = append(s.Activities, timedBy(m, name)...)
	}
	return s
}

// timedBy returns the activities whose duration depends on an attribute.
func timedBy(m *models.Model, attribute string) []string {
	var activities []string
	for _, n := range m.Nodes {
		for _, rule := range n.Durations {
			if used, _, _ := rule.When.Names(m); n.Kind == models.Task && slices.Contains(used, attribute) {
				activities = append(activities, n.Name)
			}
		}
	}
	return activities
}

func branchLabel(g models.Graph, f *models.Flow) string {
	if nodes := run(g, f); len(nodes) > 0 && isTask(nodes[0]) {
		return "the chance of " + nodes[0].Name
	}
	if f.Name == "" {
		if next := activitiesAt(g, []*models.Flow{f}); len(next) > 0 {
			return fmt.Sprintf("the chance of going on to %s at %s", list(distinct(next)), label(g.Node[f.From]))
		}
	}
	return fmt.Sprintf("the chance of %s at %s", cmp.Or(f.Name, f.ID), label(g.Node[f.From]))
}

func branchText(rules []models.Rule, f *models.Flow) string {
	var parts []string
	for _, rule := range rules {
		parts = append(parts, conditional(probability(rule.Probabilities[f.ID]).String(), rule.When))
	}
	return strings.Join(parts, ", else ")
}
