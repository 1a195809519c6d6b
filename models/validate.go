package models

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Limits on the size of a model.
const (
	MaxNodes      = 10_000
	MaxFlows      = 20_000
	MaxPools      = 5_000
	MaxAttributes = 1_000
	MaxResources  = 1_000_000 // in all pools together
	// maxAssignments counts the pairs of a task and a pool that may do it.
	maxAssignments = 200_000
)

// shareSlack is how far from 1 a set of shares may sum, by rounding.
const shareSlack = 1e-6

// Validate reports the first fault that would keep the model from running, and
// names the element. Deadlocks and endless loops show only in a simulation.
func (m *Model) Validate() error {
	if err := m.ValidateGraph(); err != nil {
		return err
	}
	if len(m.Pools) > MaxPools || len(m.Attributes) > MaxAttributes {
		return fmt.Errorf("the model has more than %d pools or %d attributes; merge some", MaxPools, MaxAttributes)
	}
	if err := cmp.Or(m.validateArrivals(), m.validatePools(), m.validateAttributes()); err != nil {
		return err
	}
	g := m.Graph()
	for _, n := range m.Nodes {
		if err := m.validateParameters(n, g.Out[n.ID]); err != nil {
			return fmt.Errorf("%s: %w", n, err)
		}
	}
	return nil
}

// ValidateGraph is the part of [Model.Validate] that needs no parameters.
func (m *Model) ValidateGraph() error {
	if len(m.Nodes) > MaxNodes || len(m.Flows) > MaxFlows {
		return fmt.Errorf("the model has more than %d nodes or %d flows; simulate a part of it", MaxNodes, MaxFlows)
	}
	if err := m.validateIDs(); err != nil {
		return err
	}
	g := m.Graph()
	if g.Start == nil {
		return errors.New("the model has no start event; add one")
	}
	for _, f := range m.Flows {
		if g.Node[f.From] == nil || g.Node[f.To] == nil {
			return fmt.Errorf("flow %s leads from %q to %q, which are not both in the process; connect or delete it", f.ID, f.From, f.To)
		}
	}
	for _, n := range m.Nodes {
		if n.Kind == SubProcess && g.Node[n.Content] == nil {
			return fmt.Errorf("%s has no content; give it some, or make it a task", n)
		}
	}
	reached := map[*Node]bool{}
	for _, n := range g.Reach(g.Start.ID, nil) {
		reached[n] = true
	}
	var lost *Node // an activity if there is one, as reading a file adds other nodes
	for i := range m.Nodes {
		if n := &m.Nodes[i]; !reached[n] && (lost == nil || n.Kind.IsActivity() && !lost.Kind.IsActivity()) {
			lost = n
		}
	}
	if lost != nil {
		return fmt.Errorf("%s cannot be reached from the start; connect or delete it", lost)
	}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		if err := cmp.Or(g.validateWiring(n), g.validateScope(n)); err != nil {
			return fmt.Errorf("%s %w", n, err)
		}
	}
	return nil
}

func (m *Model) validateIDs() error {
	ids := append(namesOf(m.Nodes, func(n Node) string { return n.ID }), namesOf(m.Flows, func(f Flow) string { return f.ID })...)
	if id, ok := repeated(ids); ok {
		return fmt.Errorf("two elements have the id %q; give each its own", id)
	}
	return nil
}

func repeated(names []string) (name string, ok bool) {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name] {
			return name, true
		}
		seen[name] = true
	}
	return "", false
}

func (g Graph) validateWiring(n *Node) error {
	out, ends := g.Out[n.ID], n.Kind.isEnd()
	switch {
	case !ends && !n.Kind.IsGateway() && !n.Kind.IsActivity() && n.Kind != Start && n.Kind != Catch && n.Kind != Boundary:
		return errors.New("is of no known kind")
	case n.Kind == Task && n.Name == "":
		return errors.New("has no name; give it one")
	case (n.Kind == Start || n.Kind == Boundary) && len(g.In[n.ID]) > 0:
		return errors.New("has an incoming flow; lead that to a gateway after it")
	case ends && len(out) > 0:
		return errors.New("has an outgoing flow; delete that")
	case !ends && len(out) == 0:
		return errors.New("leads nowhere; add a flow to an end event")
	case !n.Kind.IsGateway() && len(out) > 1:
		return errors.New("has several outgoing flows; put a gateway after it")
	case n.Default != "" && (n.Kind != Inclusive || !slices.ContainsFunc(out, func(f *Flow) bool { return f.ID == n.Default })):
		return fmt.Errorf("has the default flow %s, which leaves no inclusive gateway here; correct the id", n.Default)
	}
	for _, f := range out {
		if n.Kind == EventBased && g.Node[f.To].Kind != Catch {
			return fmt.Errorf("leads to %s; it may lead only to intermediate events", g.Node[f.To])
		}
	}
	return nil
}

func validateDuration(d Distribution) error {
	if d.Mean() < 0 {
		return errors.New("the mean duration is negative; make it 0 or more")
	}
	return d.Validate()
}

func (m *Model) validateParameters(n Node, out []*Flow) error {
	durations, conditions, pools := []Distribution{n.Duration}, []Condition(nil), slices.Clone(n.Pools)
	for _, rule := range n.Durations {
		durations, conditions = append(durations, rule.Duration), append(conditions, rule.When)
		if rule.Pool != "" {
			pools = append(pools, rule.Pool)
		}
	}
	for _, rule := range n.Rules {
		conditions = append(conditions, rule.When)
	}
	for _, d := range durations {
		if err := validateDuration(d); err != nil {
			return err
		}
	}
	if err := n.Until.ValidateUntil(m); err != nil {
		return err
	}
	for _, c := range conditions {
		if _, _, err := c.Names(m); err != nil {
			return err
		}
	}
	for _, name := range pools {
		if _, err := m.FindPool(name); err != nil {
			return err
		}
	}
	if n.Kind.IsChoice() && len(out) > 1 {
		return n.ValidateChoice(out)
	}
	return cmp.Or(m.validateWork(n.Work), n.Loop.Validate(), n.Attachment.Validate())
}

// ValidateChoice reports probabilities, on the flows out of a choice or in its
// rules, that cannot be drawn from.
func (n Node) ValidateChoice(out []*Flow) error {
	validate := func(byFlow map[string]float64) error {
		shares := slices.Sorted(maps.Values(byFlow))
		if n.Default != "" {
			shares = append(shares, 1) // it is there when all others are 0
		}
		return validateShares(shares, n.Kind)
	}
	shares := map[string]float64{}
	for _, f := range out {
		shares[f.ID] = f.Probability
	}
	for _, rule := range n.Rules {
		for id := range rule.Probabilities {
			if _, ok := shares[id]; !ok {
				return fmt.Errorf("when `%s`: flow %s does not leave it", rule.When, id)
			}
		}
		if err := validate(rule.Probabilities); err != nil {
			return fmt.Errorf("when `%s`: %w", rule.When, err)
		}
	}
	return validate(shares)
}

func validateShares(shares []float64, kind Kind) error {
	total := 0.0
	for _, p := range shares {
		if !(p >= 0 && p <= 1+shareSlack) {
			return fmt.Errorf("%g is not a probability; use 0 to 1", p)
		}
		total += p
	}
	if kind == Exclusive && math.Abs(total-1) > shareSlack {
		return fmt.Errorf("the probabilities sum to %.6g; make them sum to 1", total)
	}
	if total == 0 {
		return errors.New("every probability is 0; raise one")
	}
	return nil
}
