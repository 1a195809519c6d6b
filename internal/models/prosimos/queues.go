package prosimos

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/models"
)

type priority struct {
	Level number `json:"priority_level"`
	Rules rules
}

// priorities ranks the cases alike at every task. In Prosimos the lowest level
// goes first, and a case that meets no rule goes last.
func (r *reader) priorities() error {
	slices.SortStableFunc(r.Priorities, func(a, b priority) int { return cmp.Compare(a.Level, b.Level) })
	ranks := make([]models.Priority, len(r.Priorities))
	level := 0
	for i, p := range slices.Backward(r.Priorities) {
		if level == 0 || p.Level != r.Priorities[i+1].Level {
			level++
		}
		when, err := r.condition(p.Rules)
		if err != nil {
			return about(fmt.Sprint("priority ", p.Level), err)
		}
		ranks[i] = models.Priority{When: when, Level: level}
	}
	for i, n := range r.model.Nodes {
		if n.Kind == models.Task && len(ranks) > 0 {
			r.model.Nodes[i].Priorities = slices.Clone(ranks)
		}
	}
	return nil
}

type batching struct {
	Task    string `json:"task_id"`
	Type    string
	Sizes   []entry[number] `json:"size_distrib"`
	Factors []entry[number] `json:"duration_distrib"`
	Rules   rules           `json:"firing_rules"`
}

func (r *reader) batches() error {
	for _, b := range r.Batches {
		n := r.node(b.Task, models.Task)
		if n == nil {
			continue
		}
		batch, exact, err := b.convert()
		if err != nil {
			return about(n.String(), err)
		}
		if !exact {
			r.approximated.add("a batch closes by one size, wait or timetable, and takes the time of one of its usual size", n.Name)
		}
		if batch.Share > 0 {
			n.Batches = []models.Batch{batch}
		}
	}
	return nil
}

// convert also reports whether the batch is just what Prosimos would form.
func (b batching) convert() (batch models.Batch, exact bool, err error) {
	kind := strings.ToLower(b.Type)
	if !slices.Contains([]string{"sequential", "parallel", "concurrent"}, kind) {
		return batch, false, fmt.Errorf("the batch type %q cannot be simulated; use Sequential or Parallel", b.Type)
	}
	alone, size, exact := b.sizes()
	if len(b.Rules) == 0 {
		batch.Size = int(math.Round(size))
	} else if batch, exact, err = firing(b.Rules); exact {
		size = float64(batch.Size)
	}
	// While no batch is open, each item goes alone by chance.
	batch.Share = size * (1 - alone) / (size*(1-alone) + alone)
	factor := b.factor(size)
	if batch.Sequential = kind == "sequential"; !batch.Sequential {
		factor *= size
	}
	batch.Speed = 1 / max(factor, 1e-6)
	return batch, exact && kind != "concurrent", err
}

// sizes returns the chance of a batch of one, the mean size of the others, and
// whether those have only one size.
func (b batching) sizes() (alone, mean float64, single bool) {
	var others, items float64
	count := 0
	for _, s := range b.Sizes {
		if s.Key <= 1 {
			alone += float64(s.Value)
		} else if s.Value > 0 {
			others, items, count = others+float64(s.Value), items+float64(s.Key*s.Value), count+1
		}
	}
	return orElse(alone/(alone+others), 0), orElse(items/others, leastBatch), count <= 1
}

// factor returns what a duration is multiplied by, for the nearest size listed.
func (b batching) factor(size float64) float64 {
	listed := append(slices.Clip(b.Factors), entry[number]{1, 1})
	return float64(slices.MinFunc(listed, func(x, y entry[number]) int {
		return cmp.Or(cmp.Compare(math.Abs(float64(x.Key)-size), math.Abs(float64(y.Key)-size)), cmp.Compare(x.Key, y.Key))
	}).Value)
}

// leastBatch is how many items Prosimos waits for, whatever its rules say.
const leastBatch = 2

// firing returns the batch that closes when the first of the rules does, and
// whether they ask only for sizes. Of a rule's demands it keeps one: the
// timetable, else the wait, else the size.
func firing(alternatives rules) (batch models.Batch, bySize bool, err error) {
	var hours []models.Hours
	size, wait := math.Inf(1), math.Inf(1)
	bySize = true
	for _, terms := range alternatives {
		d, err := newDemands(terms)
		if err != nil {
			return batch, false, err
		}
		switch {
		case !models.NewCalendar(d.hours).AlwaysOpen():
			hours, bySize = append(hours, d.hours), false
		case d.wait.low >= 1:
			wait, bySize = min(wait, d.wait.low), false
		default:
			size = min(size, math.Ceil(max(d.size.low, min(leastBatch, math.Floor(d.size.high)), 1)))
			wait, bySize = min(wait, max(d.wait.high, 1)), bySize && math.IsInf(d.wait.high, 1)
		}
	}
	if batch.Schedule = models.NewCalendar(hours...); hours != nil && batch.Schedule.AlwaysOpen() {
		size = min(size, leastBatch)
	}
	batch.Size, batch.Wait = int(orElse(size, 0)), math.Round(orElse(wait, 0))
	return batch, bySize, nil
}

// demands are what the terms of one firing rule ask for together.
type demands struct {
	size, wait span
	hours      models.Hours
}

type span struct{ low, high float64 }

func newDemands(terms []term) (demands, error) {
	unbounded := span{0, math.Inf(1)}
	d, clock := demands{size: unbounded, wait: unbounded, hours: models.Hours{Last: time.Saturday}}, span{0, 24}
	spans := map[string]*span{"size": &d.size, "large_wt": &d.wait, "ready_wt": &d.wait, "daily_hour": &clock}
	for _, t := range terms {
		low, high, err := t.interval()
		switch s := spans[t.Attribute]; {
		case err != nil:
		case t.Attribute == "week_day" && t.Comparison == "=":
			d.hours, err = models.ParseHours(string(t.Value[0]))
		case s == nil || t.Comparison == "!=" || !(low <= high):
			err = fmt.Errorf("the firing rule `%s %s %s` cannot be simulated; bound size, large_wt, ready_wt or daily_hour, or name a week_day", t.Attribute, t.Comparison, t.Value)
		default:
			s.low, s.high = max(s.low, low), min(s.high, high)
		}
		if err != nil {
			return d, err
		}
	}
	d.hours.Opens = time.Duration(min(clock.low, 24)*float64(time.Hour)).Round(time.Second) % day
	d.hours.Closes = max(time.Duration(clock.high*float64(time.Hour)).Round(time.Second), d.hours.Opens+time.Second)
	return d, nil
}
