package prosimos

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

type profile struct {
	Resources []resource `json:"resource_list"`
}

type resource struct {
	ID, Name, Calendar label
	Amount             number
}

type task struct {
	ID        string `json:"task_id"`
	Resources []struct {
		ID label `json:"resource_id"`
		distribution
	}
}

// pools returns a pool for each resource, by id, whatever profiles it is in.
// The pool of one that never works has size 0.
func (r *reader) pools() (map[label]models.Pool, error) {
	calendars, err := r.calendars()
	if err != nil {
		return nil, err
	}
	atOnce := r.Multitasking.atOnce()
	pools, owner := map[label]models.Pool{}, map[label]label{}
	for _, p := range r.Profiles {
		for _, entry := range p.Resources { // of those with one id, the last counts
			hours, ok := calendars[entry.Calendar]
			if !ok {
				return nil, about("resource "+string(entry.ID), unknown("calendar", entry.Calendar, calendars))
			}
			if id, taken := owner[entry.Name]; entry.Name == "" || taken && id != entry.ID {
				entry.Name = entry.ID
			}
			owner[entry.Name] = entry.ID
			pool := models.Pool{Name: string(entry.Name), Speed: 1, Calendar: models.NewCalendar(hours...)}
			if len(hours) > 0 {
				pool.Size = int(entry.Amount)
			}
			if atOnce[entry.ID] > 1 {
				r.approximated.add("a resource that multitasks takes as many tasks at once as it does on average", pool.Name)
				pool.AtOnce = atOnce[entry.ID]
			}
			pools[entry.ID] = pool
		}
	}
	return pools, nil
}

func unknown[T any](kind string, id label, known map[label]T) error {
	return suggest.Unknown(kind, id, slices.Sorted(maps.Keys(known)))
}

func (r *reader) tasks() error {
	pools, err := r.pools()
	if err != nil {
		return err
	}
	var strangers []string
	given, working := map[string]bool{}, map[label]bool{}
	for _, t := range r.Tasks {
		given[t.ID] = true
		if n := r.node(t.ID, models.Task); n == nil {
			strangers = append(strangers, t.ID)
		} else if err := r.assign(n, t, pools, working); err != nil {
			return about(n.String(), err)
		}
	}
	for _, n := range r.model.Nodes {
		if strangers != nil && n.Kind == models.Task && !given[n.ID] {
			return fmt.Errorf("the model has no task with the id %q, and the file has nothing for %s; check that the two belong together", strangers[0], n)
		}
	}
	for id, pool := range pools {
		if !working[id] {
			r.ignored.add("resources that have no task or never work", pool.Name)
		}
	}
	return nil
}

// assign gives a task its pools and durations, and the model those pools that
// are not yet working.
func (r *reader) assign(n *models.Node, t task, pools map[label]models.Pool, working map[label]bool) error {
	n.Pools, n.Durations = nil, nil
	for _, entry := range t.Resources {
		pool, ok := pools[entry.ID]
		if !ok {
			return unknown("resource", entry.ID, pools)
		} else if pool.Size == 0 {
			continue
		}
		duration, err := r.distribution(entry.distribution)
		if err != nil {
			return err
		}
		if !working[entry.ID] {
			r.model.Pools, working[entry.ID] = append(r.model.Pools, pool), true
		}
		if n.Pools = append(n.Pools, pool.Name); len(n.Pools) == 1 {
			n.Duration = duration
		} else if !duration.Equal(n.Duration) {
			n.Durations = append(n.Durations, models.DurationRule{Pool: pool.Name, Duration: duration})
		}
	}
	if n.Pools == nil && len(t.Resources) > 0 {
		return errors.New("none of its resources ever works; give one an amount above 0, and hours")
	}
	return nil
}

// multitasking gives each resource's chances of taking one more task, either
// once or for each hour of the week.
type multitasking struct {
	Values []struct {
		ID label `json:"resource_id"`
		chances
		Weekly [][]chances `json:"weekly_probability"`
	}
}

type chances struct {
	Steps []struct {
		Tasks       number `json:"parallel_tasks"`
		Probability number
	} `json:"multitask_info"`
}

// mean returns how many tasks a resource takes before it refuses one.
func (c chances) mean() float64 {
	mean, reached, tasks := 1.0, 1.0, number(1)
	for _, step := range c.Steps {
		if step.Tasks > tasks {
			reached, tasks = reached*min(float64(step.Probability), 1), step.Tasks
			mean += reached
		}
	}
	return mean
}

// atOnce returns, by resource id, the mean number of tasks at once, rounded.
func (m multitasking) atOnce() map[label]int {
	all := map[label]int{}
	for _, v := range m.Values {
		var sum, count float64
		for _, c := range append(slices.Concat(v.Weekly...), v.chances) {
			if len(c.Steps) > 0 {
				sum, count = sum+c.mean(), count+1
			}
		}
		all[v.ID] = int(math.Round(orElse(sum/count, 1)))
	}
	return all
}
