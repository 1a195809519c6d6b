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
	When models.Condition `yaml:",required" doc:"The cases that they apply to. Such as amount > 1500."`
	Then *odds            `yaml:",required" doc:"A branch's probability, or a choice's probabilities by branch."`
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

func (*rule) Schema() yamlfile.Schema {
	type long rule
	return yamlfile.Either(yamlfile.SchemaOf[odds](), yamlfile.SchemaOf[long]())
}

// UnmarshalNode reads either form.
func (o *odds) UnmarshalNode(n yamlfile.Node) error { return decodeShort(n, &o.several, &o.one) }

func (*odds) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[probability](), yamlfile.SchemaOf[map[string]probability]())
}

// A branchSetter applies the entries of one branches section.
type branchSetter struct {
	model *models.Model
	graph models.Graph
	all   branches
	// plain holds, for each choice, the probabilities that its entries have given
	// with no condition. A later entry must leave them as they are.
	plain map[*models.Node]map[string]float64
}

func newBranchSetter(m *models.Model, g models.Graph) branchSetter {
	return branchSetter{m, g, branchesAt(g, m.Nodes...), map[*models.Node]map[string]float64{}}
}

// set replaces the rules of a choice.
func (s branchSetter) set(name string, rules []rule) error {
	if len(rules) == 0 {
		return fmt.Errorf("%q has no probability; write such as 0.8", name)
	}
	choice, branch, err := s.find(name, rules[0].Then.several != nil)
	if err != nil {
		return err
	}
	if s.plain[choice] == nil {
		s.plain[choice], choice.Rules = map[string]float64{}, nil
	} else if rules[0].When != "" || len(choice.Rules) > 0 {
		return fmt.Errorf("%s has several entries, and one has conditions; write one list for it, with such as then: {A: 0.8, B: 0.2}", choice)
	}
	for i, r := range rules {
		if r.When == "" && i < len(rules)-1 {
			return r.pos.Wrap(errDefaultNotLast)
		}
		if err := s.addRule(r, choice, branch); err != nil {
			return r.pos.Wrap(err)
		}
	}
	return choice.ValidateChoice(s.graph.Out[choice.ID])
}

// find returns the choice that an entry names, and the branch if it names that.
func (s branchSetter) find(name string, isChoice bool) (*models.Node, *models.Flow, error) {
	choice, errChoice := choiceNamed(s.model, s.graph, name)
	if isChoice {
		return choice, nil, errChoice
	}
	branch, err := s.all.named(name)
	if err == nil {
		return s.graph.Node[branch.From], branch, nil
	}
	if errChoice == nil {
		example := branchNames(s.graph, s.graph.Out[choice.ID][0])[0]
		err = fmt.Errorf("%s is a choice; say which of its branches has this probability, such as {%s: 0.8}", choice, example)
	}
	return nil, nil, err
}

func (s branchSetter) addRule(r rule, choice *models.Node, branch *models.Flow) error {
	if _, _, err := r.When.Names(s.model); err != nil {
		return err
	}
	given := map[string]float64{}
	if r.When == "" {
		given = s.plain[choice]
	}
	if r.Then.several == nil {
		if branch == nil {
			return errors.New("say which branch has this probability, as the first line does")
		}
		given[branch.ID] = float64(r.Then.one)
	}
	own := branchesAt(s.graph, *choice)
	for _, e := range r.Then.several {
		f, err := own.named(e.Key)
		if err != nil {
			return e.Wrap(err)
		}
		given[f.ID] = float64(e.Value)
	}
	if given[choice.Default] > 0 {
		s.model.Notes = append(s.model.Notes, r.pos.Errorf("the default flow of %s is taken when no other is, so its probability is ignored", choice).Error())
	}
	setOdds(s.graph, choice, r.When, given)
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
