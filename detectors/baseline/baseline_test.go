package baseline

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog"
)

var methods = []string{"j-measure", "window-count", "martjushev", "prodrift", "graph-metrics", "rinv", "lcdd"}

// bothForms has each method in our form and in the published one.
func bothForms() (specs []string) {
	for _, name := range methods {
		specs = append(specs, name, name+":published=true")
	}
	return specs
}

func TestConformance(t *testing.T) {
	others := []string{"never", "j-measure:pool=mean", "martjushev:pool=mean,p=0.6", "rinv:support=1", "lcdd:support=1,complete-window=20"}
	for _, spec := range slices.Concat(bothForms(), others) {
		t.Run(spec, func(t *testing.T) { detectortest.Run(t, spec) })
	}
	t.Run("periodic", func(t *testing.T) { detectortest.Run(t, "periodic", detectortest.Blind) })
}

func TestAColumnOfNumbersIsRefused(t *testing.T) {
	column := &eventlog.Log{}
	column.Append("1")
	for _, spec := range bothForms() {
		d, err := detectors.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := d.Detect(t.Context(), column); err == nil || !strings.Contains(err.Error(), "use adwin") {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}

// A process draws the activities of one case.
type process func(random *rand.Rand) []int

func sequence(length int) process {
	return func(*rand.Rand) []int {
		trace := make([]int, length)
		for i := range trace {
			trace[i] = i
		}
		return trace
	}
}

// varied has three concurrent activities, a loop, five options and rare detours.
func varied(random *rand.Rand) []int {
	trace := []int{0, 1, 2, 3}
	for _, branch := range random.Perm(3) {
		trace = append(trace, 4+branch)
	}
	for trace = append(trace, 7); random.IntN(4) == 0; {
		trace = append(trace, 8, 9)
	}
	for option := range 5 {
		if random.IntN(2) == 0 {
			trace = append(trace, 10+option)
		}
	}
	if random.IntN(20) == 0 {
		trace = slices.Insert(trace, 4+random.IntN(4), 15+random.IntN(3))
	}
	return trace
}

// distinct begins as sequence(4) does, and goes on at random.
func distinct(length, activities int) process {
	return func(random *rand.Rand) []int {
		trace := []int{0, 1, 2, 3}
		for len(trace) < length {
			trace = append(trace, 4+random.IntN(activities-4))
		}
		return trace
	}
}

// swapping returns a log whose second and third activities swap places at each change.
func swapping(p process, seed uint64, cases int, changes ...int) *eventlog.Log {
	random := rand.New(rand.NewPCG(seed, 0))
	log, swapped := &eventlog.Log{}, false
	for c := range cases {
		trace := p(random)
		if swapped = swapped != slices.Contains(changes, c); swapped {
			trace[1], trace[2] = trace[2], trace[1]
		}
		events := make([]eventlog.Event, len(trace))
		for i, activity := range trace {
			events[i].Activity = strconv.Itoa(activity)
		}
		log.Append(strconv.Itoa(c), events...)
	}
	return log
}

// blocks returns a log with that many cases of each trace, whose letters are its activities.
func blocks(cases int, traces ...string) *eventlog.Log {
	log := &eventlog.Log{}
	for _, choices := range traces {
		options := strings.Split(choices, "|")
		for c := range cases {
			var events []eventlog.Event
			for _, activity := range options[c%len(options)] {
				events = append(events, eventlog.Event{Activity: string(activity)})
			}
			log.Append(strconv.Itoa(log.Len()), events...)
		}
	}
	return log
}

func instance(t testing.TB, spec string) *detectors.Instance {
	t.Helper()
	detector, err := detectors.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return detector
}

func detect(t testing.TB, spec string, log *eventlog.Log) []drift.Detection {
	t.Helper()
	found, _, err := detectors.Run(t.Context(), instance(t, spec), log)
	if err != nil {
		t.Fatal(err)
	}
	return found.Detections
}

func score(found []drift.Detection, positions ...int) eval.Tally {
	changes := make([]drift.Change, len(positions))
	for i, position := range positions {
		changes[i] = drift.Change{Position: position, End: position}
	}
	return eval.Rule{Tolerance: eval.DefaultTolerance}.Score(changes, found).Tally
}

func TestDefaultsFindASwap(t *testing.T) {
	for name, c := range map[string]struct {
		process process
		changes []int
	}{
		"one variant":    {sequence(6), []int{1777}},
		"100 activities": {sequence(100), []int{2000}},
		"varied":         {varied, []int{2130}},
		"and back":       {varied, []int{1200, 2700}},
		"steady":         {varied, nil},
		"all distinct":   {distinct(16, 12), []int{1900}},
	} {
		log := swapping(c.process, 1, 4000, c.changes...)
		for _, spec := range methods {
			found, want := detect(t, spec, log), len(c.changes)
			if spec == "prodrift" && name == "all distinct" {
				want = 0 // no run occurs twice, so there is nothing to compare
			}
			if tally := score(found, c.changes...); tally.TP != want || tally.FP > 1 {
				t.Errorf("%s, %s: found %+v", spec, name, found)
			}
		}
	}
}

func TestRules(t *testing.T) {
	rare := strings.Repeat("abc|", 49) + "axc" // twice in 100 cases
	for _, c := range []struct {
		spec string
		log  *eventlog.Log
		want [][2]int // positions and alarms
	}{
		{"lcdd", blocks(300, "abc", "abc|ac"), [][2]int{{301, 340}}},
		{"lcdd", blocks(300, "abc|ac", "abc"), [][2]int{{300, 510}}},
		{"lcdd", blocks(300, "abc", rare), nil},
		{"lcdd:support=1", blocks(300, "abc", rare), [][2]int{{349, 350}}},
		{"rinv", blocks(300, "abc|ac", "abc"), [][2]int{{300, 0}}},
		{"rinv", blocks(300, "abc", rare), nil},
		{"rinv:support=1", blocks(300, "abc", rare), [][2]int{{349, 0}}},
		{"rinv", blocks(300, "axb|cxd", "axd|cxb"), [][2]int{{300, 0}}}, // the same steps, in other company
		{"rinv", blocks(40, "abc", "acb"), [][2]int{{40, 0}}},
		{"window-count", blocks(40, "abc", "acb"), [][2]int{{40, 0}}},
		{"window-count:pool=mean", blocks(600, "abc", "acb"), [][2]int{{600, 0}}},
		{"window-count:pool=mean,depth=0.3", blocks(600, "abc", "acb"), nil}, // two pairs of nine
		{"window-count:pool=mean,width=400", blocks(600, "abc", "acb"), nil},

		// The published forms, whose positions are the study's plus one.
		{"window-count:published=true", blocks(600, "abc", "acb"), [][2]int{{601, 0}}},
		{"j-measure:published=true", blocks(600, "abc", "acb"), [][2]int{{601, 0}}},
		{"j-measure:published=true", blocks(150, "abc", "acb"), nil}, // the windows do not shrink
		{"martjushev:published=true,p=0.8", blocks(400, "abc", "acb", "acb"), [][2]int{{400, 800}}},
		{"prodrift:published=true", blocks(600, "abc", "acb"), nil},                     // the swap passes for concurrency
		{"prodrift:published=true", blocks(600, "abc", "axc"), [][2]int{{505, 804}}},    // 99 tests after the first that fails, at 306
		{"graph-metrics:published=true", blocks(600, "abc", "acb"), nil},                // the activities are as frequent as before
		{"graph-metrics:published=true", blocks(400, "ab", "xy"), [][2]int{{601, 800}}}, // nothing shared
		{"rinv:published=true", blocks(500, "abc", "acb"), [][2]int{{501, 0}}},
		{"rinv:published=true", blocks(500, "axb|cxd", "axd|cxb"), nil},                                  // no eventually-follows
		{"rinv:published=true", blocks(200, "ab", "ab", "ac", "ad", "ad"), [][2]int{{401, 0}, {601, 0}}}, // less than mrid apart
		{"lcdd:published=true", blocks(400, "abc", rare), [][2]int{{450, 450}}},
		{"lcdd:published=true", blocks(400, "abc|axc", "abc", "abc"), [][2]int{{401, 801}}},
		{"lcdd:published=true", blocks(400, "abc|ac", "abc", "abc"), nil},  // one relation is too few
		{"lcdd:published=true", blocks(500, "abc|axc", "abc", "abc"), nil}, // a count of zero passes for present
	} {
		var got [][2]int
		for _, d := range detect(t, c.spec, c.log) {
			got = append(got, [2]int{d.Position, d.Alarm})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.spec, got, c.want)
		}
	}
}

func TestPublishedChangesOnlyTheDefaults(t *testing.T) {
	for spec, want := range map[string][2]string{
		"rinv:published=false": {"0", "40"}, "rinv:published=true": {"400", "160"},
		"rinv:mrid=7,published=true": {"7", "160"}, "rinv:published=true,epsilon=7": {"400", "7"},
	} {
		if set := instance(t, spec).Settings; [2]string{set["mrid"], set["epsilon"]} != want {
			t.Errorf("%s: got %v, want mrid and epsilon %v", spec, set, want)
		}
	}
}

func TestSmallestSettingsEnd(t *testing.T) {
	log := swapping(varied, 1, 200, 100)
	for _, spec := range []string{
		"j-measure:window=1,stride=1,span=1,pool=mean", "martjushev:min-window=1,max-window=2,step=1,p=1",
		"martjushev:max-window=2", "prodrift:window=1,p=1", "graph-metrics:min-window=2,max-window=2,p=1,dependency=0",
		"rinv:mrid=1,epsilon=0", "lcdd:complete-window=1,detection-window=1,stable-period=0",
		"j-measure:published=true,window=1,stride=1,depth=0,width=0", "martjushev:published=true,min-window=1,max-window=2,step=1,p=1",
		"martjushev:published=true,min-window=3,max-window=3,step=999,p=1", "prodrift:published=true,window=1,p=1",
		"graph-metrics:published=true,min-window=2,max-window=2,p=1", "graph-metrics:published=true,min-window=2,p=1",
		"rinv:published=true,mrid=1,epsilon=0", "lcdd:published=true,complete-window=1,detection-window=1",
	} {
		if found := detect(t, spec, log); len(found) > log.Len() {
			t.Errorf("%s: %d detections in %d cases", spec, len(found), log.Len())
		}
	}
}

func TestRefusals(t *testing.T) {
	for spec, want := range map[string]string{
		"j-measure:window=51": "at most 50", "prodrift:window=51": "at most 50", "rinv:mrid=51": "at most 50",
		"martjushev:min-window=51": "at most 50", "martjushev:min-window=401": "above max-window=400",
		"graph-metrics:max-window=99":       "above max-window=99",
		"j-measure:published=true,pool=min": "always has pool=mean", "martjushev:pool=min,published=true": "always has pool=mean",
		"rinv:published=true,support=2": "always has support=1", "lcdd:published=true,support=2": "always has support=1",
		"graph-metrics:published=true,dependency=0.9": "always has dependency=0",
	} {
		detector, err := detectors.New(spec)
		if err == nil {
			_, err = detector.Detect(t.Context(), blocks(100, "abc"))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range []struct {
		name    string
		process process
		cases   int
	}{
		{"varied", varied, 1000}, {"varied", varied, 100_000}, {"varied", varied, 1_000_000},
		{"one-variant", sequence(10), 100_000}, {"distinct", distinct(20, 20), 100_000},
		{"500-activities", distinct(20, 500), 100_000},
		{"1000-events", distinct(1000, 20), 2000}, {"500-activities-1000-events", distinct(1000, 500), 2000},
	} {
		b.Run(shape.name+"-"+strconv.Itoa(shape.cases), func(b *testing.B) {
			log := swapping(shape.process, 1, shape.cases, shape.cases/2)
			for _, spec := range bothForms() {
				b.Run(spec, func(b *testing.B) {
					for b.Loop() {
						detect(b, spec, log)
					}
				})
			}
		})
	}
}
