package gate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/gate"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/testenv"
)

type results struct{ done, missing []scoring.Job }

func (r results) Jobs() []scoring.Job    { return r.done }
func (r results) Missing() []scoring.Job { return r.missing }

// A model is a detector given by how it errs.
type model struct {
	recall, strays float64 // the chances of finding a change, and of a false positive in a log
	scatter, shift float64 // of its positions
	blindTo        string  // a scenario in which it finds nothing
	luck           uint64  // two models that differ only in this are equally good
}

var (
	decent    = model{recall: 0.9, strays: 0.1, scatter: 30}
	scenarios = []string{"steady", "a", "b", "c", "d", "e"}
)

// run returns the model's jobs on a few scenarios, for seeds from first on.
func (m model) run(name string, first, seeds int) (jobs []scoring.Job) {
	for s, scenario := range scenarios {
		changes := []drift.Change{{Position: 1000}, {Position: 2000}}[:(s+2)/3]
		for seed := first; seed < first+seeds; seed++ {
			random := rand.New(rand.NewPCG(uint64(seed), m.luck<<8+uint64(s)))
			job := scoring.Job{LogID: scoring.LogID{Scenario: scenario, Seed: uint64(seed)}, Detector: name, Truth: drift.NewTruth(3000, drift.TimeOrder, changes)}
			for _, c := range changes {
				position := c.Position + int(m.shift+m.scatter*random.NormFloat64())
				if random.Float64() < m.recall && scenario != m.blindTo {
					job.Detections = append(job.Detections, drift.Detection{Position: position, Alarm: position + 200})
				}
			}
			if random.Float64() < m.strays {
				job.Detections = append(job.Detections, drift.Detection{Position: 2600})
			}
			jobs = append(jobs, job)
		}
	}
	return jobs
}

func regressions(t *testing.T, baseline, current []scoring.Job, floors ...gate.Floor) string {
	t.Helper()
	verdict, err := gate.Gate{Rule: rule, Floors: floors}.Check(results{done: baseline}, results{done: current})
	if err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, c := range verdict.Regressions() {
		fmt.Fprintln(&lines, c)
	}
	return lines.String()
}

func TestGate(t *testing.T) {
	other := model{recall: 0.6, strays: 0.3, scatter: 60, luck: 1}
	for name, c := range map[string]struct {
		current model
		first   int
		want    string
	}{
		"unchanged":            {decent, 1, ""},
		"better":               {model{recall: 1, scatter: 10}, 1, ""},
		"a hair off":           {model{recall: 0.9, strays: 0.1, scatter: 30, shift: 2}, 1, ""},
		"misses half":          {model{recall: 0.45, strays: 0.1, scatter: 30}, 1, "mine over all scenarios: recall"},
		"names the scenarios":  {model{recall: 0.45, strays: 0.1, scatter: 30}, 1, "; worst on "},
		"blind to one":         {model{recall: 0.9, strays: 0.1, scatter: 30, blindTo: "d"}, 1, "mine on d: F1"},
		"cries wolf":           {model{recall: 0.9, strays: 1, scatter: 30}, 1, "mine on steady: false-alarm rate"},
		"off target":           {model{recall: 0.9, strays: 0.1, scatter: 30, shift: 80}, 1, "location error"},
		"weak, on other seeds": {model{recall: 0.2, strays: 0.1, scatter: 30}, 11, "recall"},
	} {
		got := regressions(t, slices.Concat(decent.run("mine", 1, 3), other.run("other", 1, 3)),
			slices.Concat(c.current.run("mine", c.first, 3), other.run("other", c.first, 3)))
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || strings.Contains(got, "other") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestGateFailsASteadyLossOnFewLogs(t *testing.T) {
	run := func(hits []int) (jobs []scoring.Job) {
		for seed, n := range hits {
			job := scoring.Job{LogID: scoring.LogID{Scenario: "s", Seed: uint64(seed)}, Detector: "mine"}
			for i := range 4 {
				job.Truth.Changes = append(job.Truth.Changes, drift.Change{Position: 1000 * (i + 1)})
				job.Detections = append(job.Detections, drift.Detection{Position: 1000 * (i + 1)})
			}
			job.Detections = job.Detections[:n]
			jobs = append(jobs, job)
		}
		return jobs
	}
	for _, c := range []struct {
		before, after []int
		fails         bool
	}{
		{[]int{4, 4, 4}, []int{3, 3, 3}, true},
		{[]int{4, 4, 4, 4, 4}, []int{0, 0, 4, 0, 0}, true},
		{[]int{4, 4, 4}, []int{4, 3, 4}, false},
		{[]int{4}, []int{3}, false},
		{[]int{4, 4, 4, 3}, []int{3, 3, 3, 4}, false},
	} {
		if got := regressions(t, run(c.before), run(c.after)); strings.Contains(got, "mine on s: F1") != c.fails {
			t.Errorf("%v to %v: got %q", c.before, c.after, got)
		}
	}
}

func TestGateFailsNewFailures(t *testing.T) {
	current := decent.run("mine", 1, 3)
	current[4].Failure = "crashed"
	if got := regressions(t, decent.run("mine", 1, 3), current); !strings.Contains(got, "mine on a: share of jobs failed") {
		t.Errorf("got %q", got)
	}
}

// falseFailures counts how often the gate fails three detectors that are as
// good as before: on other seeds, or on the same seeds with other luck.
func falseFailures(t *testing.T, trials, seeds int, paired bool) (failures int) {
	run := func(first int, luck uint64) (jobs []scoring.Job) {
		for i, m := range []model{decent, {recall: 0.5, strays: 0.5, scatter: 90}, {recall: 0.99, strays: 0.01, scatter: 5}} {
			m.luck = 3*luck + uint64(i)
			jobs = append(jobs, m.run(fmt.Sprint("detector", i), first, seeds)...)
		}
		return jobs
	}
	for trial := range trials {
		first := 2 * trial * seeds
		current := run(first+seeds, 0)
		if paired {
			current = run(first, 1)
		}
		if regressions(t, run(first, 0), current) != "" {
			failures++
		}
	}
	return failures
}

func TestGateSeldomFailsOtherSeeds(t *testing.T) {
	if failures := falseFailures(t, 100, 3, false); failures > 5 {
		t.Errorf("%d of 100 runs failed", failures)
	}
}

func TestGateHoldsItsRate(t *testing.T) {
	testenv.Long(t)
	for _, seeds := range []int{3, 5} {
		for _, paired := range []bool{false, true} {
			failures := falseFailures(t, 1000, seeds, paired)
			t.Logf("%d seeds, paired %v: %d of 1000 failed", seeds, paired, failures)
			if failures > 50 {
				t.Fail()
			}
		}
	}
}

func TestGateRefusesWhatIsMissing(t *testing.T) {
	whole := slices.Concat(decent.run("mine", 1, 3), decent.run("other", 1, 3))
	without := func(drop func(scoring.Job) bool) results {
		return results{done: slices.DeleteFunc(slices.Clone(whole), drop)}
	}
	for want, current := range map[string]results{
		"2 of its 36 jobs are missing": {whole[2:], whole[:2]},
		"6 jobs of the baseline are missing from the current run, which lacks all or part of scenario b":      without(func(j scoring.Job) bool { return j.Scenario == "b" }),
		"18 jobs of the baseline are missing from the current run, which lacks all or part of detector other": without(func(j scoring.Job) bool { return j.Detector == "other" }),
		"no reported jobs": {},
	} {
		if _, err := (gate.Gate{Rule: rule}).Check(results{done: whole}, current); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFloors(t *testing.T) {
	jobs := model{recall: 1, shift: 20, blindTo: "a"}.run("mine:a=1,b=2", 1, 3)
	for text, want := range map[string]string{
		"recall=0.85":                           "",
		"Recall = 0.9":                          "recall 0.857 → 0.857, worse than the floor of 0.9",
		"f1=1,scenario=b,detector=mine:a=1,b=2": "",
		"f1=0.1,scenario=a":                     "on a: F1",
		"location-error=19":                     "location error 20.0",
		"f1=1,scenario=steady":                  "applies to nothing",
		"f1=1,detector=mine:a=1":                `did you mean "mine:a=1,b=2"`,
		"f1=1,scenario=stead":                   `did you mean "steady"`,
		"recal=1":                               `did you mean "recall"`,
		"f1=90":                                 "from 0 to 1",
		"f1=high":                               "not a number",
		"f1":                                    "write METRIC=VALUE",
	} {
		got := ""
		floors, err := gate.ParseFloors(text)
		if err == nil {
			_, err = gate.Gate{Rule: rule, Floors: floors}.Check(results{done: jobs}, results{done: jobs})
		}
		if err != nil {
			got = err.Error()
		} else {
			got = regressions(t, jobs, jobs, floors...)
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParseFloors(f *testing.F) {
	f.Add("f1=0.9,scenario=bose,detector=emd:stride=5,k=3")
	f.Fuzz(func(t *testing.T, text string) {
		if floors, err := gate.ParseFloors(text); err == nil && (floors[0].Metric == nil || !scoring.Figure(floors[0].Value).Defined()) {
			t.Errorf("%q gives %+v", text, floors)
		}
	})
}

func TestTheGateComparesDelaysLikeWithLike(t *testing.T) {
	withBegun := func(later int) results {
		jobs := decent.run("d", 1, 20)
		for _, job := range jobs {
			for i, d := range job.Detections {
				if d.Alarm > 0 && later > 0 {
					job.Detections[i].Begun = d.Alarm + later
				}
			}
		}
		return results{done: jobs}
	}
	for baseline, fails := range map[int]bool{0: false, 1: true} {
		verdict, err := gate.Gate{Rule: scoring.Rule{Tolerance: 200}}.Check(withBegun(baseline), withBegun(500))
		if err != nil {
			t.Fatal(err)
		}
		failed := false
		for _, c := range verdict.Comparisons {
			failed = failed || c.Failure != ""
		}
		if failed != fails {
			t.Errorf("against a baseline with begun %d cases on, failed is %v", baseline, failed)
		}
	}
}

var rule = scoring.Rule{Tolerance: scoring.DefaultTolerance}
