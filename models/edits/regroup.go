package edits

import (
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/models"
)

// These turn activities that stand in sequence, in parallel or as a choice
// into one of the other two.
type (
	toSequence []string
	toParallel []string
	toChoice   []string
)

func (toSequence) hasStrength() bool { return false }
func (toParallel) hasStrength() bool { return false }
func (toChoice) hasStrength() bool   { return false }

func (e toSequence) apply(m *models.Model, _ Options) (Effect, error) {
	return regroup(m, e, "", "now happen in this order")
}

func (e toParallel) apply(m *models.Model, _ Options) (Effect, error) {
	return regroup(m, e, models.Parallel, "now happen in parallel")
}

func (e toChoice) apply(m *models.Model, _ Options) (Effect, error) {
	return regroup(m, e, models.Exclusive, "now exclude each other")
}

// regroup puts the named activities between gateways of the given kind or, if
// that is empty, in a row. In a block, an activity stands for its whole branch.
func regroup(m *models.Model, names []string, kind models.Kind, outcome string) (Effect, error) {
	tasks, err := tasksNamed(m, names)
	if err != nil {
		return Effect{}, err
	}
	if len(tasks) < 2 {
		return Effect{}, errors.New("list at least two activities, such as [A, B]")
	}
	g, w := m.Graph(), wiring{m}
	names = activityNames(tasks)
	parts, split, join := branchesOf(g, tasks)
	ordered := inSequence(g, tasks)
	for _, task := range tasks {
		if err := checkFree(g, &task); err != nil {
			return Effect{}, err
		}
	}
	for _, part := range parts {
		if err := checkFree(g, run(g, g.In[part.first][0])...); err != nil {
			return Effect{}, err
		}
	}
	var gap string
	switch {
	case ordered == nil && parts == nil:
		return Effect{}, fmt.Errorf("%s neither follow each other directly nor lie on plain branches of one block; name activities that do", list(names))
	case ordered != nil && kind == "" && slices.Equal(activityNames(ordered), names), parts != nil && g.Node[split].Kind == kind:
		return Effect{}, fmt.Errorf("%s stand like that already; use another edit", list(names))
	case ordered != nil:
		for _, task := range tasks {
			parts = append(parts, fragment{task.ID, task.ID})
		}
		for _, task := range ordered {
			gap = w.detach(fragment{task.ID, task.ID})
		}
	default:
		gap = w.detachBranches(parts)
	}
	group := w.group(kind, parts)
	w.splice(w.flow(gap), group)
	w.dissolve(split)
	w.dissolve(join)
	return controlFlow(list(names)+" "+outcome, names...), nil
}

// inSequence returns the tasks in their order if each but the first is entered
// only from the one before, and otherwise nil.
func inSequence(g models.Graph, tasks []models.Node) []models.Node {
	listed := map[string]bool{}
	for _, task := range tasks {
		listed[task.ID] = true
	}
	for _, first := range tasks {
		ordered := []models.Node{first}
		for _, n := range run(g, g.Out[first.ID][0]) {
			if !listed[n.ID] {
				break
			}
			ordered = append(ordered, *n)
		}
		if len(ordered) == len(tasks) {
			return ordered
		}
	}
	return nil
}

// branchesOf returns the branch of each task, if they are distinct, hold no
// gateways, and share their split and their join. Otherwise it returns nil.
func branchesOf(g models.Graph, tasks []models.Node) (parts []fragment, split, join string) {
	for i, task := range tasks {
		in := g.In[task.ID][0]
		for !g.Node[in.From].Kind.IsGateway() && len(g.In[in.From]) == 1 {
			in = g.In[in.From][0]
		}
		nodes := run(g, in)
		if !slices.Contains(nodes, g.Node[task.ID]) || !g.Node[in.From].Kind.IsGateway() || g.Node[in.From].Kind == models.EventBased {
			return nil, "", ""
		}
		part := fragment{nodes[0].ID, nodes[len(nodes)-1].ID}
		out := g.Out[part.last]
		if len(out) == 0 || slices.Contains(parts, part) || i > 0 && (in.From != split || out[0].To != join) {
			return nil, "", ""
		}
		parts, split, join = append(parts, part), in.From, out[0].To
	}
	return parts, split, join
}

// detachBranches takes branches out of their block, and leaves one empty branch
// that is as likely as any of them was.
func (w wiring) detachBranches(parts []fragment) (gap string) {
	gap = w.detach(parts[0])
	for _, part := range parts[1:] {
		other := *w.flow(w.detach(part))
		w.deleteFlow(other.ID)
		kept, split := w.flow(gap), w.Node(other.From)
		if split.Default == gap || split.Default == other.ID {
			split.Default = ""
		}
		either := func(a, b float64) float64 {
			if split.Kind == models.Exclusive {
				return a + b
			}
			return a + b - a*b
		}
		kept.Name, kept.Probability = "", either(kept.Probability, other.Probability)
		for _, rule := range split.Rules {
			rule.Probabilities[gap] = either(rule.Probabilities[gap], rule.Probabilities[other.ID])
			delete(rule.Probabilities, other.ID)
		}
	}
	return gap
}

func (w wiring) group(kind models.Kind, parts []fragment) fragment {
	if kind == "" {
		for i, part := range parts[1:] {
			w.connect(parts[i].last, part.first, 1)
		}
		return fragment{parts[0].first, parts[len(parts)-1].last}
	}
	branches := make([]branch, len(parts))
	for i, part := range parts {
		branches[i] = branch{part, 1 / float64(len(parts))}
	}
	return w.block(kind, parts[0].first, branches...)
}

// dissolve removes a gateway that no longer splits or joins.
func (w wiring) dissolve(id string) {
	if g := w.Graph(); len(g.In[id]) == 1 && len(g.Out[id]) == 1 && g.Node[id].Kind.IsGateway() && g.Node[id].Kind != models.EventBased {
		w.delete(id)
	}
}
