package edits

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// staffSections say who does the work, and how.
type staffSections struct {
	Pools      yamlfile.Map[pool]       `doc:"Resource pools by name; * is all."`
	Who        yamlfile.Map[[]string]   `doc:"The pools that may do each activity; * is all."`
	Priorities yamlfile.Map[[]priority] `doc:"Places in the queue by activity; * is all. The first line that applies when a task joins the queue is used."`
	Batches    yamlfile.Map[batch]      `doc:"Batches by activity; * is all. A new entry keeps the keys that it leaves out; none ends the batching."`
	Handovers  yamlfile.Map[handover]   `doc:"Who gets a case, by activity; * is all. The word keep or favourite alone means all its tasks, and none means none."`
}

func (s staffSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Pools, func(name string, p pool) error { return p.apply(m, name) })
	applyEach(&err, s.Who, func(name string, pools []string) error { return assign(m, name, pools) })
	applyEach(&err, s.Priorities, func(name string, lines []priority) error { return setPriorities(m, name, lines) })
	applyEach(&err, s.Batches, func(name string, b batch) error { return b.apply(m, name) })
	applyEach(&err, s.Handovers, func(name string, h handover) error { return h.apply(m, name) })
	return err
}

func (s staffSections) hasHalfway() bool {
	return len(s.Who)+len(s.Priorities) == 0 && !slices.ContainsFunc(s.Pools, func(e yamlfile.Entry[pool]) bool { return !e.Value.hasHalfway() })
}

type pool struct {
	Size   amount      `yaml:",short" doc:"The number of resources, or a factor such as x0.5."`
	Speed  *float64    `doc:"Service times are divided by it."`
	AtOnce *int        `yaml:"at_once" least:"1" doc:"How many tasks each resource can do at one time. By default 1."`
	Queue  *discipline `doc:"Which waiting task a free resource takes: priority, as by default, first-in, last-in or random. Given shares of the picks, the rest go by priority or, if that has a share, first in. While old and new cases differ, the rule of the latest task to join holds."`
	roster
}

func (p pool) apply(m *models.Model, name string) error {
	if name == everything {
		for i := range m.Pools {
			if err := p.change(&m.Pools[i]); err != nil {
				return err
			}
		}
		return nil
	}
	to, err := m.FindPool(name)
	if err == nil {
		return p.change(to)
	}
	if _, relative, _ := p.Size.factor(); relative || p.Size == "" {
		return fmt.Errorf("%w (a new pool needs a size)", err)
	}
	m.Pools = append(m.Pools, models.Pool{Name: name, Speed: 1})
	return p.change(&m.Pools[len(m.Pools)-1])
}

func (p pool) change(to *models.Pool) error {
	if factor, relative, err := p.Size.factor(); err != nil {
		return err
	} else if relative {
		to.Size = max(1, int(math.Round(factor*float64(to.Size))))
	} else if p.Size != "" {
		if to.Size, err = strconv.Atoi(string(p.Size)); err != nil {
			return fmt.Errorf("%q is not a size; write a whole number, or a factor such as x0.5", p.Size)
		}
	}
	setIf(&to.Speed, p.Speed)
	if to.AtOnce = *cmp.Or(p.AtOnce, &to.AtOnce); p.Queue != nil {
		to.Queue = p.Queue.Discipline
	}
	if err := p.roster.change(to); err != nil {
		return err
	}
	return to.Validate()
}

func assign(m *models.Model, activity string, pools []string) error {
	for _, name := range pools {
		if _, err := m.FindPool(name); err != nil {
			return err
		}
	}
	tasks, err := nodesNamed(m, models.Task, activity)
	pools = append([]string{}, distinct(pools)...) // not nil, which would mean not given
	for _, task := range tasks {
		task.Pools = pools
	}
	return err
}

func hasWork(m *models.Model, pool string) bool {
	return slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return slices.Contains(n.Pools, pool) })
}

func blendStaff(before, m *models.Model, t float64) {
	for i, old := range before.Pools {
		p := &m.Pools[i]
		p.Size, p.AtOnce = max(1, wholeBetween(old.Size, p.Size, t)), max(1, wholeBetween(max(old.AtOnce, 1), max(p.AtOnce, 1), t))
		p.Speed, p.Queue = between(old.Speed, p.Speed, t), blendDiscipline(old.Queue, p.Queue, t)
		blendRoster(old, p, t)
	}
	for i := range before.Nodes {
		old, n := &before.Nodes[i], &m.Nodes[i]
		n.Batches, n.Handovers = blendBatches(old.Batches, n.Batches, t), blendHandovers(old.Handovers, n.Handovers, t)
	}
}

// tasksByPool returns the tasks that each pool may do.
func tasksByPool(m *models.Model) map[string][]*models.Node {
	tasks := map[string][]*models.Node{}
	for i := range m.Nodes {
		for _, name := range m.Nodes[i].Pools {
			tasks[name] = append(tasks[name], &m.Nodes[i])
		}
	}
	return tasks
}

func (c *comparison) pools() {
	oldTasks, tasks := tasksByPool(c.before), tasksByPool(c.after)
	for i := range c.after.Pools {
		p := &c.after.Pools[i]
		old, err := c.before.FindPool(p.Name)
		if err != nil || len(tasks[p.Name]) == 0 {
			continue
		}
		var work []string
		for _, n := range tasks[p.Name] {
			work = append(work, n.Name)
		}
		note := func(what string, text func(*models.Pool) string) {
			c.note(drift.Resource, what+" of "+p.Name, text(old), text(p), work...)
		}
		note("the size", func(p *models.Pool) string { return fmt.Sprint(p.Size) })
		note("the speed", func(p *models.Pool) string { return fmt.Sprintf("%.4g", p.Speed) })
		note("the hours", hoursText)
		note("the multitasking", func(p *models.Pool) string { return fmt.Sprint(max(p.AtOnce, 1)) })
		note("the leave", func(p *models.Pool) string { return leaveText(p.Leave) })
		c.note(drift.Resource, "the people who left "+p.Name+" for newcomers", fmt.Sprint(old.Replaced), fmt.Sprint(p.Replaced), work...)
		c.note(drift.Time, "the queue of "+p.Name, disciplineText(old.Queue, oldTasks[p.Name]), disciplineText(p.Queue, tasks[p.Name]), work...)
		if old.Turnover != p.Turnover {
			// It has no perspective: a log shows the departures, and not their rate.
			c.sentences = append(c.sentences, fmt.Sprintf("the yearly turnover of %s: %.4g%% → %.4g%%", p.Name, 100*old.Turnover, 100*p.Turnover))
		}
	}
}

// work compares how the items of a task reach its resources.
func (c *comparison) work(old, n *models.Node) {
	c.note(drift.Time, "the batches of "+n.Name, batchesText(old), batchesText(n), n.Name)
	if len(old.Handovers)+len(n.Handovers) == 0 {
		return
	}
	people := 0
	for _, name := range n.Pools {
		p, _ := c.after.FindPool(name) // the model is valid
		people += p.Size
	}
	if from, to := handoversText(old, people), handoversText(n, people); from != to && followsWork(c.now, n) {
		c.note(drift.Resource, "the handovers to "+n.Name, from, to, n.Name)
	}
}

// followsWork reports whether a task may come after some task, perhaps itself.
func followsWork(g models.Graph, task *models.Node) bool {
	earlier := g.Reach(g.Start.ID, func(n *models.Node) bool { return n == task })
	leadsBack := func(n *models.Node) bool { return slices.Contains(slices.Collect(g.Next(n)), task) }
	return slices.ContainsFunc(earlier, func(n *models.Node) bool { return isTask(n) && n != task }) ||
		slices.ContainsFunc(g.Reach(task.ID, nil), leadsBack)
}
