package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// usualProbability is that of a skip, a repeat or an alternative, unless given.
const usualProbability probability = 0.5

// mostRepeats caps the probability of a loop, which must end at any strength.
const mostRepeats = 0.95

// A place says where a task goes, relative to an activity.
type place struct {
	After      string `doc:"It goes after this activity."`
	Before     string `doc:"It goes before this activity."`
	ParallelTo string `yaml:"parallel_to" doc:"It goes in parallel to this activity."`
	InsteadOf  string `yaml:"instead_of" doc:"It is an alternative to this activity."`
	// Probability makes the task optional.
	Probability *probability `doc:"Makes the step conditional."`
}

var errNoPlace = errors.New("say where the activity goes, with one of after, before, parallel_to and instead_of")

// neighbour returns the task that the place is next to.
func (p place) neighbour(m *models.Model) (models.Node, error) {
	names := slices.DeleteFunc([]string{p.After, p.Before, p.ParallelTo, p.InsteadOf}, func(s string) bool { return s == "" })
	if len(names) != 1 {
		return models.Node{}, errNoPlace
	}
	task, err := taskNamed(m, names[0])
	if err == nil && p.ParallelTo != "" {
		err = checkFree(m.Graph(), &task)
	}
	return task, err
}

func (p place) isConditional() bool { return p.Probability != nil || p.InsteadOf != "" }

func scaled(p *probability, strength float64) float64 {
	return min(float64(*cmp.Or(p, new(usualProbability)))*strength, 1)
}

// put connects a loose task, and says where it went.
func (p place) put(w wiring, id string, neighbour models.Node, strength float64) string {
	task, other := fragment{id, id}, fragment{neighbour.ID, neighbour.ID}
	chance, often := scaled(p.Probability, strength), ""
	if p.isConditional() {
		often = fmt.Sprintf(", %s of the time", probability(chance))
	}
	if p.InsteadOf != "" {
		gap := w.detach(other)
		block := w.block(models.Exclusive, id, branch{other, 1 - chance}, branch{task, chance})
		w.splice(w.flow(gap), block)
		return "instead of " + neighbour.Name + often
	}
	if p.isConditional() {
		task = w.optional(task, chance)
	}
	switch {
	case p.After != "":
		w.splice(w.exit(neighbour.ID), task)
		return "after " + neighbour.Name + often
	case p.Before != "":
		w.splice(w.entry(neighbour.ID), task)
		return "before " + neighbour.Name + often
	}
	gap := w.detach(other)
	block := w.block(models.Parallel, id, branch{other, 1}, branch{task, 1})
	w.splice(w.flow(gap), block)
	return "in parallel with " + neighbour.Name + often
}

// insert adds an activity, with the pools and duration of its neighbour.
type insert struct {
	Activity string `yaml:",required" doc:"The activity's name."`
	Duration amount `doc:"By default its neighbour's. Such as 45m, exponential(45m), normal(30m, 5m), or a factor such as x1.5."`
	place
}

func (e insert) hasStrength() bool { return e.isConditional() }

func (e insert) apply(m *models.Model, options Options) (Effect, error) {
	neighbour, err := e.neighbour(m)
	if err != nil {
		return Effect{}, err
	}
	if e.Activity == "" {
		return Effect{}, errors.New("the new activity has no name; add such as activity: Review")
	}
	task := models.Node{Kind: models.Task, Name: e.Activity, Pools: neighbour.Pools, Duration: neighbour.Duration}
	if e.Duration != "" {
		if task.Duration, err = e.Duration.resolve(task.Duration, models.ParseDuration); err != nil {
			return Effect{}, err
		}
	}
	w := wiring{m}
	where := e.put(w, w.add(task, "task_"+e.Activity), neighbour, options.Strength)
	return controlFlow(e.Activity+" is inserted "+where, e.Activity), nil
}

// remove takes activities out of the process.
type remove []string

func (remove) hasStrength() bool { return false }

func (e remove) apply(m *models.Model, _ Options) (Effect, error) {
	var names []string
	for _, name := range e {
		tasks, err := nodesNamed(m, models.Task, name)
		if err != nil {
			return Effect{}, err
		}
		var ids []string
		for _, task := range tasks {
			ids, names = append(ids, task.ID), append(names, task.Name)
		}
		for _, id := range ids {
			wiring{m}.delete(id)
		}
	}
	wiring{m}.prune()
	if len(names) == 0 || len(m.Activities()) == 0 {
		return Effect{}, errors.New("remove at least one activity, and leave at least one")
	}
	return controlFlow("the process loses "+list(distinct(names)), names...), nil
}

// move takes an activity to another place.
type move struct {
	Activity string `yaml:",required" doc:"The activity's name."`
	place
}

func (move) hasStrength() bool { return false }

func (e move) apply(m *models.Model, _ Options) (Effect, error) {
	task, errTask := taskNamed(m, e.Activity)
	neighbour, errPlace := e.neighbour(m)
	if err := cmp.Or(errTask, errPlace); err != nil {
		return Effect{}, err
	}
	if task.ID == neighbour.ID {
		return Effect{}, fmt.Errorf("%s cannot move next to itself; name another activity", task.Name)
	}
	if err := checkFree(m.Graph(), &task); err != nil {
		return Effect{}, err
	}
	w := wiring{m}
	w.detach(fragment{task.ID, task.ID})
	return controlFlow(task.Name+" now happens "+e.put(w, task.ID, neighbour, 1), task.Name), nil
}

// duplicate has an activity done in a second place too.
type duplicate struct {
	Activity string `yaml:",required" doc:"The activity's name."`
	place
}

func (e duplicate) hasStrength() bool { return e.isConditional() }

func (e duplicate) apply(m *models.Model, options Options) (Effect, error) {
	task, errTask := taskNamed(m, e.Activity)
	neighbour, errPlace := e.neighbour(m)
	if err := cmp.Or(errTask, errPlace); err != nil {
		return Effect{}, err
	}
	w := wiring{m}
	where := e.put(w, w.add(task, task.ID), neighbour, options.Strength)
	return controlFlow(task.Name+" also happens "+where, task.Name), nil
}

// swap exchanges two activities. The ids stay with the places, so that a
// running case finds the graph as it was.
type swap []string

func (swap) hasStrength() bool { return false }

func (e swap) apply(m *models.Model, _ Options) (Effect, error) {
	tasks, err := tasksNamed(m, e)
	if err != nil {
		return Effect{}, err
	}
	if len(tasks) != 2 || tasks[0].Name == tasks[1].Name {
		return Effect{}, errors.New("a swap takes two activities; write swap: [A, B]")
	}
	for i, task := range tasks {
		other := tasks[1-i]
		task.ID, task.Bounds = other.ID, other.Bounds
		*m.Node(other.ID) = task
	}
	return controlFlow(tasks[0].Name+" and "+tasks[1].Name+" change places", tasks[0].Name, tasks[1].Name), nil
}

func tasksNamed(m *models.Model, names []string) ([]models.Node, error) {
	var tasks []models.Node
	for _, name := range names {
		task, err := taskNamed(m, name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(tasks, func(n models.Node) bool { return n.ID == task.ID }) {
			return nil, fmt.Errorf("%q is listed twice; list it once", name)
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// substitute puts another activity in the place of one, in conditions too.
type substitute struct {
	Activity string `doc:"The old one."`
	With     string `doc:"The new one."`
}

func (substitute) hasStrength() bool { return false }

func (e substitute) apply(m *models.Model, _ Options) (Effect, error) {
	tasks, err := nodesNamed(m, models.Task, e.Activity)
	if err != nil {
		return Effect{}, err
	}
	old := tasks[0].Name
	if e.With == "" || e.With == old {
		return Effect{}, errors.New("name the activity that takes its place, such as with: Review")
	}
	for _, task := range tasks {
		task.Name = e.With
	}
	if !slices.Contains(m.Activities(), old) {
		call := "(" + strconv.Quote(e.With) + ")"
		rename := strings.NewReplacer("("+strconv.Quote(old)+")", call, "('"+old+"')", call)
		renameUpdater(m, old, e.With, rename.Replace)
		for i := range m.Nodes {
			for _, c := range conditions(&m.Nodes[i]) {
				*c = models.Condition(rename.Replace(string(*c)))
			}
			for j, h := range m.Nodes[i].Handovers {
				if h.From == old {
					m.Nodes[i].Handovers[j].From = e.With
				}
			}
		}
	}
	return controlFlow(e.With+" takes the place of "+old, old, e.With), nil
}

// A stretch is one activity, or several that directly follow each other, with
// the probability of something happening to it.
type stretch struct {
	Activity    []string     `yaml:",short" doc:"One activity, or several in a row."`
	Probability *probability `doc:"By default 0.5."`
}

func (stretch) hasStrength() bool { return true }

// detach takes the stretch out, and returns the flow that bridges the gap.
func (s stretch) detach(m *models.Model) (part fragment, gap string, names []string, err error) {
	tasks, err := tasksNamed(m, s.Activity)
	if err != nil {
		return part, "", nil, err
	}
	ordered := inSequence(m.Graph(), tasks)
	if ordered == nil {
		return part, "", nil, errors.New("name one activity, or several that directly follow each other")
	}
	part = fragment{ordered[0].ID, ordered[len(ordered)-1].ID}
	return part, wiring{m}.detach(part), activityNames(ordered), nil
}

func activityNames(tasks []models.Node) []string {
	names := make([]string, len(tasks))
	for i, task := range tasks {
		names[i] = task.Name
	}
	return names
}

type skippable struct{ stretch }

func (e skippable) apply(m *models.Model, options Options) (Effect, error) {
	part, gap, names, err := e.detach(m)
	if err != nil {
		return Effect{}, err
	}
	w, p := wiring{m}, scaled(e.Probability, options.Strength)
	block := w.optional(part, 1-p)
	w.splice(w.flow(gap), block)
	return controlFlow(fmt.Sprintf("cases skip %s, %s of the time", list(names), probability(p)), names...), nil
}

type loopable struct{ stretch }

func (e loopable) apply(m *models.Model, options Options) (Effect, error) {
	if scaled(e.Probability, 1) > mostRepeats {
		return Effect{}, fmt.Errorf("the loop would hardly ever end; use a probability up to %g", mostRepeats)
	}
	part, gap, names, err := e.detach(m)
	if err != nil {
		return Effect{}, err
	}
	w, p := wiring{m}, min(scaled(e.Probability, options.Strength), mostRepeats)
	loop := w.loop(part, p)
	w.splice(w.flow(gap), loop)
	w.Flows[len(w.Flows)-1].Probability = 1 - p
	return controlFlow(fmt.Sprintf("cases repeat %s, %s of the time", list(names), probability(p)), names...), nil
}
