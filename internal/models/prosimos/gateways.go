package prosimos

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/driftbench/driftbench/models"
)

const (
	// defaultGatewayLimit is how often Prosimos lets a case pass one gateway.
	defaultGatewayLimit = 1000
	// mostRules bounds the combinations of conditions that one choice tries.
	mostRules = 64
	// loopCounter names the hidden attribute that counts a case's tasks in and after loops.
	loopCounter = "tasks_in_loops"
)

type gateway struct {
	Paths []struct {
		Flow      string `json:"path_id"`
		Value     *number
		Condition label `json:"condition_id"`
	} `json:"probabilities"`
}

type branchRule struct {
	ID    label
	Rules rules
}

// gateways leaves an inclusive choice to the file: Prosimos takes no flow that
// it does not list, and knows no default flows.
func (r *reader) gateways() error {
	given := map[string]float64{}
	for _, g := range r.Gateways {
		r.probabilities(g, given)
	}
	for i := range r.model.Nodes {
		n := &r.model.Nodes[i]
		out := r.graph.Out[n.ID]
		if n.Kind == models.Inclusive && slices.ContainsFunc(out, func(f *models.Flow) bool { return given[f.ID] > 0 }) {
			n.Default, n.PicksOne = "", true
			for _, f := range out {
				f.Probability = 0
			}
		}
	}
	unused, err := r.model.SetProbabilities(given)
	if err != nil {
		return err
	}
	if len(unused) > 0 {
		r.ignored.add("the probabilities of flows that leave no choice", unused...)
	}
	return r.branchRules()
}

// probabilities adds a gateway's to given. Paths with no value share the rest equally.
func (r *reader) probabilities(g gateway, given map[string]float64) {
	var blank []string
	rest := 1.0
	for _, p := range g.Paths {
		if p.Value == nil || math.IsNaN(float64(*p.Value)) {
			blank = append(blank, p.Flow)
		} else {
			given[p.Flow], rest = float64(*p.Value), rest-float64(*p.Value)
		}
	}
	for _, id := range blank {
		given[id] = max(rest, 0) / float64(len(blank))
	}
	if rest == 1 && blank == nil { // no case of the log that it was learnt from came by
		for _, p := range g.Paths {
			r.approximated.add("the flows out of a gateway whose probabilities are all 0 are equally likely", p.Flow)
			given[p.Flow] = 1 / float64(len(g.Paths))
		}
	}
}

// A guard is a flow and the condition under which it is taken.
type guard struct {
	flow *models.Flow
	when models.Condition
}

func (r *reader) branchRules() (err error) {
	conditions := map[label]models.Condition{}
	for _, rule := range r.BranchRules {
		if conditions[rule.ID], err = r.condition(rule.Rules); err != nil {
			return about("branch rule "+string(rule.ID), err)
		}
	}
	when := map[string]models.Condition{}
	for _, g := range r.Gateways {
		for _, p := range g.Paths {
			if c, ok := conditions[p.Condition]; ok && c != never {
				when[p.Flow] = c
			} else if !ok && p.Condition != "" {
				r.ignored.add("conditions that are not among the branch rules", string(p.Condition))
			}
		}
	}
	left, loops := MaxBytes, map[string]bool{}
	for i := range r.model.Nodes {
		n := &r.model.Nodes[i]
		var guards []guard
		for _, f := range r.graph.Out[n.ID] {
			if c, ok := when[f.ID]; ok {
				guards = append(guards, guard{f, c})
			}
		}
		if guards != nil && n.Kind.IsChoice() && len(r.graph.Out[n.ID]) > 1 {
			n.Rules = append(r.wayOut(n, loops), r.combine(n, guards)...)
		}
		for _, rule := range n.Rules {
			if left -= len(rule.When); left < 0 {
				return fmt.Errorf("the branch rules come to more than %d MB when they are combined; prune them", MaxBytes>>20)
			}
		}
	}
	if len(loops) > 0 {
		r.model.Attributes = append(r.model.Attributes, newLoopCounter(loops))
	}
	return nil
}

// combine returns a rule for each set of guards, larger sets first, so that the
// first to apply has just those that hold.
func (r *reader) combine(n *models.Node, guards []guard) []models.Rule {
	var all []models.Rule
	for size := 1; size <= len(guards); size++ {
		if size > 1 && len(all)+combin.Binomial(len(guards), size) > mostRules {
			r.approximated.add("where many branch rules hold at once, only the first few count", n.ID)
			break
		}
		var larger []models.Rule
		for _, set := range combin.Combinations(len(guards), size) {
			var conditions []models.Condition
			var flows []*models.Flow
			for _, i := range set {
				conditions, flows = append(conditions, guards[i].when), append(flows, guards[i].flow)
			}
			larger = append(larger, models.Rule{When: and(conditions...), Probabilities: among(n.Kind, flows)})
		}
		all = append(larger, all...)
	}
	return all
}

// among returns the probabilities when the conditions of just these flows hold.
// An inclusive choice takes them all, and an exclusive one draws among them.
func among(kind models.Kind, flows []*models.Flow) map[string]float64 {
	total := 0.0
	for _, f := range flows {
		total += f.Probability
	}
	shares := map[string]float64{}
	for _, f := range flows {
		if shares[f.ID] = 1; kind == models.Exclusive {
			shares[f.ID] = orElse(f.Probability/total, 1/float64(len(flows)))
		}
	}
	return shares
}

// wayOut returns, for a choice in a loop, a rule that goes back to the
// probabilities once the case has done GatewayLimit of the tasks that can
// follow, which it adds to counted. Learnt conditions can keep a case in a loop
// for ever, and Prosimos then abandons it.
func (r *reader) wayOut(n *models.Node, counted map[string]bool) []models.Rule {
	later := r.graph.Reach(n.ID, nil)
	if !slices.ContainsFunc(r.graph.In[n.ID], func(f *models.Flow) bool { return slices.Contains(later, r.graph.Node[f.From]) }) {
		return nil
	}
	for _, task := range later {
		if task.Kind == models.Task {
			counted[task.Name] = true
		}
	}
	if len(counted) == 0 {
		return nil
	}
	when := fmt.Sprintf("%s >= %v", loopCounter, r.GatewayLimit)
	rule := models.Rule{When: models.Condition(when), Probabilities: map[string]float64{}}
	for _, f := range r.graph.Out[n.ID] {
		rule.Probabilities[f.ID] = f.Probability
	}
	return []models.Rule{rule}
}

// newLoopCounter counts in an attribute, since a condition that named the
// activities would keep a drift from removing them.
func newLoopCounter(counted map[string]bool) models.Attribute {
	counter := models.Attribute{Name: loopCounter}
	for _, name := range slices.Sorted(maps.Keys(counted)) {
		counter.Updates = append(counter.Updates, models.Update{Activity: name, Keep: 1, Number: models.Fixed(1)})
	}
	return counter
}
