package edits

import (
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
	Pools yamlfile.Map[pool]
	Who   yamlfile.Map[[]string]
}

func (s staffSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Pools, func(name string, p pool) error { return p.apply(m, name) })
	applyEach(&err, s.Who, func(name string, pools []string) error { return assign(m, name, pools) })
	return err
}

func (s staffSections) hasHalfway() bool {
	return len(s.Who) == 0 && !slices.ContainsFunc(s.Pools, func(e yamlfile.Entry[pool]) bool { return e.Value.Calendar != nil })
}

type pool struct {
	Size     amount
	Speed    *float64
	Calendar *calendar
}

// UnmarshalNode lets the size stand alone.
func (p *pool) UnmarshalNode(n yamlfile.Node) error {
	type long pool
	return decodeShort(n, (*long)(p), &p.Size)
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
	if p.Speed != nil {
		to.Speed = *p.Speed
	}
	if p.Calendar != nil {
		to.Calendar = p.Calendar.Calendar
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
		p.Size = max(1, int(math.Round(between(float64(old.Size), float64(p.Size), t))))
		p.Speed = between(old.Speed, p.Speed, t)
	}
}

func (c *comparison) pools() {
	work := map[string][]string{}
	for _, n := range c.after.Nodes {
		for _, name := range n.Pools {
			work[name] = append(work[name], n.Name)
		}
	}
	for _, p := range c.after.Pools {
		if old, err := c.before.FindPool(p.Name); err == nil && len(work[p.Name]) > 0 {
			c.note(drift.Resource, "the size of "+p.Name, fmt.Sprint(old.Size), fmt.Sprint(p.Size), work[p.Name]...)
			c.note(drift.Resource, "the speed of "+p.Name, fmt.Sprintf("%.4g", old.Speed), fmt.Sprintf("%.4g", p.Speed), work[p.Name]...)
			c.note(drift.Resource, "the hours of "+p.Name, old.Calendar.String(), p.Calendar.String(), work[p.Name]...)
		}
	}
}
