package simulator

import "github.com/driftbench/driftbench/models"

// An instance is one case, from its arrival until it is written.
type instance struct {
	number  int
	key     key
	arrival int64
	program *program
	// outdated is set while the case cannot take the rules that apply to it.
	outdated bool

	tokens           []*token
	atInclusiveJoins int
	// watches is set once a token has waited for a condition.
	watches bool

	visits  []int32   // by node
	history []history // by activity
	values  []value   // by attribute
	events  []record  // in order of completion
}

type history struct{ count, lastEvent int32 }

type value struct {
	models.Value
	drawn, visible bool
}

type record struct {
	activity, resource int32
	start, complete    int64
}

// Attribute, Count and Took answer conditions, as a [models.Case].
func (c *instance) Attribute(attribute int) models.Value { return c.values[attribute].Value }

func (c *instance) Count(activity int) int { return int(c.history[activity].count) }

func (c *instance) Took(activity int) float64 {
	h := c.history[activity]
	if h.count == 0 {
		return 0
	}
	return float64(c.events[h.lastEvent].complete-c.events[h.lastEvent].start) / 1000
}

func (c *instance) arrivedAt() moment { return moment{int64(c.number), c.arrival} }

// keyAt names the random stream of the case's latest visit to a node.
func (c *instance) keyAt(n *node) key { return c.key.with(n.key + key(c.visits[n.index])) }
