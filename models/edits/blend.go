package edits

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/models"
)

// blend moves the parameters of m back to the part t of the way from before,
// which has the same graph. What has no halfway, such as a new
// pool, stays as it is in m unless t is 0.
func blend(before, m *models.Model, t float64) {
	if t == 0 {
		*m = *before.Clone()
		return
	}
	blendArrivals(before, m, t)
	blendStaff(before, m, t)
	blendAttributes(before, m, t)
	oldGraph, g := before.Graph(), m.Graph()
	for i := range m.Nodes {
		old, n := &before.Nodes[i], &m.Nodes[i]
		if old.Attachment.Untimed == n.Attachment.Untimed {
			blendDurations(old, n, t)
		}
		blendScope(old, n, t)
		if isSplit(g, n) {
			blendChoice(choiceRules(oldGraph, old), g, n, t)
		}
	}
}

func between(a, b, t float64) float64 { return a + t*(b-a) }

// blendShares goes only as far as keeps every share from 0 to 1, so that
// shares that sum to 1 still do.
func blendShares(old, shares []float64, t float64) {
	for i, p := range shares {
		if p > old[i] {
			t = min(t, (1-old[i])/(p-old[i]))
		} else if p < old[i] {
			t = min(t, old[i]/(old[i]-p))
		}
	}
	for i, p := range shares {
		shares[i] = max(between(old[i], p, t), 0)
	}
}

// pairs calls visit for each pair of an old and a new rule that can be the
// first of their lists to apply to one case, in an order that keeps them first.
func pairs[R any](old, rules []R, sameCases func(a, b R) bool, visit func(old, rule R)) {
	aligned := slices.EqualFunc(old, rules, sameCases)
	for i, rule := range rules {
		for j, o := range old {
			if !aligned || i == j {
				visit(o, rule)
			}
		}
	}
}

func both(a, b models.Condition) models.Condition {
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	return "(" + a + ") && (" + b + ")"
}

// durationRules returns a node's rules, and last its duration for other cases.
func durationRules(n *models.Node) []models.DurationRule {
	return append(slices.Clone(n.Durations), models.DurationRule{Duration: n.Duration})
}

func blendDurations(old, n *models.Node, t float64) {
	var blended []models.DurationRule
	sameCases := func(a, b models.DurationRule) bool { return a.When == b.When && a.Pool == b.Pool }
	pairs(durationRules(old), durationRules(n), sameCases, func(a, b models.DurationRule) {
		if a.Pool == "" || b.Pool == "" || a.Pool == b.Pool {
			blended = append(blended, models.DurationRule{
				When: both(a.When, b.When), Pool: cmp.Or(a.Pool, b.Pool), Duration: a.Duration.Blend(b.Duration, t),
			})
		}
	})
	last := len(blended) - 1
	n.Durations, n.Duration = append(n.Durations[:0], blended[:last]...), blended[last].Duration
}

// choiceRules returns a choice's rules, and last its odds for other cases.
func choiceRules(g models.Graph, n *models.Node) []models.Rule {
	return append(slices.Clone(n.Rules), models.Rule{Probabilities: n.CompleteChoice(g.Out[n.ID], nil)})
}

func blendChoice(old []models.Rule, g models.Graph, n *models.Node, t float64) {
	rules, out := choiceRules(g, n), g.Out[n.ID]
	n.Rules = nil
	pairs(old, rules, func(a, b models.Rule) bool { return a.When == b.When }, func(a, b models.Rule) {
		from, to := make([]float64, len(out)), make([]float64, len(out))
		for i, f := range out {
			from[i], to[i] = a.Probabilities[f.ID], b.Probabilities[f.ID]
		}
		blendShares(from, to, t)
		given := map[string]float64{}
		for i, f := range out {
			given[f.ID] = to[i]
		}
		setOdds(g, n, both(a.When, b.When), given)
	})
}
