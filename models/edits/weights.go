package edits

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// rates are the weights by which arrivals follow the calendar. Each key
// replaces all the weights of its cycle.
type rates struct {
	ByHour    *weights `yaml:"by_hour" doc:"Weights on the rate by hour, such as {9-12: 2, 22-6: 0.1} with 1 for the rest, or a list of 24. All weights multiply."`
	ByWeekday *weights `yaml:"by_weekday" doc:"Weights by weekday, such as {Sat-Sun: 0.2} with 1 for the rest, or a list of 7 from Monday."`
	ByDay     *weights `yaml:"by_day" doc:"Weights by day of the month, such as {1-5: 2, last 3: 4} with 1 for the rest, or a list of 31."`
	ByMonth   *weights `yaml:"by_month" doc:"Weights by month, such as {Nov-Dec: 2} with 1 for the rest, or a list of 12."`
}

func (p rates) apply(to *models.Pattern) error {
	return cmp.Or(p.ByHour.apply(to, models.ByHour), p.ByWeekday.apply(to, models.ByWeekday),
		p.ByDay.apply(to, models.ByDay), p.ByMonth.apply(to, models.ByMonth))
}

// weights are given for some slots by name, or for all as a list.
type weights struct {
	named yamlfile.Map[*float64]
	all   []float64
}

// UnmarshalNode reads either form, or none.
func (w *weights) UnmarshalNode(n yamlfile.Node) error {
	if isNone(n) {
		return nil
	}
	return decodeShort(n, &w.named, &w.all)
}

func (*weights) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[map[string]float64](), yamlfile.SchemaOf[[]float64](), none)
}

var lastDays = regexp.MustCompile(`^(?i:last)(?:\s+([1-9]|1\d|2[0-8]))?$`)

func (w *weights) apply(to *models.Pattern, cycle models.Cycle) error {
	if w == nil {
		return nil
	}
	if to[cycle] = w.all; cycle == models.ByDay {
		to[models.ByDaysLeft] = nil
	}
	for _, e := range w.named {
		c, key := cycle, e.Key
		if match := lastDays.FindStringSubmatch(key); match != nil && c == models.ByDay {
			days, _ := strconv.Atoi(cmp.Or(match[1], "1"))
			c, key = models.ByDaysLeft, fmt.Sprint("0-", days-1)
		}
		slots, err := c.ParseSlots(key)
		if err != nil {
			return e.Wrap(err)
		}
		if e.Value == nil {
			return e.Errorf("%.60q has no weight; add one, or write days in a row as a range, such as Sat-Sun", e.Key)
		}
		if to[c] == nil {
			to[c] = c.Even()
		}
		for _, slot := range slots {
			to[c][slot] = *e.Value
		}
	}
	return nil
}
