package simulator

import "slices"

// feeds returns, for each incoming flow of a join, the nodes from which a token
// can reach it without passing the join.
func (p *program) feeds(join *node) []bitset {
	feeds := make([]bitset, len(join.in))
	for slot, last := range join.in {
		feeds[slot] = make(bitset, words(len(p.nodes)))
		for stack := []*node{last}; len(stack) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if n != join && !feeds[slot].has(n.index) {
				feeds[slot].add(n.index)
				stack = append(stack, n.in...)
			}
		}
	}
	return feeds
}

// limitVisits allows few visits to the nodes from which no end can be reached.
// A loop with no exit would else fill the queues, and pass for an overload.
func limitVisits(nodes []*node) {
	var canEnd []*node
	terminates := false // then something else may end the loop
	for _, n := range nodes {
		terminates = terminates || n.action == terminate || n.action == listen || n.awaitsMail()
	}
	for _, n := range nodes {
		if n.mostVisits = trappedVisits; n.action == end || terminates {
			n.mostVisits, canEnd = mostVisits, append(canEnd, n)
		}
	}
	for i := 0; i < len(canEnd); i++ {
		for _, n := range canEnd[i].in {
			if n.mostVisits != mostVisits && n.mayGoTo(canEnd[i]) {
				n.mostVisits, canEnd = mostVisits, append(canEnd, n)
			}
		}
	}
}

// mayGoTo reports whether a flow that some case can take leads to next.
func (n *node) mayGoTo(next *node) bool {
	for i, e := range n.out {
		if e.node == next && (n.choices == nil || slices.ContainsFunc(n.choices, func(c choice) bool { return c.chance[i] > 0 || c.fallback[i] > 0 })) {
			return true
		}
	}
	return false
}
