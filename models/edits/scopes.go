package edits

import (
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// blendScope blends a node's loop, and how often it fires as a boundary event.
func blendScope(old, n *models.Node, t float64) {
	count := func(from, to int) int {
		return max(1, min(int(math.Round(between(float64(from), float64(to), t))), models.MaxRuns))
	}
	if n.Loop.IsSet() {
		from, to := loopOf(old), &n.Loop
		to.Times, to.Most = from.Times.Blend(to.Times, t), count(from.Most, to.Most)
		to.Again = max(0, min(between(from.Again, to.Again, t), max(to.Again, mostRepeats)))
	}
	if from, to := old.Attachment, &n.Attachment; from != *to {
		to.Probability, to.Times = max(0, min(between(from.Probability, to.Probability, t), 1)), count(from.Times, to.Times)
	}
}

// scope compares the loops of two nodes, or how they fire as boundary events.
func (c *comparison) scope(old, n *models.Node) {
	if n.Kind == models.Boundary {
		affected := activitiesAt(c.now, c.now.Out[n.ID])
		if n.Attachment.Interrupts {
			affected = append(affected, activitiesIn(c.now, c.now.Node[n.Attachment.Host])...)
		}
		c.note(drift.ControlFlow, "the event "+label(n), firingText(old), firingText(n), affected...)
	} else if old.Loop.IsSet() || n.Loop.IsSet() {
		c.note(drift.ControlFlow, "the runs of "+label(n), loopText(old), loopText(n), activitiesIn(c.now, n)...)
	}
}

// activitiesIn returns the activity of a task, or those within a sub-process.
func activitiesIn(g models.Graph, n *models.Node) (activities []string) {
	for _, task := range g.Node {
		for at := task; isTask(task) && at != nil; at = g.Within[at.ID] {
			if at == n {
				activities = append(activities, task.Name)
			}
		}
	}
	return activities
}

func firingText(n *models.Node) string {
	how := n.Attachment
	text := probability(how.Probability).String()
	if !how.Untimed {
		text += " after " + durationText(n)
	}
	if how.Times > 1 {
		text += fmt.Sprintf(", up to %d times", how.Times)
	}
	return text
}

func loopText(n *models.Node) string {
	l := loopOf(n)
	text := l.Times.NumberString()
	if l.Again > 0 {
		text += ", then again " + probability(l.Again).String() + " of the time"
	}
	if l.Most < models.MaxRuns {
		text += fmt.Sprint(", at most ", l.Most)
	}
	if l.Parallel {
		text += ", in parallel"
	}
	return text
}

// checkFree refuses to give a new place or new parallel neighbours to nodes that
// other paths depend on, since the model might then deadlock.
func checkFree(g models.Graph, nodes ...*models.Node) error {
	for _, n := range nodes {
		if i := slices.IndexFunc(g.Boundaries[n.ID], func(b *models.Node) bool { return !b.Attachment.Inside && !b.Attachment.Compensates }); i >= 0 {
			return fmt.Errorf("%s has %s, whose path would not fit any more; use another edit, or draw the new model", n, g.Boundaries[n.ID][i])
		}
		if n.Awaits != "" || len(n.Throw.Messages) > 0 {
			return fmt.Errorf("%s exchanges messages, which might then never come; use another edit, or draw the new model", n)
		}
	}
	return nil
}

// prune removes what no token can reach any more, as the paths from the
// boundary events of a removed task.
func (w wiring) prune() {
	g, reached := w.Graph(), map[string]bool{}
	for _, n := range g.Reach(g.Start.ID, nil) {
		reached[n.ID] = true
	}
	w.Nodes = slices.DeleteFunc(w.Nodes, func(n models.Node) bool { return !reached[n.ID] })
	w.Flows = slices.DeleteFunc(w.Flows, func(f models.Flow) bool { return !reached[f.From] })
}
