package edits

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// A rule is one line of the probabilities of a choice, or of one branch.
type rule struct {
	When models.Condition
	Then *odds
	pos  yamlfile.Pos
}

// odds is one branch's probability, or probabilities by the name of the branch.
type odds struct {
	one     probability
	several yamlfile.Map[probability]
}

// UnmarshalNode lets the odds stand alone.
func (r *rule) UnmarshalNode(n yamlfile.Node) error {
	type long rule
	r.pos = n.Pos
	var keys yamlfile.Map[yamlfile.Node]
	if n.Decode(&keys) != nil || !slices.ContainsFunc(keys, func(e yamlfile.Entry[yamlfile.Node]) bool { return strings.EqualFold(e.Key, "when") }) {
		return n.Decode(&r.Then)
	}
	if err := n.Decode((*long)(r)); err != nil || r.Then != nil {
		return err
	}
	return errors.New("the rule has no probability; add such as then: 0.8")
}

// UnmarshalNode reads either form.
func (o *odds) UnmarshalNode(n yamlfile.Node) error { return decodeShort(n, &o.several, &o.one) }

// setBranches replaces the rules of a choice, which name calls by its own name
// or, where the rules give one probability each, by that of a branch.
func setBranches(m *models.Model, g models.Graph, all branches, name string, rules []rule) error {
	if len(rules) == 0 {
		return fmt.Errorf("%q has no probability; write such as 0.8", name)
	}
	var choice *models.Node
	var branch *models.Flow
	var err error
	if rules[0].Then.several != nil {
		choice, err = choiceNamed(m, g, name)
	} else if branch, err = all.named(name); err == nil {
		choice = g.Node[branch.From]
	} else if named, notChoice := choiceNamed(m, g, name); notChoice == nil {
		err = fmt.Errorf("%s is a choice; say which of its branches has this probability, such as {%s: 0.8}", named, branchNames(g, g.Out[named.ID][0])[0])
	}
	if err != nil {
		return err
	}
	choice.Rules = nil
	for i, r := range rules {
		if r.When == "" && i < len(rules)-1 {
			return r.pos.Wrap(errDefaultNotLast)
		}
		if err := r.apply(m, g, choice, branch); err != nil {
			return r.pos.Wrap(err)
		}
	}
	return choice.ValidateChoice(g.Out[choice.ID])
}

func (r rule) apply(m *models.Model, g models.Graph, choice *models.Node, branch *models.Flow) error {
	if _, _, err := r.When.Names(m); err != nil {
		return err
	}
	given := map[string]float64{}
	if r.Then.several == nil {
		if branch == nil {
			return errors.New("say which branch has this probability, as the first line does")
		}
		given[branch.ID] = float64(r.Then.one)
	}
	own := branchesAt(g, *choice)
	for _, e := range r.Then.several {
		f, err := own.named(e.Key)
		if err != nil {
			return e.Wrap(err)
		}
		given[f.ID] = float64(e.Value)
	}
	setOdds(g, choice, r.When, given)
	return nil
}

// setOdds adds a rule to a choice or, with no condition, sets its flows.
func setOdds(g models.Graph, choice *models.Node, when models.Condition, given map[string]float64) {
	all := choice.CompleteChoice(g.Out[choice.ID], given)
	if when != "" {
		choice.Rules = append(choice.Rules, models.Rule{When: when, Probabilities: all})
		return
	}
	for _, f := range g.Out[choice.ID] {
		f.Probability = all[f.ID]
	}
}
