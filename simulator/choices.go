package simulator

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/models"
)

// choiceFor returns the probabilities that apply to a case.
func (n *node) choiceFor(c *instance) *choice {
	choices := n.choices
	for len(choices) > 1 && choices[0].test != nil && !choices[0].test(c) {
		choices = choices[1:]
	}
	return &choices[0]
}

func (e *engine) chooseOne(t *token) {
	n := t.node
	t.edge = n.out[pick(n.choiceFor(t.instance).chance, t.instance.keyAt(n).uniform())]
}

// pick returns the share that u falls in.
func pick(shares []float64, u float64) (taken int) {
	for i, p := range shares {
		if p > 0 {
			taken = i
			if u -= p; u < 0 {
				break
			}
		}
	}
	return taken
}

// chooseSome has the outcomes of drawing until some flow is taken, in one pass.
func (e *engine) chooseSome(t *token) {
	c, n := t.instance, t.node
	choice, r := n.choiceFor(c), e.dice.stream(c.keyAt(n))
	if choice.none > 0 && r.Float64() < choice.none {
		t.edge = n.out[pick(choice.fallback, r.Float64())]
		return
	}
	i := 0
	for i < len(n.out)-1 && r.Float64() >= choice.first[i] {
		i++
	}
	t.edge = n.out[i]
	for i++; i < len(n.out); i++ {
		if r.Float64() < choice.chance[i] {
			e.newToken(c, t.within, n.out[i])
		}
	}
}

// A choice applies if its test is nil or holds. The last of a node's always does.
type choice struct {
	test models.Test
	// chance is each outgoing flow's probability. first is its probability
	// given that no earlier flow was taken, and that one must be.
	chance, first []float64
	// none is the probability that an inclusive choice takes no flow, and then one
	// by the shares in fallback. It is 0 if the choice draws again.
	none     float64
	fallback []float64
}

func (c *compiler) choices(source *models.Node, m *models.Model, out []*models.Flow) ([]choice, error) {
	var choices []choice
	for _, rule := range rulesOf(source, out) {
		test, err := c.test(rule.When, m)
		if err != nil {
			return nil, err
		}
		ch := choice{test: test, chance: make([]float64, len(out)), first: make([]float64, len(out))}
		some := 0.0 // the probability of taking this flow or a later one
		for i := len(out) - 1; i >= 0; i-- {
			p := rule.Probabilities[out[i].ID]
			if len(out) == 1 {
				p = 1
			}
			if source.Kind == models.Inclusive {
				some *= 1 - p
			}
			if some += p; p > 0 {
				ch.chance[i], ch.first[i] = p, p/some
			}
		}
		if ch.fallback = fallbackOf(source, out, ch.chance); floats.Sum(ch.fallback) > 0 {
			ch.none = 1 - some
		}
		choices = append(choices, ch)
	}
	return choices, nil
}

// fallbackOf returns each flow's chance when an inclusive choice has taken none.
func fallbackOf(n *models.Node, out []*models.Flow, chance []float64) []float64 {
	shares := make([]float64, len(out))
	if i := slices.IndexFunc(out, func(f *models.Flow) bool { return f.ID == n.Default }); i >= 0 {
		shares[i] = 1
	} else if n.PicksOne && n.Kind == models.Inclusive {
		floats.ScaleTo(shares, 1/floats.Sum(chance), chance)
	}
	return shares
}

// rulesOf returns the rules of a choice, and last the one that its flows state.
func rulesOf(n *models.Node, out []*models.Flow) []models.Rule {
	otherwise := models.Rule{Probabilities: map[string]float64{}}
	for _, f := range out {
		otherwise.Probabilities[f.ID] = f.Probability
	}
	return append(slices.Clip(n.Rules), otherwise)
}
