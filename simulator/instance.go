package simulator

// An instance is one case, from its arrival until it is written.
type instance struct {
	number int
	key    key
	// dataKey names the streams of the attributes that the case arrives with.
	// Cases that share it are alike.
	dataKey key
	arrival int64
	program *program
	// outdated is set while the case cannot take the rules that apply to it.
	outdated bool

	marking
	history []history // by activity
	values  []value   // by attribute
	// revisions lead from the values of the first event to the present ones.
	revisions []revision
	events    []record // in order of completion
	// abandoned counts the tasks that were interrupted.
	abandoned int
}

// reset makes the instance a new case, and keeps its memory.
func (c *instance) reset(number int, k key, arrival int64) {
	c.number, c.key, c.arrival, c.outdated, c.abandoned = number, k, arrival, false, 0
	c.history, c.values, c.events, c.revisions = c.history[:0], c.values[:0], c.events[:0], c.revisions[:0]
	c.empty()
}

type history struct{ count, lastEvent int32 }

type record struct {
	activity, resource int32
	start, complete    int64
	// batch numbers, from 1, the batch that the work was part of, or is 0.
	batch int32
	// revisions counts those of the case once the event had made its own.
	revisions int32
}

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
