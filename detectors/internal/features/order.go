package features

import (
	"math/bits"

	"github.com/driftbench/driftbench/drift"
)

// orderedActivities is how many activities have their order observed: the first
// that are seen in both orders with another. A set of them is one word.
const orderedActivities = 64

// order observes which of two activities first occurs first, however far apart
// they are, for the pairs that have been seen in both orders.
var order = &Family{Name: "order", Perspective: drift.ControlFlow, New: func(o *Output) Observer {
	var (
		seen    pairIndex // the pairs in which the first came before the second
		places  []uint64  // each activity's bit, or 0
		codes   []int32   // by bit
		rivals  [orderedActivities]uint64
		earlier = o.each(func(key int32) Feature {
			a, b := codes[key/orderedActivities], codes[key%orderedActivities]
			return Feature{Kind: Flag, Words: o.about(o.activity(a)+" comes before "+o.activity(b), a, b)}
		})
	)
	place := func(a int32) uint64 {
		if *slot(&places, a) == 0 && len(codes) < orderedActivities {
			places[a], codes = 1<<len(codes), append(codes, a)
		}
		return places[a]
	}
	var firsts []int32
	var inCase []int
	return Observer{
		Learn: func(c *Case) {
			firsts = firsts[:0]
			for _, e := range c.Events {
				if b := e.Activity; *slot(&inCase, b) != c.Index+1 && len(firsts) < orderedActivities {
					for _, a := range firsts {
						if known := len(seen.pairs); int(seen.of(a, b)) == known && seen.numbers[[2]int32{b, a}] > 0 {
							if x, y := place(a), place(b); x != 0 && y != 0 {
								rivals[bits.TrailingZeros64(x)] |= y
								rivals[bits.TrailingZeros64(y)] |= x
							}
						}
					}
					inCase[b], firsts = c.Index+1, append(firsts, b)
				}
			}
		},
		Event: func(c *Case) {
			if c.placed != len(codes) { // more were learnt while it ran
				for _, e := range c.Events[:len(c.Events)-1] {
					c.ordered |= *slot(&places, e.Activity)
				}
				c.placed = len(codes)
			}
			e, _ := c.latest()
			own := *slot(&places, e.Activity)
			if own&^c.ordered == 0 {
				return
			}
			b := bits.TrailingZeros64(own)
			for before := c.ordered & rivals[b]; before != 0; before &= before - 1 {
				a := bits.TrailingZeros64(before)
				earlier.observe(c, int32(min(a, b)*orderedActivities+max(a, b)), c.Now, flag(a < b))
			}
			c.ordered |= own
		},
	}
}}
