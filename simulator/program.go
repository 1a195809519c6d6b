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
	updates    [][]update // by activity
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
	open
	listen
	trigger
	post
	compensate
	raise
)

var actions = map[models.Kind]action{
	models.Start: pass, models.Task: work, models.Catch: wait, models.EventBased: wait,
	models.Exclusive: chooseOne, models.Inclusive: chooseSome, models.Parallel: takeAll,
	models.End: end, models.Terminate: terminate, models.SubProcess: open, models.Boundary: listen,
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
	// mailbox is the one that an event takes from, and messages and signals are
	// those that a node posts to.
	mailbox           int
	messages, signals []int

	// content is where the tokens begin in the scope that the node opens. A frame
	// is around all the runs of one activity.
	content   edge
	isFrame   bool
	loop      *models.Loop
	listeners []*node
	usual     *float64 // what usualSeconds has found
	// host opens the scope in which a boundary event listens.
	host, raises *node
	// undo is the handler that compensates an activity, and undoes the index of
	// the activity that a compensation names.
	undo   *node
	undoes int

	// feeds holds, for each incoming flow of an inclusive join, the nodes from
	// which a token can reach it.
	feeds   []bitset
	context key

	source *models.Node
}

// A durationRule applies if its test is nil or holds. The last of a node's
// always does.
type durationRule struct {
	test     models.Test
	pool     *pool // nil for any
	duration *models.Distribution
}

// A compiler numbers nodes, activities and attributes alike in all the
// versions of one run, so that a case can move from one to another.
type compiler struct {
	nodes, activities, attributes, mailboxes eventlog.Names
	// now is the clock of the run.
	now   *int64
	staff staff
}

func (c *compiler) compile(m *models.Model) (*program, error) {
	m = m.Localized()
	p := &program{model: m}
	if err := c.compileAttributes(p); err != nil {
		return nil, err
	}
	crews, graph := c.compileCrews(p), m.Graph()
	elements := c.link(p, graph)
	for i := range m.Nodes {
		n := elements[m.Nodes[i].ID].main
		if err := c.fill(n, m, graph.Out[n.source.ID], crews); err != nil {
			return nil, fmt.Errorf("%s: %w", n.source, err)
		}
		if n.action == chooseSome && len(n.in) > 1 {
			n.feeds = p.feeds(n)
		}
	}
	limitVisits(p.ownNodes())
	for _, n := range p.ownNodes() {
		for i := range n.out {
			n.out[i].skipMerges()
		}
	}
	p.start = elements[graph.Start.ID].main
	return p, nil
}

// node returns the node with an index, or nil if this version has none.
func (p *program) node(index int) *node {
	if index < len(p.nodes) {
		return p.nodes[index]
	}
	return nil
}

func (p *program) ownNodes() []*node {
	return slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return n == nil })
}

// fill compiles the parameters of a node.
func (c *compiler) fill(n *node, m *models.Model, out []*models.Flow, crews map[string]*crew) (err error) {
	switch n.source.Kind {
	case models.Task:
		if n.task, err = c.compileTask(n.source, m, crews); err == nil {
			n.durations, err = c.durations(n.source, m, crews)
		}
	case models.Catch, models.Boundary:
		if n.racers = []*node{n}; n.source.Awaits != "" {
			n.mailbox = int(c.mailboxes.Intern(n.source.Awaits))
		}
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

// test compiles a condition, and gives nil for the empty one.
func (c *compiler) test(condition models.Condition, m *models.Model) (models.Test, error) {
	if condition == "" {
		return nil, nil
	}
	return condition.Compile(m, models.Scope{
		Attribute: func(name string) int { return int(c.attributes.Intern(name)) },
		Now:       func() int64 { return *c.now },
		Activity:  func(name string) int { return int(c.activities.Intern(name)) },
	})
}
