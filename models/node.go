package models

import (
	"fmt"
	"maps"
	"slices"
)

// Kind says what a node does with a token. Except at a parallel or inclusive
// gateway, each token that arrives is handled on its own, whatever its flow.
type Kind string

// The kinds of node.
const (
	// Start gives each new case one token.
	Start Kind = "start event"
	// End takes a token. A case or a sub-process is over when it has none left.
	End Kind = "end event"
	// Terminate takes all the tokens of its sub-process or else of the case,
	// and abandons their tasks.
	Terminate Kind = "terminate event"
	// Task waits for a resource, works for a duration, and is logged.
	Task Kind = "task"
	// SubProcess holds a token while others run through its content.
	SubProcess Kind = "sub-process"
	// Boundary has no incoming flow. It gives a token when it fires, as its
	// [Attachment] says.
	Boundary Kind = "boundary event"
	// Catch holds a token for a duration, until a condition holds, or until a
	// message comes. It needs no resource and is not logged.
	Catch Kind = "intermediate event"
	// Exclusive sends a token down one flow. The probabilities sum to 1.
	Exclusive Kind = "exclusive gateway"
	// Parallel waits for a token on each incoming flow, then takes every
	// outgoing one.
	Parallel Kind = "parallel gateway"
	// Inclusive waits until no more tokens can reach its empty incoming flows.
	// It then takes each outgoing flow with that flow's own probability. If it
	// took none, it takes its default flow or else draws again.
	Inclusive Kind = "inclusive gateway"
	// EventBased leads only to Catch nodes, which race: the token goes on from
	// the first to fire, and from a random one of them in a tie.
	EventBased Kind = "event-based gateway"
)

// IsGateway reports whether a node of this kind may have several outgoing flows.
func (k Kind) IsGateway() bool {
	return k == Exclusive || k == Parallel || k == Inclusive || k == EventBased
}

// IsActivity reports whether a node of this kind may have a loop and boundary events.
func (k Kind) IsActivity() bool { return k == Task || k == SubProcess }

func (k Kind) isEnd() bool { return k == End || k == Terminate }

// IsChoice reports whether a node of this kind draws among its outgoing flows.
func (k Kind) IsChoice() bool { return k == Exclusive || k == Inclusive }

// A Node is an event, an activity or a gateway.
type Node struct {
	// ID is unique among nodes and flows, and stays the same under edits.
	ID string
	// Name is, for a task, the activity in the log. Tasks may share one.
	Name string
	Kind Kind

	// Duration is the service time of a Task, or the delay of an event.
	Duration Distribution
	// Durations replace Duration; the first that applies is used.
	Durations []DurationRule
	// Pools names the pools whose resources may do a Task. A task with none
	// starts at once and has no resource. Tasks may share the slice.
	Pools []string
	Work
	// Until makes an event fire as soon as it holds, in place of a delay. It is
	// checked when the token arrives and after each task of the case.
	Until Condition
	// Rules replace the probabilities on the flows out of a choice; the first
	// whose condition holds is used.
	Rules []Rule
	// Default is the id of the flow that an Inclusive takes if it takes no
	// other. That flow's probability is 0.
	Default string
	// PicksOne has an Inclusive that took no flow, and has no default, pick one
	// in proportion to the probabilities, as Prosimos does.
	PicksOne bool

	// Content is the id of the node at which a SubProcess begins. All that can be
	// reached from there lies within it.
	Content    string
	Loop       Loop
	Attachment Attachment
	// Awaits names the message or signal that fires a Catch or a Boundary.
	Awaits string
	// Throw is for a Catch, an End or a Terminate. Nodes may share its slices.
	Throw Throw

	// Bounds is the node's place in the diagram, or zero if it has none.
	Bounds Box
}

// String names the node for a message, by kind, name and id.
func (n Node) String() string {
	if n.Name == "" {
		return fmt.Sprintf("%s %s", n.Kind, n.ID)
	}
	return fmt.Sprintf("%s %q (%s)", n.Kind, n.Name, n.ID)
}

// Clone returns a copy that shares nothing that can be changed.
func (n Node) Clone() Node {
	n.Durations, n.Pools, n.Rules = slices.Clone(n.Durations), slices.Clone(n.Pools), slices.Clone(n.Rules)
	n.Work = n.Work.Clone()
	for i, rule := range n.Rules {
		n.Rules[i].Probabilities = maps.Clone(rule.Probabilities)
	}
	return n
}

// A DurationRule is the duration for some cases, or for one pool.
type DurationRule struct {
	When     Condition // empty for every case
	Pool     string    // empty for every pool
	Duration Distribution
}

// A Rule gives the probabilities of a choice for the cases that meet a condition.
type Rule struct {
	When Condition
	// Probabilities is keyed by flow id. A flow that is absent has 0.
	Probabilities map[string]float64
}

// A Flow leads from one node to another, both given by id.
type Flow struct {
	ID, Name string
	From, To string
	// Probability counts only where a choice has several outgoing flows.
	Probability float64
	// Waypoints is the flow's route in the diagram, or nil if it has none.
	Waypoints []Point
}

// A Point is a place in a diagram, in pixels from the top left.
type Point struct{ X, Y float64 }

// A Box is a rectangle in a diagram, by its top left corner.
type Box struct{ X, Y, Width, Height float64 }
