package models

import (
	"errors"
	"fmt"
	"slices"
)

// MaxRuns is the limit on the runs of one loop, and on the firings of one timer.
const MaxRuns = 10_000

// A Loop has a task or a sub-process run several times for one token, as BPMN's
// loop and multi-instance markers do. With the zero Loop it runs once.
type Loop struct {
	// Times is the number of runs. A fraction is the chance of one run more.
	Times Distribution
	// Again is the chance of a further run, after those and after each further one.
	Again float64
	// Most bounds the runs. It is above 0 in every Loop but the zero one.
	Most int
	// Parallel starts all the runs at once.
	Parallel bool
}

// IsSet reports whether the activity has a loop at all.
func (l Loop) IsSet() bool { return l.Most > 0 }

// Mean returns the mean number of runs, or a little more if Most often bounds them.
func (l Loop) Mean() float64 {
	if !l.IsSet() {
		return 1
	}
	return min(l.Times.Mean()+l.Again/(1-l.Again), float64(l.Most))
}

// Validate reports a number of runs that cannot be drawn.
func (l Loop) Validate() error {
	switch {
	case l.Most < 0 || l.Most > MaxRuns || !(l.Times.Mean() >= 0 && l.Times.Mean() <= MaxRuns):
		return fmt.Errorf("the number of runs is out of range; use from 0 to %d", MaxRuns)
	case !(l.Again >= 0 && l.Again <= 1) || l.Again == 1 && l.Most == MaxRuns:
		return errors.New("the loop would never end; give again a probability below 1")
	}
	return l.Times.Validate()
}

// An Attachment ties a [Boundary] event to the activity during which it may fire.
// It fires when a [Throw] names it, when the message that it awaits comes, and
// of itself: after the node's duration, or when the node's condition holds.
type Attachment struct {
	// Host is the id of a task or a sub-process.
	Host string
	// Inside makes it the start of an event sub-process. Its token then moves
	// within the host, which ends as usual when it has no token left.
	Inside bool
	// Interrupts cancels all that goes on in the host. A task leaves no event.
	Interrupts bool
	// Compensates makes the path from the event the way to undo the host once
	// that has completed. Such an event fires in no other way.
	Compensates bool

	// Probability is the share of the host's executions in which the event
	// fires of itself, if the host lasts long enough.
	Probability float64
	// Untimed has it fire at a random moment in place of its duration, and at
	// the latest as the host is about to end.
	Untimed bool
	// Times is how often it may fire of itself in one execution.
	Times int
}

// A Throw is what an event does to other parts of its case as a token passes,
// in the order of these fields.
type Throw struct {
	// Messages are kept until a node that [Node.Awaits] them takes them.
	Messages []string
	// Signals reach only the nodes that await them at that moment.
	Signals []string
	// Compensation, unless it is nil, holds the token until work is undone.
	Compensation *Compensation
	// Raises is the id of a boundary event on a sub-process around the event.
	Raises string
	// Outer is how many sub-processes around its own a [Terminate] ends too.
	Outer int
}

// A Compensation undoes the activities that have completed in the thrower's
// process or sub-process: each once, and the latest first.
type Compensation struct {
	// Activity is the id of the only one to undo, or empty.
	Activity string
	// Outer is for a thrower in an event sub-process, which undoes the
	// activities around that.
	Outer bool
}

// findScopes notes for each node the sub-process that it lies in.
func (g *Graph) findScopes() {
	g.Within, g.hasEnd = map[string]*Node{}, map[*Node]bool{}
	seen, found := map[*Node]bool{nil: true}, []*Node(nil)
	visit := func(id string, within *Node) {
		if n := g.Node[id]; !seen[n] {
			seen[n], g.Within[id], found = true, within, append(found, n)
		}
	}
	for visit(g.Start.ID, nil); len(found) > 0; found = found[1:] {
		n := found[0]
		if n.Kind.isEnd() {
			g.hasEnd[g.Within[n.ID]] = true
		}
		for _, f := range g.Out[n.ID] {
			visit(f.To, g.Within[n.ID])
		}
		for _, b := range g.Boundaries[n.ID] {
			if b.Attachment.Inside {
				visit(b.ID, n)
			} else {
				visit(b.ID, g.Within[n.ID])
			}
		}
		if n.Kind == SubProcess {
			visit(n.Content, n)
		}
	}
}

// validateScope checks how a node stands to the sub-processes and activities
// around it. The error goes after the node's name.
func (g Graph) validateScope(n *Node) error {
	host := g.Node[n.Attachment.Host]
	switch {
	case slices.ContainsFunc(g.Out[n.ID], func(f *Flow) bool { return g.Within[f.To] != g.Within[n.ID] }):
		return errors.New("has a flow across the border of a sub-process; connect it within its own")
	case n.Kind == SubProcess && (g.Within[n.Content] != n || g.Node[n.Content].Kind.IsActivity()):
		return errors.New("has no content of its own; begin it with an event or a gateway")
	case n.Loop.IsSet() && !n.Kind.IsActivity():
		return errors.New("has a loop; only a task or a sub-process can")
	case n.Throw.Raises != "" && (g.Node[n.Throw.Raises] == nil || g.Node[n.Throw.Raises].Kind != Boundary):
		return fmt.Errorf("raises %q, which is no boundary event; name one", n.Throw.Raises)
	case n.Kind == Boundary && (!host.Kind.IsActivity() || n.Attachment.Inside && host.Kind != SubProcess):
		return fmt.Errorf("is attached to %s; attach it to an activity", host)
	}
	return nil
}

// Validate reports a probability or a number of firings that is out of range.
func (a Attachment) Validate() error {
	if !(a.Probability >= 0 && a.Probability <= 1) || a.Times < 0 || a.Times > MaxRuns {
		return fmt.Errorf("the event is out of range; use a probability from 0 to 1, and at most %d times", MaxRuns)
	}
	return nil
}
