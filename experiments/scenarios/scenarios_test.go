package scenarios_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

func load(t *testing.T, name string) *simulator.Scenario {
	t.Helper()
	s, err := scenarios.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s *simulator.Scenario, seed uint64) simulator.Result {
	t.Helper()
	result, err := s.Run(t.Context(), simulator.Options{Seed: seed})
	if err != nil || len(result.Warnings) > 0 {
		t.Fatalf("seed %d: %v %q", seed, err, result.Warnings)
	}
	return result
}

func benchmark() []string {
	return slices.DeleteFunc(scenarios.Names(), func(name string) bool { return !strings.HasPrefix(name, "bench-") })
}

func TestEveryScenarioLoads(t *testing.T) {
	for _, name := range scenarios.Names() {
		if s := load(t, name); s.Name != name || s.Description == "" {
			t.Errorf("%s is called %q, and described as %q", name, s.Name, s.Description)
		}
	}
}

func TestEveryChangeShows(t *testing.T) { checkChanges(t, 1) }

func TestEveryChangeShowsOnManySeeds(t *testing.T) {
	testenv.Long(t)
	checkChanges(t, 30)
}

// checkChanges requires each change to move some simple feature of the cases
// by more standard errors than chance would, between the stretches beside it.
func checkChanges(t *testing.T, seeds uint64) {
	const leastShift = 4
	for _, name := range benchmark() {
		t.Run(name, func(t *testing.T) {
			s, weakest, busiest := load(t, name), math.Inf(1), 0.0
			for seed := uint64(1); seed <= seeds; seed++ {
				result := run(t, s, seed)
				busiest = max(busiest, result.Load)
				for _, change := range result.Truth.Changes {
					from, to := 0, result.Truth.Cases
					for _, other := range result.Truth.Changes {
						if other.End < change.Position {
							from = max(from, other.End)
						} else if other.Position > change.End {
							to = min(to, other.Position)
						}
					}
					before, after := features(result.Log, from, change.Position, change), features(result.Log, change.End, to, change)
					shift := largestShift(before, after)
					if weakest = min(weakest, shift); shift < leastShift {
						t.Errorf("seed %d: %q shows by only %.1f standard errors", seed, change.Description, shift)
					}
				}
			}
			t.Logf("weakest change %.1f, highest load %.2f", weakest, busiest)
		})
	}
}

// A feature is a kind of measure, and the one or two codes that it is about.
type feature struct {
	kind string
	a, b int32
}

// moments are a feature's sums. One with n = 0 is a count, which every case has.
type moments struct{ n, sum, squares float64 }

type sample struct {
	cases  float64
	values map[feature]*moments
}

func (s sample) add(f feature, n, x float64) {
	if s.values[f] == nil {
		s.values[f] = &moments{}
	}
	if m := s.values[f]; !math.IsNaN(x) {
		m.n, m.sum, m.squares = m.n+n, m.sum+x, m.squares+x*x
	}
}

// features measures what the truth says the change is about, so this also
// holds the truth's subject to the log.
func features(l *eventlog.Log, from, to int, change drift.Change) sample {
	s := sample{float64(to - from), map[feature]*moments{}}
	touched := make([]bool, l.Activities.Len())
	for a, name := range l.Activities.All() {
		touched[a] = slices.Contains(change.Activities, name)
	}
	pairs := slices.Contains(change.Perspectives, drift.Dependency)
	for c := from; c < to; c++ {
		if change.Arrivals && c > 0 {
			s.add(feature{kind: "gap"}, 1, l.Began(c).Since(l.Began(c-1)))
		}
		for i, a := range l.CaseAttributes {
			switch {
			case !slices.Contains(change.Attributes, a.Name):
			case a.Kind == eventlog.Text:
				s.add(feature{"label", int32(i), int32(a.Values[c])}, 0, 1)
			default:
				s.add(feature{"attribute", int32(i), 0}, 1, a.Values[c])
			}
		}
		first, end := l.Span(c)
		for e := first; e < end; e++ {
			a := l.Activity[e]
			if !touched[a] {
				continue
			}
			s.add(feature{"count", a, 0}, 0, 1)
			s.add(feature{"after", a, l.Activity[max(e-1, first)]}, 0, 1)
			s.add(feature{"by", a, l.Resource[e]}, 0, 1)
			if l.Start[e] == eventlog.NoTime {
				s.add(feature{"time", a, 0}, 1, l.Sojourn(c, e))
			}
			s.add(feature{"time", a, 0}, 1, l.Service(e))
			for _, later := range l.Activity[e+1 : end] {
				if pairs && touched[later] {
					s.add(feature{"with", a, later}, 0, 1)
					s.add(feature{"time with", a, later}, 1, l.Service(e))
				}
			}
		}
	}
	return s
}

// mean returns a feature's mean, and the variance of that mean.
func (s sample) mean(f feature) (mean, variance float64) {
	m := s.values[f]
	if m == nil {
		return 0, 0
	}
	n := m.n
	if n == 0 {
		n = s.cases
	}
	mean = m.sum / n
	return mean, math.Abs(m.squares/n-mean*mean) / n
}

func largestShift(before, after sample) (largest float64) {
	for _, f := range slices.AppendSeq(slices.Collect(maps.Keys(before.values)), maps.Keys(after.values)) {
		a, varianceA := before.mean(f)
		b, varianceB := after.mean(f)
		if shift := math.Abs(a-b) / math.Sqrt(varianceA+varianceB); shift > largest {
			largest = shift
		}
	}
	return largest
}

// Queues that were still filling or draining would show, over many seeds, as
// a difference in cycle time between the second and the second-last tenth of a log.
func TestDriftFreeScenariosAreStationary(t *testing.T) {
	testenv.Long(t)
	for _, name := range benchmark() {
		s := load(t, name)
		if len(s.Drifts) > 0 {
			continue
		}
		differences, f := sample{values: map[feature]*moments{}}, feature{kind: "cycle time"}
		for seed := range uint64(100) {
			l, ratio := run(t, s, seed).Log, 0.0
			for tenth, sign := range map[int]float64{1: -1, 8: 1} {
				total := 0.0
				for c := tenth * (l.Len() / 10); c < (tenth+1)*(l.Len()/10); c++ {
					total += l.Finished(c).Since(l.Began(c))
				}
				ratio += sign * math.Log(total)
			}
			differences.add(f, 1, ratio)
		}
		if mean, variance := differences.mean(f); math.Abs(mean) > 3.5*math.Sqrt(variance) {
			t.Errorf("%s: cycle times move by %.1f%%", name, 100*mean)
		}
	}
}

func TestBenchmarkCoversEverything(t *testing.T) {
	count := map[string]int{}
	for _, name := range benchmark() {
		result, err := load(t, name).Run(t.Context(), simulator.Options{Cases: 100})
		if err != nil {
			t.Fatal(err)
		}
		if count["all"]++; len(result.Truth.Changes) == 0 {
			count["none"]++
		}
		for _, c := range result.Truth.Changes {
			count[string(c.Shape)]++
			count[string(c.Perspectives[0])]++
		}
	}
	if count["all"] < 40 || 5*count["none"] < count["all"] || len(count) != 2+4+5 {
		t.Errorf("the scenarios, shapes and perspectives number %v", count)
	}
}

func TestPaperScenariosHaveTheStatedShares(t *testing.T) {
	has := func(l *eventlog.Log, c int, activity string) bool {
		code, _ := l.Activities.Code(activity)
		return slices.Contains(l.Trace(c), code)
	}
	for _, c := range []struct {
		scenario, among, activity string
		before, after             float64
	}{
		{"long-term", "Control Claim", "High Insurance Check", 0.4, 0.2},
		{"long-term-70", "Control Claim", "High Insurance Check", 0.4, 0.2},
		{"long-term-50", "Control Claim", "High Insurance Check", 0.4, 0.2},
		{"long-term-25", "Control Claim", "High Insurance Check", 0.4, 0.2},
		{"time-induced-noisy", "Low Insurance Check", "Send Notification by Phone", 0.5, 0.5},
		{"time-induced", "Low Insurance Check", "Send Notification by Phone", 0.5, 0.5},
	} {
		result := run(t, load(t, c.scenario), 1)
		l, at := result.Log, result.Truth.Changes[0].Position
		for span, want := range map[[2]int]float64{{0, at}: c.before, {at, l.Len()}: c.after} {
			among, with := 0.0, 0.0
			for i := span[0]; i < span[1]; i++ {
				if has(l, i, c.among) {
					if among++; has(l, i, c.activity) {
						with++
					}
				}
			}
			if !(math.Abs(with/among-want) < 2/math.Sqrt(among)) {
				t.Errorf("%s, cases %v: the share of %s is %.3f, want %g", c.scenario, span, c.activity, with/among, want)
			}
		}
	}
}
