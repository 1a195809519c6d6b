// Package random makes block-structured process models from a seed, so that no
// detector can be tuned to one process. They are sound by construction, and go
// to the simulator like any other model.
//
// What a scenario may want to name is the same for every seed: the activities
// A, B, ... Z, AA, AB in the order of the diagram; the pools team-1 and team-2;
// the visible attributes channel and amount; and the hidden attribute
// difficult, which makes A slow.
package random

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/driftbench/driftbench/models"
)

// The range of a model's size.
const (
	fewestActivities = 10
	mostActivities   = 2000
)

// Options shape a model. A field that is 0 takes its default.
type Options struct {
	// Activities is the number of tasks, from 10 to 2,000. The default is 15.
	Activities int `least:"10" most:"2000" doc:"The number of tasks, from 10 to 2000. By default 15."`
	// Load is the part of their time that the resources of each pool work. The
	// default is 0.6.
	Load float64 `doc:"The part of their time that resources work. By default 0.6."`
}

const (
	minute   = 60
	meanGap  = 30 * minute
	slowness = 2.5 // of A, for a difficult case
	// difficultShare is the part of the cases that are difficult.
	difficultShare = 0.25
	// rarest is the least part of the cases that reach a task, so that a change
	// to any task shows in a log of ordinary length.
	rarest = 0.15
)

// Model returns the valid model for a seed.
func Model(options Options, seed uint64) (*models.Model, error) {
	size, load := cmp.Or(options.Activities, 15), cmp.Or(options.Load, 0.6)
	if size < fewestActivities || size > mostActivities {
		return nil, fmt.Errorf("a random model cannot have %d activities; use %d to %d", size, fewestActivities, mostActivities)
	}
	if !(load >= 0.01 && load <= 2) {
		return nil, fmt.Errorf("a random model cannot have the load %g; use 0.01 to 2, where 1 keeps everyone busy", load)
	}
	b := builder{Rand: rand.New(rand.NewPCG(seed, 0x6d6f64656c)), visits: map[string]float64{}}
	b.Name = "Random model " + strconv.FormatUint(seed, 10)
	b.process(size)
	b.Arrivals.Gap = models.Exponential(meanGap)
	b.Attributes = []models.Attribute{
		{Name: "channel", Visible: true, Values: []models.Share{{Text: "web", Probability: 0.5}, {Text: "phone", Probability: 0.3}, {Text: "post", Probability: 0.2}}},
		{Name: "amount", Visible: true, Number: models.Lognormal(1000, 500)},
		{Name: "difficult", Values: []models.Share{{Text: "true", Probability: difficultShare}, {Text: "false", Probability: 1 - difficultShare}}},
	}
	b.staff(load)
	return &b.Model, b.Validate()
}

// A builder grows a model from its start. Each of its block methods appends
// tasks to the open end, which is reached the given number of times a case.
type builder struct {
	*rand.Rand
	models.Model
	// last is the node at the open end, and chance that of the next flow from it.
	last   string
	chance float64
	// visits holds how often a case does each task, on average, by id.
	visits map[string]float64
}

// process always has two tasks in a row, a parallel block and two choices at
// its top level, so that every change pattern finds a place in every model.
func (b *builder) process(size int) {
	b.Nodes, b.last, b.chance = []models.Node{{ID: "start", Kind: models.Start}}, "start", 1
	b.task(1)
	b.task(1)
	blocks := []func(){
		func() { b.branches(models.Exclusive, []int{1, 1}, 1) },
		func() { b.branches(models.Exclusive, []int{1, 1}, 1) },
		func() { b.branches(models.Parallel, []int{1, 1}, 1) },
	}
	for left := size - 9; left > 0; {
		tasks := 1 + b.IntN(min(left, 6))
		blocks, left = append(blocks, func() { b.block(tasks, 1) }), left-tasks
	}
	for _, i := range b.Perm(len(blocks)) {
		blocks[i]()
	}
	b.task(1)
	b.append(models.Node{ID: "end", Kind: models.End})
}

func (b *builder) block(tasks int, visits float64) {
	switch u := b.Float64(); {
	case u < 0.1 && visits*0.3 >= rarest:
		b.branches(models.Exclusive, []int{tasks, 0}, visits)
	case u < 0.2 && visits <= 1:
		b.loop(tasks, visits)
	case tasks == 1:
		b.task(visits)
	case u < 0.45 && visits*0.3 >= rarest:
		b.branches(models.Exclusive, b.halves(tasks), visits)
	case u < 0.6:
		b.branches(models.Parallel, b.halves(tasks), visits)
	default:
		for _, half := range b.halves(tasks) {
			b.block(half, visits)
		}
	}
}

func (b *builder) halves(tasks int) []int {
	first := 1 + b.IntN(tasks-1)
	return []int{first, tasks - first}
}

// branches appends a block with two branches of the given numbers of tasks. A
// branch of one task is just that task.
func (b *builder) branches(kind models.Kind, tasks []int, visits float64) {
	split := b.gateway(kind)
	chances := []float64{1, 1}
	if kind == models.Exclusive {
		percent := 30 + 5*b.IntN(9)
		chances = []float64{float64(percent) / 100, float64(100-percent) / 100}
	}
	for i, size := range tasks {
		b.last, b.chance = split, chances[i]
		if size == 1 {
			b.task(visits * chances[i])
		} else if size > 1 {
			b.block(size, visits*chances[i])
		}
		b.connect(split + "_join")
	}
	b.Nodes = append(b.Nodes, models.Node{ID: b.last, Kind: kind})
}

func (b *builder) loop(tasks int, visits float64) {
	again := float64(15+5*b.IntN(4)) / 100
	merge := b.gateway(models.Exclusive)
	b.block(tasks, visits/(1-again))
	split := b.gateway(models.Exclusive)
	b.chance = again
	b.connect(merge)
	b.last, b.chance = split, 1-again
}

func (b *builder) task(visits float64) {
	name := letters(len(b.visits))
	mean := (10 + 30*b.Float64()) * minute
	b.visits["task_"+name] = visits
	b.append(models.Node{ID: "task_" + name, Name: name, Kind: models.Task, Duration: models.Normal(mean, mean/5)})
}

// letters counts as the columns of a spreadsheet do, from 0.
func letters(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return letters(i/26-1) + letters(i%26)
}

func (b *builder) gateway(kind models.Kind) string {
	b.append(models.Node{ID: "gateway_" + strconv.Itoa(len(b.Nodes)), Kind: kind})
	return b.last
}

func (b *builder) append(n models.Node) {
	b.Nodes = append(b.Nodes, n)
	b.connect(n.ID)
}

func (b *builder) connect(to string) {
	b.Flows = append(b.Flows, models.Flow{ID: "flow_" + strconv.Itoa(len(b.Flows)+1), From: b.last, To: to, Probability: b.chance})
	b.last, b.chance = to, 1
}

// staff deals the tasks to two pools in turn. As sizes are whole numbers, it
// then scales the durations to make the load exact.
func (b *builder) staff(load float64) {
	var teams [2][]*models.Node
	for i, dealt := 0, 0; i < len(b.Nodes); i++ {
		if b.Nodes[i].Kind == models.Task {
			teams[dealt%2], dealt = append(teams[dealt%2], &b.Nodes[i]), dealt+1
		}
	}
	first := teams[0][0]
	b.visits[first.ID] *= 1 + difficultShare*(slowness-1) // as much work as that many visits
	for i, tasks := range teams {
		busy := 0.0
		for _, n := range tasks {
			busy += b.visits[n.ID] * n.Duration.Mean() / meanGap
		}
		pool := models.Pool{Name: "team-" + strconv.Itoa(i+1), Size: int(math.Ceil(busy / load)), Speed: 1}
		b.Pools = append(b.Pools, pool)
		for _, n := range tasks {
			n.Pools, n.Duration = []string{pool.Name}, n.Duration.Scale(load*float64(pool.Size)/busy)
		}
	}
	first.Durations = []models.DurationRule{{When: "difficult", Duration: first.Duration.Scale(slowness)}}
}
