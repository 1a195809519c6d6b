package bpmn

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

func hasCondition(flow *element) bool {
	condition := flow.first("conditionExpression")
	return condition != nil && len(condition.text) > 0
}

// addFlows connects the exit of a flow node to all that follows it.
func (l *level) addFlows(e *element, exit string) {
	flows := l.out[e.id()]
	_, isGateway := gateways[e.tag]
	switch {
	case len(flows) == 0:
		l.addEndAfter(exit)
	case len(flows) == 1 || isGateway:
		l.addEach(e, exit, flows)
	default:
		l.addSplit(e, exit)
	}
}

// addSplit puts gateways after an activity or event that has several flows. A
// flow with no condition is always taken, and the default flow when no
// conditional one is.
func (l *level) addSplit(e *element, exit string) {
	flows, fallback := l.out[e.id()], l.defaultOf(e)
	var always, chosen []*element
	for _, f := range flows {
		// Beside a default flow, an empty condition is one that nobody wrote out.
		if hasCondition(f) || fallback != "" && (l.prefix+f.id() == fallback || f.first("conditionExpression") != nil) {
			chosen = append(chosen, f)
		} else {
			always = append(always, f)
		}
	}
	add := func(suffix string, gateway models.Node, flows []*element) {
		gateway.ID, gateway.Name = l.prefix+e.id()+suffix, e.name()
		l.add(gateway)
		l.connect(exit, gateway.ID)
		l.addEach(e, gateway.ID, flows)
		exit = gateway.ID
	}
	switch {
	case l.options.Prosimos || len(chosen) == 0 || fallback != "" && len(chosen) == 1:
		add("_split", models.Node{Kind: models.Parallel}, flows)
		return
	case fallback == "":
		add("_split", models.Node{Kind: models.Inclusive}, flows)
		for i, f := range flows {
			if slices.Contains(always, f) {
				l.model.Flows[len(l.model.Flows)-len(flows)+i].Probability = 1
			}
		}
		return
	case len(always) > 0:
		add("_fork", models.Node{Kind: models.Parallel}, always)
	}
	if len(chosen) == 2 {
		add("_split", models.Node{Kind: models.Exclusive}, chosen)
	} else {
		add("_split", models.Node{Kind: models.Inclusive, Default: fallback}, chosen)
	}
}

// defaultOf returns the id that a node's default flow has in the model, or "".
func (l *level) defaultOf(e *element) string {
	if l.options.Prosimos || !slices.ContainsFunc(l.out[e.id()], func(f *element) bool { return f.id() == e.attr("default") }) {
		return ""
	}
	return l.prefix + e.attr("default")
}

func (l *level) addEach(e *element, from string, flows []*element) {
	for _, f := range flows {
		to := l.byID[f.attr("targetRef")]
		flow := models.Flow{ID: l.prefix + f.id(), Name: f.name(), From: from, To: l.entryOf(to)}
		if e.tag == "eventBasedGateway" && to.tag == "receiveTask" && !l.awaited[to.id()] {
			// The task gets an event in front of it, for a message from outside.
			flow.To += "_message"
			if !l.raced[to] {
				l.raced[to] = true
				l.add(models.Node{ID: flow.To, Name: to.name(), Kind: models.Catch, Duration: DefaultWait})
				l.connect(flow.To, l.entryOf(to))
			}
		}
		l.model.Flows = append(l.model.Flows, flow)
	}
}

// evenOdds gives the choices of a model their default probabilities.
func evenOdds(m *models.Model) {
	g := m.Graph()
	for _, n := range m.Nodes {
		for _, f := range g.Out[n.ID] {
			if n.Kind == models.Exclusive {
				f.Probability = 1 / float64(len(g.Out[n.ID]))
			} else if n.Kind == models.Inclusive && f.Probability == 0 && f.ID != n.Default {
				f.Probability = 0.5
			}
		}
	}
}
