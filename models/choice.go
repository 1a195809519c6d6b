package models

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// roundingSlack is how far from 1 typed probabilities may sum and still be
// scaled to 1, as 0.33, 0.33 and 0.33 are.
const roundingSlack = 0.0101

// CompleteChoice returns a probability for each flow out of a choice, by flow
// id, from those given for some. At an exclusive choice the other flows share
// what is left, in their present proportions. At an inclusive one they keep
// their own, and the default flow has none.
func (n Node) CompleteChoice(out []*Flow, given map[string]float64) map[string]float64 {
	all := make(map[string]float64, len(out))
	var sum, othersSum, others float64
	for _, f := range out {
		if p, ok := given[f.ID]; ok {
			all[f.ID], sum = p, sum+p
		} else {
			all[f.ID], othersSum, others = f.Probability, othersSum+f.Probability, others+1
		}
	}
	if n.Default != "" {
		all[n.Default] = 0
	}
	if n.Kind != Exclusive {
		return all
	}
	left := max(1-sum, 0)
	for _, f := range out {
		switch _, ok := given[f.ID]; {
		case !ok && othersSum > 0:
			all[f.ID] *= left / othersSum
		case !ok:
			all[f.ID] = left / others
		case others == 0 && math.Abs(sum-1) <= roundingSlack:
			all[f.ID] /= sum
		}
	}
	return all
}

// SetProbabilities sets those of the given flows, by id, and completes their
// choices. It returns the ids, sorted, that are of no flow out of a choice.
func (m *Model) SetProbabilities(given map[string]float64) (unused []string, err error) {
	g, left := m.Graph(), maps.Clone(given)
	for _, n := range m.Nodes {
		if out := g.Out[n.ID]; len(out) == 1 && given[out[0].ID] == 1 {
			delete(left, out[0].ID) // it holds, though there is no choice
		} else if n.Kind.IsChoice() && len(out) > 1 {
			all := n.CompleteChoice(out, given)
			for _, f := range out {
				f.Probability = all[f.ID]
				delete(left, f.ID)
			}
			if err := n.ValidateChoice(out); err != nil {
				return nil, fmt.Errorf("%s: %w", n, err)
			}
		}
	}
	return slices.Sorted(maps.Keys(left)), nil
}
