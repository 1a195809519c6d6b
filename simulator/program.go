package simulator

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models"
)

// A program is one version of the model, compiled for the engine.
type program struct {
	model      *models.Model
	start      *node
	nodes      []*node // by node.index; nil for the nodes of other versions
	attributes []attribute
	crews      []*crew
	// hasContexts is set once node.context is, which only running cases need.
	hasContexts bool
}

// An action is what a node does with a token.
type action uint8

const (
	pass action = iota
	work
	wait
	chooseOne
	chooseSome
	takeAll
	end
	terminate
)

var actions = map[models.Kind]action{
	models.Start: pass, models.Task: work, models.Catch: wait, models.EventBased: wait,
	models.Exclusive: chooseOne, models.Inclusive: chooseSome, models.Parallel: takeAll,
	models.End: end, models.Terminate: terminate,
}

type node struct {
	action action
	// index and key are the same in every version that has the node's id.
	index int
	key   key
	out   []edge
	in    []*node
	// mostVisits is how often one case may come by before it counts as endless.
	mostVisits int32

	task
	durations []durationRule
	choices   []choice
	// racers are the events that a waiting token can leave by.
	racers []*node
	until  models.Test
	// feeds holds, for each incoming flow of an inclusive join, the nodes from
	// which a token can reach it.
	feeds   []bitset
	context key

	source *models.Node
}

// An edge leads into a node by its incoming flow number slot.
type edge struct {
	node *node
	slot int
}

// skipMerges leads an edge past the gateways that only hand a token on. The
// bound is for a ring of them, which has no far side.
func (e *edge) skipMerges() {
	for skipped := 0; e.node.action == pass && skipped < 8; skipped++ {
		*e = e.node.out[0]
	}
}

// A durationRule and a choice apply if their test is nil or holds. The last
// of a node's always applies.
type durationRule struct {
	test     models.Test
	pool     *pool // nil for any
	duration *models.Distribution
}

type choice struct {
	test models.Test
	// chance is each outgoing flow's probability. first is its probability
	// given that no earlier flow was taken, and that one must be.
	chance, first []float64
}

// A compiler numbers nodes, activities and attributes alike in all the
// versions of one run, so that a case can move from one to another.
type compiler struct {
	nodes, activities, attributes eventlog.Names
	staff                         staff
}

func (c *compiler) compile(m *models.Model) (*program, error) {
	p := &program{model: m}
	if err := c.compileAttributes(p); err != nil {
		return nil, err
	}
	crews := c.compileCrews(p)
	byID := c.link(p)
	graph := m.Graph()
	for i := range m.Nodes {
		n := byID[m.Nodes[i].ID]
		if err := c.fill(n, m, graph.Out[n.source.ID], crews); err != nil {
			return nil, fmt.Errorf("%s: %w", n.source, err)
		}
		if n.action == chooseSome && len(n.in) > 1 {
			n.feeds = p.feeds(n)
		}
	}
	limitVisits(byID)
	for _, n := range byID {
		for i := range n.out {
			n.out[i].skipMerges()
		}
	}
	p.start = byID[graph.Start.ID]
	return p, nil
}

// link makes the nodes of p and the edges between them.
func (c *compiler) link(p *program) map[string]*node {
	byID := make(map[string]*node, len(p.model.Nodes))
	for i := range p.model.Nodes {
		source := &p.model.Nodes[i]
		n := &node{action: actions[source.Kind], index: int(c.nodes.Intern(source.ID)), key: keyOf(source.ID), source: source}
		p.nodes = grow(p.nodes, c.nodes.Len())
		p.nodes[n.index], byID[source.ID] = n, n
	}
	for _, f := range p.model.Flows {
		from, to := byID[f.From], byID[f.To]
		from.out = append(from.out, edge{to, len(to.in)})
		to.in = append(to.in, from)
	}
	return byID
}

// fill compiles the parameters of a node.
func (c *compiler) fill(n *node, m *models.Model, out []*models.Flow, crews map[string]*crew) (err error) {
	switch n.source.Kind {
	case models.Task:
		if n.task, err = c.compileTask(n.source, m, crews); err == nil {
			n.durations, err = c.durations(n.source, m, crews)
		}
	case models.Catch:
		n.racers = []*node{n}
		if n.until, err = c.test(n.source.Until, m); err == nil {
			n.durations, err = c.durations(n.source, m, crews)
		}
	case models.EventBased:
		for _, e := range n.out {
			n.racers = append(n.racers, e.node)
		}
	case models.Exclusive, models.Inclusive:
		if n.action == chooseOne && len(out) == 1 {
			n.action = pass
			break
		}
		n.choices, err = c.choices(n.source, m, out)
	}
	return err
}

func (c *compiler) durations(source *models.Node, m *models.Model, crews map[string]*crew) ([]durationRule, error) {
	var rules []durationRule
	for i, rule := range source.Durations {
		test, err := c.test(rule.When, m)
		if err != nil {
			return nil, err
		}
		compiled := durationRule{test: test, duration: &source.Durations[i].Duration}
		if rule.Pool != "" {
			compiled.pool = crews[rule.Pool].pool
		}
		rules = append(rules, compiled)
	}
	return append(rules, durationRule{duration: &source.Duration}), nil
}

func (c *compiler) choices(source *models.Node, m *models.Model, out []*models.Flow) ([]choice, error) {
	var choices []choice
	for _, rule := range rulesOf(source, out) {
		test, err := c.test(rule.When, m)
		if err != nil {
			return nil, err
		}
		ch := choice{test, make([]float64, len(out)), make([]float64, len(out))}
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
		choices = append(choices, ch)
	}
	return choices, nil
}

// rulesOf returns the rules of a choice, and last the one that its flows state.
func rulesOf(n *models.Node, out []*models.Flow) []models.Rule {
	otherwise := models.Rule{Probabilities: map[string]float64{}}
	for _, f := range out {
		otherwise.Probabilities[f.ID] = f.Probability
	}
	return append(slices.Clip(n.Rules), otherwise)
}

// test compiles a condition, and gives nil for the empty one.
func (c *compiler) test(condition models.Condition, m *models.Model) (models.Test, error) {
	if condition == "" {
		return nil, nil
	}
	return condition.Compile(m, models.Scope{
		Attribute: func(name string) int { return int(c.attributes.Intern(name)) },
		Activity:  func(name string) int { return int(c.activities.Intern(name)) },
	})
}
