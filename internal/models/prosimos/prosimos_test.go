package prosimos_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/models/prosimos"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/modelfile"
)

const fixed = `"fix", "distribution_params": [{"value": 600}]`

const parameters = `{
"arrival_time_distribution": {"distribution_name": "expon", "distribution_params": [1800, 0, 9000]},
"arrival_time_calendar": [{"from": "MONDAY", "to": "SUNDAY", "beginTime": "00:00:00.000", "endTime": "23:59:59.999"}],
"resource_calendars": [{"id": "c", "time_periods": [{"from": "FRIDAY", "to": "FRIDAY", "beginTime": "09:00:00", "endTime": "12:00:00"}]}],
"resource_profiles": [{"resource_list": [
  {"id": "r1", "name": "Senior", "amount": "2", "calendar": "c"}, {"id": "r2", "name": "Junior", "amount": 5, "calendar": "c"}]}],
"task_resource_distribution": [{"task_id": "register", "resources": [
  {"resource_id": "r1", "distribution_name": ` + fixed + `},
  {"resource_id": "r2", "distribution_name": "uniform", "distribution_params": [600, 1200]}]}],
"event_distribution": [{"event_id": "answer", "distribution_name": "fix", "distribution_params": [7200]}],
"gateway_branching_probabilities": [{"probabilities": [{"path_id": "call_to_by_phone", "value": "0.25"}, {"path_id": "call_to_notified", "value": 0.75}]}],
"case_attributes": [{"name": "tier", "type": "discrete", "values": [{"key": "gold", "value": 1}]},
  {"name": "sum", "type": "continuous", "values": {"distribution_name": "fix", "distribution_params": [5]}}],
"total_cases": 5, "batch_processing": []}`

func apply(t testing.TB, text string) (*models.Model, error) {
	t.Helper()
	m, err := modelfile.Load("insurance")
	if err != nil {
		t.Fatal(err)
	}
	return m, prosimos.Apply(m, "p.json", []byte(text))
}

func TestApply(t *testing.T) {
	m, err := apply(t, "\ufeff"+parameters)
	if err != nil {
		t.Fatal(err)
	}
	register, senior, added := m.Node("register"), m.Pools[len(m.Pools)-2], m.Attributes[len(m.Attributes)-2:]
	got := fmt.Sprintln(m.Arrivals.Gap, senior.Name, senior.Size, senior.Calendar, register.Pools, register.Duration, register.Durations,
		m.Node("answer").Duration, added[0].Values, added[1].Number, m.Notes)
	want := "exponential(30m) Senior 2 Fri 09:00-12:00 [Senior Junior] 10m [{ Junior uniform(10m, 20m)}] 2h [{gold 1}] 5s " +
		"[ignored in the Prosimos parameters: any costs; section total_cases]\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if p := m.Graph().In["by_phone"][0].Probability; p != 0.25 {
		t.Errorf("the probability of a call is %g", p)
	}
}

func TestMeansInBothLayouts(t *testing.T) {
	for distribution, want := range map[string]float64{
		`"expon", "distribution_params": [100, 20, 900]`:                                        100,
		`"expon", "distribution_params": [100, 20, 0, 900]`:                                     120,
		`"expon", "distribution_params": [100, 0, Infinity]`:                                    100,
		`"expon", "distribution_params": [100, 200, "inf"]`:                                     300,
		`"Normal", "distribution_params": [100, NaN, -Infinity, null]`:                          100,
		`"exponnorm", "distribution_params": [2, 100, 10, 0, 900]`:                              120,
		`"norm", "distribution_params": [100, 1, 500, 900]`:                                     700,
		`"gamma", "distribution_params": [100, 1e10, 50, 900]`:                                  100,
		`"norm", "distribution_params": [100, 20, 0, 900]`:                                      100,
		`"uniform", "distribution_params": [100, 20, 0, 900]`:                                   110,
		`"gamma", "distribution_params": [100, 400, 0, 900]`:                                    100,
		`"gamma", "distribution_params": [2, 10, 30, 0, 900]`:                                   70,
		`"lognorm", "distribution_params": [100, 400, 0, 900]`:                                  100,
		`"lognorm", "distribution_params": [1, 10, 30, 0, 900]`:                                 10 + 30*math.Sqrt(math.E),
		`"triang", "distribution_params": [0.5, 10, 30, 0, 900]`:                                25,
		`"histogram_sampling", "histogram_data": {"cdf": [0.25, 1], "bin_midpoints": [40, 80]}`: 70,
	} {
		m, err := apply(t, strings.Replace(parameters, fixed, distribution, 1))
		if got := m.Node("register").Duration.Mean(); err != nil || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: mean %g, %v; want %g", distribution, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{`"batch_processing": []`, `"batch_processing": [{"task_id": "register", "type": "Odd"}]`, `(register): the batch type "Odd"`},
		{`"batch_processing": []`, `"batch_processing": [{"task_id": "register", "type": "Parallel", "firing_rules": [[{"attribute": "mood", "comparison": "=", "value": 1}]]}]`, "the firing rule `mood = [1]`"},
		{`"batch_processing": []`, `"branch_rules": [{"id": "b", "rules": [[{"attribute": "sum", "comparison": "~", "value": 1}]]}]`, "branch rule b: `sum ~ [1]` is no comparison"},
		{`"batch_processing": []`, `"model_type": "VAGUE"`, "VAGUE"},
		{`"time_periods": [`, `"other": [`, "(register): none of its resources ever works"},
		{`"resource_profiles": [{`, `"resource_profiles": {"a": 1}, "other": [{`, "resource_profiles"},
		{fixed, `"uniform", "distribution_params": [0, Infinity]`, "(register): a uniform distribution needs numbers"},
		{`"batch_processing": []`, `"model_type": "FUZZY", "granule_size": {"value": 7}`, "granule_size: give"},
		{`"batch_processing": []`, `"batch_processing": [,]`, "p.json:14:"},
		{fixed, `"weibull", "distribution_params": [1, 2]`, `task "Register" (register): the distribution "weibull"`},
		{`"register"`, `"other"`, `no task with the id "other"`},
		{`"resource_id": "r1"`, `"resource_id": "r3"`, `unknown resource "r3"`},
		{`"0.25"`, `"0.5"`, `"Call?" (call): the probabilities sum to 1.25`},
		{`"0.25"`, `"n/a"`, "gateway_branching_probabilities"},
		{parameters, `{}`, "no Prosimos parameters"},
	} {
		if _, err := apply(t, strings.Replace(parameters, c.old, c.now, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %s", c.now, err, c.want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add(parameters)
	for _, more := range []string{attributes, fuzzy, `"prioritisation_rules": [{"priority_level": 1, "rules": [[` + gold + `]]}]`,
		batched("Parallel", `[[{"attribute": "daily_hour", "comparison": ">", "value": 9}, {"attribute": "size", "comparison": "<", "value": 5}]]`)} {
		f.Add(strings.Replace(parameters, `"batch_processing": []`, strings.ReplaceAll(more, `_id": "A"`, `_id": "register"`), 1))
	}
	base, _ := apply(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		if m := base.Clone(); prosimos.Apply(m, "p.json", []byte(text)) == nil && m.Validate() != nil {
			t.Fatal(m.Validate())
		}
	})
}
