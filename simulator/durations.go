package simulator

import (
	"math/rand/v2"
)

// draw returns the milliseconds that a task or timer takes. The crew may be nil.
func (e *engine) draw(n *node, c *instance, by *crew, r *rand.Rand) int64 {
	rules := n.durations
	for len(rules) > 1 && !rules[0].appliesTo(c, by) {
		rules = rules[1:]
	}
	seconds := rules[0].duration.Seconds(r)
	if by != nil {
		seconds /= by.Speed
	}
	return milliseconds(seconds)
}

func (r *durationRule) appliesTo(c *instance, by *crew) bool {
	return (r.pool == nil || by != nil && by.pool == r.pool) && (r.test == nil || r.test(c))
}
