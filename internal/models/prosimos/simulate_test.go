package prosimos_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/simulator"
)

const (
	cases = 4000
	hour  = 3600.0
)

// load reads a process and its parameters. The process is given as paths, such
// as "s A x e, x B e": s starts, e ends, x is exclusive, o and j are inclusive,
// and the rest are tasks. The sections replace those of a file in which a case
// comes every 10 minutes, and one of 50 clerks does each task in a minute.
func load(t *testing.T, paths string, sections ...string) *models.Model {
	t.Helper()
	tags := map[string]string{"s": "startEvent", "e": "endEvent", "x": "exclusiveGateway", "o": "inclusiveGateway", "j": "inclusiveGateway"}
	var process, tasks []string
	for path := range strings.SplitSeq(paths, ",") {
		ids := strings.Fields(path)
		for i, id := range ids {
			element := fmt.Sprintf(`<%s id="%s"/>`, tags[id], id)
			if tags[id] == "" {
				element = fmt.Sprintf(`<task id="%s" name="%[1]s"><standardLoopCharacteristics/></task>`, id)
				tasks = append(tasks, `{"task_id": "`+id+`", "resources": [{"resource_id": "r", `+fix(60)+`}]}`)
			}
			if !slices.Contains(process, element) {
				process = append(process, element)
			}
			if i > 0 {
				process = append(process, fmt.Sprintf(`<sequenceFlow id="%s%s" sourceRef="%[1]s" targetRef="%[2]s"/>`, ids[i-1], id))
			}
		}
	}
	files := map[string]string{
		"m.bpmn": `<definitions><process id="p">` + strings.Join(process, "") + `</process></definitions>`,
		"m.json": "{" + strings.Join(append([]string{every(600), clerks(50),
			`"resource_calendars": [{"id": "c", "time_periods": [{"from": "MONDAY", "to": "SUNDAY", "beginTime": "00:00:00", "endTime": "23:59:59"}]}]`,
			`"task_resource_distribution": [` + strings.Join(tasks, ",") + "]"}, sections...), ",\n") + "}",
	}
	source := loader.Source{BPMN: "m.bpmn", Parameters: []loader.Layer{{File: "m.json"}}}
	m, err := source.Load(loader.Options{ReadFile: func(path string) ([]byte, error) { return []byte(files[path]), nil }})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func fix(x float64) string {
	return fmt.Sprintf(`"distribution_name": "fix", "distribution_params": [%g]`, x)
}

func every(seconds float64) string { return `"arrival_time_distribution": {` + fix(seconds) + "}" }

func clerks(amount int) string {
	return fmt.Sprintf(`"resource_profiles": [{"resource_list": [{"id": "r", "name": "Clerk", "amount": %d, "calendar": "c"}]}]`, amount)
}

func paths(entries string) string {
	return `"gateway_branching_probabilities": [{"probabilities": [` + entries + "]}]"
}

func run(t *testing.T, m *models.Model, cases int) *eventlog.Log {
	t.Helper()
	result, err := (&simulator.Scenario{Model: m, Cases: cases}).Run(t.Context(), simulator.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result.Log
}

func near(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %.6g; want %.6g ± %.2g", what, got, want, slack)
	}
}

func noted(t *testing.T, m *models.Model, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(m.Notes), want) {
		t.Errorf("no %q in %q", want, m.Notes)
	}
}

// checkVariants compares the share of each set of activities, such as "AB".
func checkVariants(t *testing.T, m *models.Model, want map[string]float64) {
	t.Helper()
	log, got := run(t, m, cases), map[string]float64{}
	for c := range cases {
		var names []string
		for e, end := log.Span(c); e < end; e++ {
			names = append(names, log.Activities.Name(log.Activity[e]))
		}
		slices.Sort(names)
		got[strings.Join(names, "")] += 1.0 / cases
	}
	for variant := range want {
		got[variant] += 0
	}
	for variant, share := range got {
		p := want[variant]
		near(t, "the share of "+variant, share, p, 4*math.Sqrt(p*(1-p)/cases)+1e-9)
	}
}

func TestAGapCountsOnTheClock(t *testing.T) {
	log := run(t, load(t, "s A e", every(24*hour),
		`"arrival_time_calendar": [{"from": "MONDAY", "to": "FRIDAY", "beginTime": "09:00:00", "endTime": "17:00:00"}]`), 100)
	near(t, "the days from a Tuesday to the Monday 20 weeks on", log.Start[99].Since(log.Start[0])/24/hour, 139, 0)
}

func TestCasesMayComeAllAtOnce(t *testing.T) {
	log := run(t, load(t, "s A e", every(0)), 100)
	near(t, "the seconds until the clerks take their second case", slices.Max(log.Start).Since(log.Start[0]), 60, 0)
}

func TestProbabilities(t *testing.T) {
	const exclusive, inclusive = "s x A e, x B e, x C e", "s o A j e, o B j, o C j"
	for name, c := range map[string]struct {
		process, paths string
		want           map[string]float64
	}{
		"no value": {exclusive, `{"path_id": "xA", "value": 0.6}, {"path_id": "xB"}, {"path_id": "xC", "value": NaN}`, map[string]float64{"A": 0.6, "B": 0.2, "C": 0.2}},
		"all 0":    {exclusive, `{"path_id": "xA", "value": 0}, {"path_id": "xB", "value": 0}`, map[string]float64{"A": 0.5, "B": 0.5}},
		// With chance 0.16 neither is drawn, and then one is picked.
		"inclusive": {inclusive, `{"path_id": "oA", "value": 0.8}, {"path_id": "oB"}`, map[string]float64{"AB": 0.16, "A": 0.64 + 0.16*0.8, "B": 0.04 + 0.16*0.2}},
	} {
		t.Run(name, func(t *testing.T) { checkVariants(t, load(t, c.process, paths(c.paths)), c.want) })
	}
}

const (
	gold       = `{"attribute": "case:tier", "comparison": "=", "value": "gold"}`
	tierAndSum = `"case_attributes": [{"name": "case:tier", "type": "discrete", "values": [{"key": "gold", "value": 0.5}, {"key": 7, "value": 0.25}, {"key": "NaN \"", "value": 0.25}]},
		{"name": "sum", "type": "continuous", "values": {"distribution_name": "uniform", "distribution_params": [0, 100]}}]`
)

func TestComparisons(t *testing.T) {
	for comparison, share := range map[string]float64{
		`sum < 20`: 0.2, `sum <= "20.5"`: 0.205, `sum > 20`: 0.8, `sum >= -1e-7`: 1, `sum = 20`: 0, `sum != 20`: 1, `sum != "ALWAYS"`: 1,
		`sum in [10,40]`: 0.3, `sum in ["70","inf"]`: 0.3, `sum > "a"`: 0, `other = 1`: 0,
		`case:tier = "gold"`: 0.5, `case:tier != "7"`: 0.75, `case:tier > 0.5`: 0.25, `case:tier = "tin"`: 0,
	} {
		t.Run(comparison, func(t *testing.T) {
			parts := strings.Fields(comparison)
			checkVariants(t, load(t, "s x A e, x B e", tierAndSum,
				paths(`{"path_id": "xA", "value": 0, "condition_id": "c"}, {"path_id": "xB", "value": 1}`),
				fmt.Sprintf(`"branch_rules": [{"id": "c", "rules": [[{"attribute": %q, "comparison": %q, "value": %s}]]}]`, parts[0], parts[1], parts[2]),
			), map[string]float64{"A": share, "B": 1 - share})
		})
	}
}

// The two rules are independent, and each holds for half of the cases.
func TestBranchRulesThatOverlap(t *testing.T) {
	const rules = `"branch_rules": [{"id": "a", "rules": [[` + gold + `]]}, {"id": "b", "rules": [
		[{"attribute": "sum", "comparison": "<", "value": 25}],
		[{"attribute": "sum", "comparison": ">", "value": 50}, {"attribute": "sum", "comparison": "<", "value": 75}]]}]`
	const shares = `{"path_id": "%sA", "value": %g, "condition_id": "a"}, {"path_id": "%[1]sB", "value": %[3]g, "condition_id": "b"}, {"path_id": "%[1]sC"}`
	checkVariants(t, load(t, "s x A e, x B e, x C e", tierAndSum, rules, paths(fmt.Sprintf(shares, "x", 0.1, 0.3))),
		map[string]float64{"A": (1 + 0.25 + 0.1) / 4, "B": (1 + 0.75 + 0.3) / 4, "C": 0.6 / 4})
	checkVariants(t, load(t, "s o A j e, o B j, o C j", tierAndSum, rules, paths(fmt.Sprintf(shares, "o", 0.0, 0.0))),
		map[string]float64{"A": 0.25, "B": 0.25, "AB": 0.25, "C": 0.25})
}

func TestARuleCannotKeepACaseInALoop(t *testing.T) {
	checkVariants(t, load(t, "s A x e, x A", tierAndSum, `"gateway_execution_limit": 3`, `"branch_rules": [{"id": "a", "rules": [[`+gold+`]]}]`,
		paths(`{"path_id": "xA", "value": 0, "condition_id": "a"}, {"path_id": "xe", "value": 1}`)), map[string]float64{"A": 0.5, "AAA": 0.5})
}

const attributes = `"global_attributes": [{"name": "stock", "type": "continuous", "values": {"distribution_name": "fix", "distribution_params": [10]}}],
"event_attributes": [{"event_id": "A", "attributes": [
	{"name": "state", "type": "discrete", "values": {"": {"new": 1}, "new": {"good": 0.7, "bad": 0.3}, "lost": {"bad": 1}}},
	{"name": "stock", "type": "expression", "values": "-0.5*stock + 9"},
	{"name": "paid", "type": "expression", "values": "paid + 2 * norm(50, 1) - 1"},
	{"name": "fee", "type": "dtree", "values": [[["fee <= 1", "fee > -1e-3"], "fee * 0.0 + 3.5"], [["fee > 1"], "fee / 2"]]},
	{"name": "odd", "type": "expression", "values": "sqrt(stock)"}]}]`

func TestEventAttributes(t *testing.T) {
	m := load(t, "s A x e, x A", attributes, paths(`{"path_id": "xA", "value": 0}, {"path_id": "xe", "value": 1, "condition_id": "paid"}`))
	noted(t, m, "(odd)")
	noted(t, m, "global attribute (stock)")
	m = load(t, "s A x e, x A", attributes, paths(`{"path_id": "xA", "value": 1}, {"path_id": "xe", "value": 0, "condition_id": "paid"}`),
		`"branch_rules": [{"id": "paid", "rules": [[{"attribute": "paid", "comparison": ">", "value": 250}]]}]`)
	log := run(t, m, cases)
	near(t, "the number of events", float64(len(log.Activity)), 3*cases, 0)
	for name, want := range map[string][3]float64{"stock": {4, 7, 5.5}, "paid": {99, 198, 297}, "fee": {0, 3.5, 1.75}, "state": {0, 0.7, 0.7}} {
		for round, mean := range want {
			var values []float64
			for e := round; e < len(log.Activity); e += 3 {
				values = append(values, valueOf(log.EventAttributes, name, e, "good"))
			}
			got, sd := stat.MeanStdDev(values, nil)
			near(t, fmt.Sprint(name, " in round ", round), got, mean, 4*sd/math.Sqrt(cases))
		}
	}
}

// valueOf gives a number or, for a text, 1 if it is the one wanted and else 0.
func valueOf(columns []eventlog.Attribute, name string, row int, wanted string) float64 {
	column := &columns[slices.IndexFunc(columns, func(a eventlog.Attribute) bool { return a.Name == name })]
	switch x := column.Values[row]; {
	case column.Kind != eventlog.Text:
		return x
	case column.Labels.Name(int32(x)) == wanted:
		return 1
	}
	return 0
}

// All the cases come at once, so that the one clerk takes them in the order of their levels.
func TestPriorities(t *testing.T) {
	log := run(t, load(t, "s A e", every(0), clerks(1), tierAndSum, `"prioritisation_rules": [
		{"priority_level": 5, "rules": [[{"attribute": "sum", "comparison": "in", "value": [50, "inf"]}]]},
		{"priority_level": 1, "rules": [[`+gold+`]]}]`), 200)
	var levels []int
	for _, start := range slices.Sorted(slices.Values(log.Start)) {
		level, c := 9, slices.Index(log.Start, start)
		if valueOf(log.CaseAttributes, "case:tier", c, "gold") == 1 {
			level = 1
		} else if valueOf(log.CaseAttributes, "sum", c, "") >= 50 {
			level = 5
		}
		levels = append(levels, level)
	}
	if queued := levels[1:]; !slices.IsSorted(queued) || len(slices.Compact(queued)) != 3 {
		t.Errorf("the levels are served in the order %v", levels)
	}
}

func batched(kind, rules string) string {
	return `"batch_processing": [{"task_id": "A", "type": "` + kind + `", "size_distrib": [{"key": "1", "value": 0}, {"key": "4", "value": 1}],
		"duration_distrib": [{"key": "3", "value": 0.5}, {"key": "9", "value": 0.1}], "firing_rules": ` + rules + "}]"
}

func TestBatches(t *testing.T) {
	rule := func(terms ...string) string {
		for i, term := range terms {
			parts := strings.Fields(term)
			terms[i] = fmt.Sprintf(`{"attribute": %q, "comparison": %q, "value": %q}`, parts[0], parts[1], parts[2])
		}
		return "[" + strings.Join(terms, ",") + "]"
	}
	for _, c := range []struct {
		kind, rules   string
		first, second float64 // when the first two cases start, from the first arrival
		service       float64
	}{
		{"Parallel", "", 1800, 1800, 60 * 0.5 * 4},
		{"Sequential", "", 1800, 1830, 60 * 0.5},
		{"Parallel", rule("size > 7"), 4200, 4200, 60 * 0.1 * 8},
		{"Sequential", rule("size < 7"), 600, 660, 60},
		{"Sequential", rule("size = 9") + "," + rule("large_wt >= 1000", "large_wt < 5000"), 1000, 1030, 30},
		{"Sequential", rule("daily_hour >= 15", "daily_hour <= 16", "week_day = TUESDAY"), 39 * hour, 39*hour + 30, 30},
	} {
		t.Run(c.kind+c.rules, func(t *testing.T) {
			log := run(t, load(t, "s A e", batched(c.kind, "["+c.rules+"]")), 10)
			monday := eventlog.TimeOf(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC))
			near(t, "the first start", log.Start[0].Since(monday), c.first, 0)
			near(t, "the second start", log.Start[1].Since(monday), c.second, 0)
			near(t, "the service time", log.Service(0), c.service, 0.001)
		})
	}
}

// Of every two batches one is a single item, so 4 items in 5 are batched.
func TestSomeItemsGoAlone(t *testing.T) {
	log := run(t, load(t, "s A e", strings.Replace(batched("Sequential", "[]"), `"value": 0}`, `"value": 1}`, 1)), cases)
	alone := 0.0
	for e := range log.Activity {
		if log.Service(e) == 60 {
			alone++
		}
	}
	near(t, "the share that goes alone", alone/cases, 0.2, 0.03)
}

// On five days, each of eight hours is open with chance 1 - 0.5*0.8.
const fuzzy = `"model_type": "FUZZY", "granule_size": {"value": 60, "time_unit": "MINUTES"}, "resource_calendars": [{"id": "c",
	"time_periods": [{"from": "MONDAY", "to": "FRIDAY", "beginTime": "16:00:00", "endTime": "00:00:00", "probability": 0.5}],
	"workload_ratio": [{"from": "MONDAY", "to": "FRIDAY", "beginTime": "16:00:00", "endTime": "00:00:00", "probability": 0.2}]}]`

func TestFuzzyCalendars(t *testing.T) {
	m := load(t, "s A e", fuzzy)
	noted(t, m, "a fuzzy calendar")
	near(t, "the hours of a week", m.Pools[0].Calendar.OpenShare()*168, 24, 1e-9)
	for _, start := range run(t, m, cases).Start {
		if at := start.UTC(); at.Hour() < 16 || at.Weekday() == time.Saturday || at.Weekday() == time.Sunday {
			t.Fatalf("a task starts on %s", at)
		}
	}
	rare := strings.NewReplacer("0.5", "0.0001", "0.2", "0").Replace(fuzzy)
	near(t, "the hours of a rare worker", load(t, "s A e", rare).Pools[0].Calendar.OpenShare()*168, 1, 1e-9)
}

// The clerk takes a second task always, and a third and a fourth with chance 0.8*1.
func TestMultitasking(t *testing.T) {
	const steps = `"multitask_info": [{"parallel_tasks": 1, "probability": 1}, {"parallel_tasks": 2, "probability": 1},
		{"parallel_tasks": 3, "probability": 0.8}, {"parallel_tasks": 4, "probability": 1}, {"parallel_tasks": 5, "probability": 0.1}]`
	for _, chances := range []string{steps, `"weekly_probability": [[{` + steps + `}, {"multitask_info": []}]]`} {
		log := run(t, load(t, "s A e", every(0), clerks(1), `"multitask": {"values": [{"resource_id": "r", `+chances+`}]}`), 40)
		near(t, "the minutes until the last start", slices.Max(log.Start).Since(log.Start[0])/60, 40/4-1, 0)
		if name := log.Resources.Name(slices.Max(log.Resource)); name != "Clerk" || slices.Min(log.Resource) != slices.Max(log.Resource) {
			t.Errorf("%s works too", name)
		}
	}
}

func TestResourcesInSeveralProfilesAreOne(t *testing.T) {
	const anna = `{"id": "r", "name": "Anna", "amount": 1, "calendar": "c"}`
	m := load(t, "s A B e", `"event_distribution": [{"event_id": "left out", `+fix(5)+`}]`,
		`"resource_profiles": [{"resource_list": [`+anna+`]}, {"resource_list": [`+anna+`, {"id": 12, "name": "Ben", "amount": 0, "calendar": "c"}]}]`)
	if len(m.Pools) != 1 || m.Pools[0].Name != "Anna" || m.Pools[0].Size != 1 {
		t.Errorf("the pools are %v", m.Pools)
	}
	noted(t, m, "never work (Ben)")
	noted(t, m, "(left out)")
}
