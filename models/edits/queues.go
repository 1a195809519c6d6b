package edits

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// orders are the disciplines, as [picks] lists their shares.
var orders = []string{"first-in", "last-in", "random", "priority"}

func picks(d models.Discipline) []float64 {
	return []float64{d.FirstIn, d.LastIn, d.Random, max(0, 1-d.FirstIn-d.LastIn-d.Random)}
}

func disciplineOf(shares []float64) models.Discipline {
	return models.Discipline{FirstIn: shares[0], LastIn: shares[1], Random: shares[2]}
}

type discipline struct{ models.Discipline }

// UnmarshalNode reads an order, or shares by order. The picks that are left over
// go by priority or, if that has a share of its own, first in.
func (d *discipline) UnmarshalNode(n yamlfile.Node) error {
	shares := make([]float64, len(orders))
	if !n.IsMap() {
		var word string
		if err := n.Decode(&word); err != nil {
			return err
		}
		i := slices.Index(orders, strings.NewReplacer("_", "-", " ", "-", "fifo", "first-in", "lifo", "last-in").Replace(strings.ToLower(word)))
		if i < 0 {
			return suggest.Unknown("queue", word, orders)
		}
		shares[i] = 1
		d.Discipline = disciplineOf(shares)
		return nil
	}
	var long queueShares
	if err := n.Decode(&long); err != nil {
		return err
	}
	d.Discipline = models.Discipline{FirstIn: float64(long.FirstIn), LastIn: float64(long.LastIn), Random: float64(long.Random)}
	if long.Priority != nil {
		rest := 1 - d.FirstIn - d.LastIn - d.Random - float64(*long.Priority)
		if d.FirstIn += max(rest, 0); rest < -1e-6 {
			return errors.New("the shares of the queue are more than 100% in all; lower one")
		}
	}
	return nil
}

func (*discipline) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.Words(orders...), yamlfile.SchemaOf[queueShares]())
}

// queueShares holds the share of the picks that follow each order.
type queueShares struct {
	FirstIn  probability  `yaml:"first_in" doc:"The oldest."`
	LastIn   probability  `yaml:"last_in" doc:"The newest."`
	Random   probability  `doc:"Any."`
	Priority *probability `doc:"The highest level, and among equals the oldest."`
}

func blendDiscipline(old, d models.Discipline, t float64) models.Discipline {
	shares := picks(d)
	blendShares(picks(old), shares, t)
	return disciplineOf(shares)
}

// disciplineText says what a log can show of a pool's queue for some tasks.
// Where all are of one rank, priority is first-in.
func disciplineText(d models.Discipline, tasks []*models.Node) string {
	shares, names, ranks := picks(d), slices.Clone(orders), ranksText(tasks)
	if names[3] += " (" + ranks + ")"; ranks == "" {
		shares[0], shares[3] = shares[0]+shares[3], 0
	}
	var parts []string
	for i, share := range shares {
		if share > 1-1e-6 {
			return names[i]
		} else if share > 1e-6 {
			parts = append(parts, fmt.Sprintf("%s %s", probability(share), names[i]))
		}
	}
	return list(parts)
}

// ranksText lists the priorities of some tasks, unless all items have the same.
func ranksText(tasks []*models.Node) string {
	activities, differ := map[string][]string{}, false
	for _, n := range tasks {
		text := priorityText(n)
		activities[text] = append(activities[text], n.Name)
		differ = differ || len(activities) > 1 || len(n.Priorities) > 0 && n.Priorities[0].When != ""
	}
	if !differ {
		return ""
	} else if len(activities) == 1 {
		return priorityText(tasks[0])
	}
	var parts []string
	for _, text := range slices.Sorted(maps.Keys(activities)) {
		if text != "" {
			parts = append(parts, list(distinct(activities[text]))+": "+text)
		}
	}
	return strings.Join(parts, "; ")
}

// A priority is one line of the priorities of a task.
type priority struct {
	When models.Condition `doc:"The cases that it applies to. Such as amount > 1500."`
	Then *int             `yaml:",short,required" least:"none" doc:"The level. Higher goes first, and the default is 0."`
	Pos  yamlfile.Pos
}

func setPriorities(m *models.Model, activity string, lines []priority) error {
	var rules []models.Priority
	for i, line := range lines {
		if line.Then == nil {
			return line.Pos.Errorf("the priority has no level; add one, such as then: 1")
		}
		if line.When == "" && i < len(lines)-1 {
			return line.Pos.Wrap(errDefaultNotLast)
		}
		if _, _, err := line.When.Names(m); err != nil {
			return line.Pos.Wrap(err)
		}
		if line.When != "" || *line.Then != 0 {
			rules = append(rules, models.Priority{When: line.When, Level: *line.Then})
		}
	}
	tasks, err := nodesNamed(m, models.Task, activity)
	for _, task := range tasks {
		task.Priorities = slices.Clone(rules)
	}
	return err
}

func priorityText(n *models.Node) string {
	var parts []string
	for _, p := range n.Priorities {
		parts = append(parts, conditional(fmt.Sprint(p.Level), p.When))
	}
	return strings.Join(parts, ", else ")
}
