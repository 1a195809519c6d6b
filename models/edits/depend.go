package edits

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// depend makes a branch more or less likely for some cases, and makes up for it
// with the others, so that every activity stays as frequent as it was.
type depend struct {
	// Activity names the branch.
	Activity string `yaml:",required" doc:"An activity on a branch of an exclusive choice that has no conditions yet."`
	// On names an earlier activity, and is short for When: done(...).
	On   string           `doc:"An earlier activity."`
	When models.Condition `doc:"In place of on. Such as amount > 1500."`
	// Probability is that of the branch for the cases that meet the condition.
	// It is by default the highest that the other cases can make up for.
	Probability *probability `doc:"Of the branch, for those cases. By default the highest that the others can make up for."`
	// Share is the part of the cases at the choice that meet the condition.
	Share *probability `doc:"The part of the cases at the choice that meet the condition. It is worked out for one text attribute, and for a branch of an earlier choice that the same cases pass once."`
}

func (depend) hasStrength() bool { return true }

func (e depend) apply(m *models.Model, options Options) (Effect, error) {
	g := m.Graph()
	branch, err := branchesAt(g, m.Nodes...).named(e.Activity)
	if err != nil {
		return Effect{}, err
	}
	choice := g.Node[branch.From]
	if choice.Kind != models.Exclusive || len(choice.Rules) > 0 {
		return Effect{}, fmt.Errorf("%s is not an exclusive choice without rules; give its rules under set: branches", choice)
	}
	if endsLoop(g, branch) {
		return Effect{}, fmt.Errorf("%s decides how often a loop runs, so frequencies would not stay; choose another branch", choice)
	}
	when, share, err := e.condition(m, g, choice)
	if err != nil {
		return Effect{}, err
	}
	overall := branch.Probability
	if share <= 0 || share >= 1 || overall <= 0 || overall >= 1 {
		return Effect{}, errors.New("the condition or the branch holds for all cases or for none, so nothing can depend on it")
	}
	lowest, highest := max(0, 1-(1-overall)/share), min(1, overall/share)
	target := highest
	if e.Probability != nil {
		target = float64(*e.Probability)
	}
	if target < lowest-1e-9 || target > highest+1e-9 {
		return Effect{}, fmt.Errorf("the other cases cannot make up for this; use a probability from %.4g to %.4g", lowest, highest)
	}
	met := max(lowest, min(between(overall, target, options.Strength), highest))
	others := max(0, min((overall-share*met)/(1-share), 1))
	setOdds(g, choice, when, map[string]float64{branch.ID: met})
	setOdds(g, choice, "", map[string]float64{branch.ID: others})

	subject := withNames(drift.Subject{Activities: activitiesAt(g, g.Out[choice.ID])}, m, when)
	subject.Activities = distinct(subject.Activities)
	description := fmt.Sprintf("%s: %s → %s", branchLabel(g, branch), probability(overall), branchText(choiceRules(g, choice), branch))
	return Effect{Description: description, Perspectives: []drift.Perspective{drift.Dependency}, Subject: subject}, nil
}

// endsLoop reports whether a branch's choice decides how often a loop runs: some
// of its flows lead back to it and others do not or, within an outer loop, the
// branch has a task that every case comes to do.
func endsLoop(g models.Graph, branch *models.Flow) bool {
	choice := g.Node[branch.From]
	returns := func(f *models.Flow) bool { return slices.Contains(g.Reach(f.To, nil), choice) }
	own := returns(branch)
	return slices.ContainsFunc(g.Out[choice.ID], func(f *models.Flow) bool { return returns(f) != own }) ||
		len(run(g, branch)) > 0 && isInevitable(g, branch)
}

// condition returns the condition, and the part of the cases at the choice that
// meet it.
func (e depend) condition(m *models.Model, g models.Graph, choice *models.Node) (models.Condition, float64, error) {
	if (e.On == "") == (e.When == "") {
		return "", 0, errors.New("say what the branch depends on, with either on: ACTIVITY or when: CONDITION")
	}
	when := e.When
	if e.On != "" {
		when = models.Condition("done(" + strconv.Quote(e.On) + ")")
	}
	attributes, activities, err := when.Names(m)
	if err != nil {
		return "", 0, err
	}
	share, known := 0.0, false
	switch {
	case e.Share != nil:
		share, known = float64(*e.Share), true
	case e.On != "":
		share, known = shareDone(m, g, e.On, choice)
	case len(distinct(attributes)) == 1 && len(activities) == 0 && !when.AsksCalendar(m):
		share, known = shareWith(m, when, attributes[0])
	}
	if !known {
		return "", 0, fmt.Errorf("the model does not tell how many of the cases at %s meet `%s`; add such as share: 0.4", choice, when)
	}
	return when, share, nil
}

// shareDone returns the part of the cases at a choice that have done an
// activity. That is known if the activity lies on a branch of an earlier plain
// choice, which the same cases pass, and pass once.
func shareDone(m *models.Model, g models.Graph, activity string, choice *models.Node) (share float64, known bool) {
	task, errTask := taskNamed(m, activity)
	branch, errBranch := branchesAt(g, m.Nodes...).named(activity)
	if errTask != nil || errBranch != nil {
		return 0, false
	}
	earlier := g.Node[branch.From]
	until := func(stop *models.Node) func(*models.Node) bool { return func(n *models.Node) bool { return n == stop } }
	known = earlier != choice && earlier.Kind == models.Exclusive && len(earlier.Rules) == 0 &&
		len(g.Boundaries[task.ID]) == 0 && !task.Loop.IsSet() &&
		slices.Contains(run(g, branch), g.Node[task.ID]) && !leadsTo(g, earlier, earlier) &&
		!slices.Contains(g.Reach(g.Start.ID, until(earlier)), choice) &&
		!slices.ContainsFunc(g.Reach(earlier.ID, until(choice)), g.EndsCase) &&
		!leadsTo(g, choice, choice)
	return branch.Probability, known
}

// leadsTo reports whether a path of at least one flow joins two nodes.
func leadsTo(g models.Graph, from, to *models.Node) bool {
	return slices.ContainsFunc(g.Reach(from.ID, nil), func(n *models.Node) bool {
		return slices.ContainsFunc(g.Out[n.ID], func(f *models.Flow) bool { return f.To == to.ID })
	})
}

// shareWith returns the part of the cases that meet a condition on one text
// attribute. It is the same at every choice if no rule sorts the cases by it.
func shareWith(m *models.Model, when models.Condition, name string) (share float64, known bool) {
	for _, n := range m.Nodes {
		for _, rule := range n.Rules {
			if used, _, _ := rule.When.Names(m); slices.Contains(used, name) {
				return 0, false
			}
		}
	}
	attribute, _ := m.FindAttribute(name) // the caller has checked the condition
	holds, _ := when.Compile(m, models.Scope{Attribute: func(string) int { return 0 }})
	for _, v := range attribute.Values {
		if holds(caseWith(v.Text)) {
			share += v.Probability
		}
	}
	return share, !attribute.IsNumber() && len(attribute.Updates) == 0
}

// caseWith is a new case whose attribute has this text.
type caseWith string

func (c caseWith) Attribute(int) models.Value { return models.Value{Text: string(c)} }
func (caseWith) Count(int) int                { return 0 }
func (caseWith) Took(int) float64             { return 0 }
