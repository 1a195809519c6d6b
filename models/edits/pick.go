package edits

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// pick is an edit that the seed chooses, from the listed patterns.
type pick []pattern

// A pattern proposes a change to a task, with another task to place it by. It
// returns nil unless the change is sure to show in the log.
type pattern struct {
	name     string
	strength bool
	propose  func(s site) change
}

// graphPatterns change the set of possible traces.
var graphPatterns = []pattern{
	{"insert", false, func(s site) change { return insert{Activity: s.fresh, place: place{After: s.task.Name}} }},
	{"insert-conditional", true, func(s site) change {
		return insert{Activity: s.fresh, place: place{After: s.task.Name, Probability: new(usualProbability)}}
	}},
	{"insert-parallel", false, func(s site) change { return insert{Activity: s.fresh, place: place{ParallelTo: s.task.Name}} }},
	{"remove", false, func(s site) change { return remove{s.task.Name} }},
	{"substitute", false, func(s site) change { return substitute{s.task.Name, s.fresh} }},
	{"move", false, func(s site) change { return provided(s.ordered(), move{s.task.Name, place{After: s.other.Name}}) }},
	{"duplicate", false, func(s site) change {
		return provided(s.ordered() && !s.repeats(), duplicate{s.task.Name, place{After: s.other.Name}})
	}},
	{"swap", false, func(s site) change { return provided(s.ordered(), swap(s.pair())) }},
	{"skippable", true, func(s site) change { return provided(s.adjacent(), skippable{stretch{Activity: s.pair()[1:]}}) }},
	{"loopable", true, func(s site) change { return provided(!s.repeats(), loopable{stretch{Activity: s.pair()[:1]}}) }},
	{"parallel", false, func(s site) change { return provided(s.adjacent(), toParallel(s.pair())) }},
	{"choice", false, func(s site) change { return provided(s.adjacent(), toChoice(s.pair())) }},
	{"sequence", false, func(s site) change { return provided(s.siblings(), toSequence(s.pair())) }},
}

// parameterPatterns leave the graph as it is.
var parameterPatterns = []pattern{
	{"branch", true, site.shiftBranch},
	{"duration", true, func(s site) change {
		slower := yamlfile.Map[[]duration]{{Key: s.task.Name, Value: []duration{{Then: "x1.5"}}}}
		return provided(s.task.Duration.Mean() > 0, set{Parameters{sections{flowSections: flowSections{Durations: slower}}}})
	}},
	{"who", false, func(s site) change {
		who := yamlfile.Map[[]string]{{Key: s.task.Name, Value: s.other.Pools}}
		return provided(len(s.other.Pools) > 0 && !slices.Equal(s.task.Pools, s.other.Pools), set{Parameters{sections{staffSections: staffSections{Who: who}}}})
	}},
	{"long-term", true, func(s site) change {
		return provided(s.branch() != nil, depend{Activity: s.task.Name, On: s.other.Name})
	}},
	{"time-induced", true, site.dependOnTime},
}

func provided(ok bool, c change) change {
	if !ok {
		return nil
	}
	return c
}

// UnmarshalNode reads names of patterns; control-flow stands for all those that
// change the graph.
func (p *pick) UnmarshalNode(n yamlfile.Node) error {
	groups := patternGroups()
	var names []yamlfile.At[string]
	if err := n.Decode(&names); err != nil {
		return err
	}
	for _, name := range names {
		if groups[name.Value] == nil {
			return name.Wrap(suggest.Unknown("pattern", name.Value, slices.Sorted(maps.Keys(groups))))
		}
		*p = append(*p, groups[name.Value]...)
	}
	if len(*p) == 0 {
		return errors.New("list at least one pattern, such as random: [swap, move]")
	}
	return nil
}

// patternGroups returns the patterns that each name stands for.
func patternGroups() map[string][]pattern {
	groups := map[string][]pattern{"control-flow": graphPatterns}
	for _, one := range slices.Concat(graphPatterns, parameterPatterns) {
		groups[one.name] = []pattern{one}
	}
	return groups
}

func (*pick) Schema() yamlfile.Schema {
	return yamlfile.ListOf(yamlfile.Words(slices.Sorted(maps.Keys(patternGroups()))...))
}

func (p pick) hasStrength() bool {
	return !slices.ContainsFunc(p, func(p pattern) bool { return !p.strength })
}

// mostTasks bounds the search for a site in a large model. The tasks are taken
// from one stretch of it, so that there are neighbours among them.
const mostTasks = 64

func (p pick) apply(m *models.Model, options Options) (Effect, error) {
	r := rand.New(rand.NewPCG(options.Seed, 0))
	sites := sitesOf(m, r)
	var names []string
	for _, i := range r.Perm(len(p)) {
		for _, s := range sites {
			c := p[i].propose(s)
			if c == nil {
				continue
			}
			// Trying at full strength picks the same edit at every step of a ramp.
			if _, _, err := (Edit{change: c}).Apply(m, Options{Strength: 1}); err == nil {
				return applyNamed(c, m, options)
			}
		}
		names = append(names, p[i].name)
	}
	return Effect{}, fmt.Errorf("the model has no place for the patterns %s; list others, or name the activities", list(distinct(names)))
}

// A site is two tasks whose activities happen nowhere else.
type site struct {
	models.Graph
	task, other *models.Node
	// fresh is a name for a new activity.
	fresh string
}

// sitesOf lists sites in random order. It leaves out the activities that a
// condition speaks of, as changing those would have side effects.
func sitesOf(m *models.Model, r *rand.Rand) []site {
	g, uses := m.Graph(), map[string]int{}
	_, spokenOf := namesInConditions(m)
	for _, name := range spokenOf {
		uses[name]++
	}
	var tasks []*models.Node
	for i, n := range m.Nodes {
		if n.Kind == models.Task {
			tasks = append(tasks, &m.Nodes[i])
			uses[n.Name]++
		}
	}
	tasks = slices.DeleteFunc(tasks, func(n *models.Node) bool { return uses[n.Name] > 1 })
	fresh := "New Step"
	for n := 2; uses[fresh] > 0; n++ {
		fresh = "New Step " + strconv.Itoa(n)
	}
	if len(tasks) > mostTasks {
		tasks = tasks[r.IntN(len(tasks)-mostTasks+1):][:mostTasks]
	}
	var sites []site
	for _, task := range tasks {
		for _, other := range tasks {
			if task != other {
				sites = append(sites, site{g, task, other, fresh})
			}
		}
	}
	r.Shuffle(len(sites), func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
	return sites
}

func (s site) pair() []string { return []string{s.task.Name, s.other.Name} }

// ordered reports whether the other task can follow this one, and never lead to it.
func (s site) ordered() bool {
	return leadsTo(s.Graph, s.task, s.other) && !leadsTo(s.Graph, s.other, s.task)
}

func (s site) repeats() bool { return leadsTo(s.Graph, s.task, s.task) }

// adjacent reports whether the other task comes after this one, and only then.
func (s site) adjacent() bool {
	in := s.In[s.other.ID]
	return len(in) == 1 && in[0].From == s.task.ID
}

func (s site) siblings() bool {
	parts, _, _ := branchesOf(s.Graph, []models.Node{*s.task, *s.other})
	return parts != nil
}

// branch returns the flow that leads to the task from a plain exclusive choice,
// or nil.
func (s site) branch() *models.Flow {
	in := s.In[s.task.ID]
	if from := s.Node[in[0].From]; len(in) > 1 || from.Kind != models.Exclusive || !isSplit(s.Graph, from) || len(from.Rules) > 0 {
		return nil
	}
	if endsLoop(s.Graph, in[0]) {
		return nil
	}
	return in[0]
}

// shiftBranch moves the task's probability by 0.3, to the side that has room.
func (s site) shiftBranch() change {
	f := s.branch()
	if f == nil {
		return nil
	}
	p := f.Probability + 0.3
	if f.Probability > 0.5 {
		p = f.Probability - 0.3
	}
	rules := []rule{{Then: &odds{one: probability(p)}}}
	return set{Parameters{sections{flowSections: flowSections{Branches: yamlfile.Map[[]rule]{{Key: f.ID, Value: rules}}}}}}
}

// dependOnTime ties the task's branch to whatever makes an earlier task slow.
func (s site) dependOnTime() change {
	if s.branch() == nil {
		return nil
	}
	for _, n := range s.Reach(s.Start.ID, nil) {
		if isTask(n) && len(n.Durations) > 0 && n != s.task && leadsTo(s.Graph, n, s.task) {
			return depend{Activity: s.task.Name, When: n.Durations[0].When}
		}
	}
	return nil
}
