package simulator_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

const (
	orderCases = 1200
	aWeek      = eventlog.Time(7 * 24 * time.Hour / time.Microsecond)
)

// orders writes a log of office hours in a zone, from a Wednesday to a Friday. Its
// volume grows, late cases are slower, larger and checked more often, the last
// are cut short, and the first has a stray date.
func orders(t *testing.T, zone *time.Location) (path string) {
	r, text := rand.New(rand.NewPCG(1, 2)), "case,activity,resource,start,end,case:amount,case:channel,case:due\n"
	var rows strings.Builder
	workday := func(n int) time.Time { return time.Date(2023, 2, 6+(n+15000)/5*7-21000+(n+15000)%5, 9, 0, 0, 0, zone) }
	for c := range orderCases {
		age := math.Sqrt(r.Float64())
		day := 2 + int(age*58)
		steps := []string{"Open", "Check", "Pack", "Ship"}
		if r.Float64() > 0.2+0.4*age {
			steps = slices.Delete(steps, 1, 2)
		}
		if day > 57 {
			steps = steps[:2]
		}
		if c == 0 {
			day -= 5 * 52 * 40
		}
		data := fmt.Sprintf("%d,%s,%s", 10*(5+r.IntN(20)+int(20*age)), []string{"web", "shop", "phone"}[r.IntN(3)], workday(day+10).Format(time.DateTime))
		for i, step := range steps {
			start := workday(day + i).Add(time.Duration(r.IntN(7*60)) * time.Minute)
			end := start.Add(time.Duration(10+r.IntN(10)+int(10*age)) * time.Minute)
			fmt.Fprintf(&rows, "o%d,%s,%s,%s,%s,%s\n", c, step, []string{"Ann", "Bob", "Cy"}[r.IntN(3)], start.Format(time.DateTime), end.Format(time.DateTime), data)
		}
	}
	path = filepath.Join(t.TempDir(), "orders.csv")
	if err := os.WriteFile(path, []byte(text+rows.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func readPlain(t *testing.T, path string, options logfile.Options) *eventlog.Log {
	t.Helper()
	log, _, err := logfile.Read(t.Context(), path, options)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

// plantedIn parses a scenario for the log at path.
func plantedIn(t *testing.T, path, rest string) *simulator.Scenario {
	t.Helper()
	s, err := simulator.Parse("s.yaml", fmt.Appendf(nil, "log: %q\n%s", path, rest))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func planted(t *testing.T, s *simulator.Scenario, o simulator.Options) simulator.Result {
	t.Helper()
	result, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// spelled writes all of a case but its id, with times in a zone as the layout has them.
func spelled(l *eventlog.Log, c int, zone *time.Location, layout string) (text string) {
	at := func(t eventlog.Time) string { return t.UTC().In(zone).Format(layout) }
	for e, to := l.Span(c); e < to; e++ {
		text += fmt.Sprintln(l.Activities.Name(l.Activity[e]), l.Resources.Name(l.Resource[e]), at(l.Start[e]), at(l.Complete[e]))
	}
	for _, a := range l.CaseAttributes {
		if a.Kind == eventlog.Date {
			text += fmt.Sprintln(at(eventlog.Time(a.Values[c])), math.Round(eventlog.Time(a.Values[c]).Since(l.Began(c))/(7*24*3600)))
		} else {
			text += fmt.Sprintln(a.Values[c])
		}
	}
	return text
}

func wordOf(l *eventlog.Log, c int) (word string) {
	for _, a := range l.Trace(c) {
		word += l.Activities.Name(a)[:1]
	}
	return word
}

func TestTwinIsTheLogMovedByWeeks(t *testing.T) {
	for _, name := range []string{"UTC", "Europe/Berlin"} { // whose clocks change within the log
		zone, _ := time.LoadLocation(name)
		path := orders(t, zone)
		source := readPlain(t, path, logfile.Options{Schema: eventlog.Schema{Zone: zone}})
		s, err := simulator.Parse("s.yaml", fmt.Appendf(nil, "log: {file: %q, zone: %s}", path, name))
		if err != nil {
			t.Fatal(err)
		}
		twin := planted(t, s, simulator.Options{Seed: 3}).Log
		if twin.Len() != orderCases || len(slices.Compact(slices.Sorted(slices.Values(twin.IDs)))) != orderCases {
			t.Fatalf("%d cases, or some twice", twin.Len())
		}
		for c, id := range twin.IDs {
			if got, want := spelled(twin, c, zone, "Mon 15:04"), spelled(source, slices.Index(source.IDs, id), zone, "Mon 15:04"); got != want {
				t.Fatalf("%s: %s is\n%s, and was\n%s", name, id, got, want)
			}
		}
		if twin.Began(0) < source.Began(1) || twin.Began(orderCases-1) > source.Began(orderCases-1) {
			t.Errorf("the twin runs from %v to %v", twin.Began(0).UTC(), twin.Began(orderCases-1).UTC())
		}
	}
}

// trends returns the z-scores of a linear trend over a log's whole weeks: in the
// number of cases, and in the ranks of their lengths, times and attributes.
func trends(l *eventlog.Log, first int) map[string]float64 {
	weeks := float64((l.Began(l.Len()-1) - l.Began(first)) / aWeek)
	var week []float64
	features := map[string][]float64{}
	for c := first; c < l.Len() && float64((l.Began(c)-l.Began(first))/aWeek) < weeks; c++ {
		week = append(week, float64((l.Began(c)-l.Began(first))/aWeek))
		from, to := l.Span(c)
		add := func(name string, v float64) { features[name] = append(features[name], v) }
		add("events", float64(to-from))
		add("cycle time", l.Finished(c).Since(l.Began(c)))
		add("last activity", float64(l.Activity[to-1]))
		add("last resource", float64(l.Resource[to-1]))
		for _, a := range l.CaseAttributes {
			if a.Kind == eventlog.Date {
				add(a.Name, eventlog.Time(a.Values[c]).Since(l.Began(c)))
			} else {
				add(a.Name, a.Values[c])
			}
		}
		for _, a := range l.EventAttributes {
			add(a.Name, a.Values[from])
		}
	}
	n := float64(len(week))
	scores := map[string]float64{"volume": (stat.Mean(week, nil) - (weeks-1)/2) / math.Sqrt((weeks*weeks-1)/12/n)}
	for name, values := range features {
		sorted := slices.Sorted(slices.Values(values))
		for i, v := range values {
			rank, _ := slices.BinarySearch(sorted, v)
			values[i] = float64(rank)
		}
		if z := stat.Correlation(week, values, nil) * math.Sqrt(n); !math.IsNaN(z) {
			scores[name] = z
		}
	}
	return scores
}

// checkNoTrend adds up the scores of many twins, so that a faint trend would show.
func checkNoTrend(t *testing.T, s *simulator.Scenario, cases, seeds int) {
	sums, worst := map[string]float64{}, 0.0
	for seed := range uint64(seeds) {
		for name, z := range trends(planted(t, s, simulator.Options{Seed: seed, Cases: cases, Twin: true}).Log, 0) {
			sums[name] += z / math.Sqrt(float64(seeds))
		}
	}
	for name, z := range sums {
		if worst = max(worst, math.Abs(z)); math.Abs(z) > 4 {
			t.Errorf("with %d cases, %s has a trend of %.1f standard errors", cases, name, z)
		}
	}
	t.Logf("%d cases: the largest of %d trends is %.1f standard errors", cases, len(sums), worst)
}

func TestTwinsHaveNoTrend(t *testing.T) {
	path := orders(t, time.UTC)
	if own := trends(readPlain(t, path, logfile.Options{}), 1); min(own["volume"], own["amount"]) < 8 {
		t.Fatalf("the log's own trends do not show: %v", own)
	}
	for _, cases := range []int{400, orderCases, 3000} {
		checkNoTrend(t, plantedIn(t, path, ""), cases, 20)
	}
}

func TestTwinsOfPublicLogsHaveNoTrend(t *testing.T) {
	for name, columns := range map[string]eventlog.Columns{
		"sepsis.xes.gz": {}, "bpic2012.xes.gz": {}, "helpdesk.xes.gz": {},
		"callcenter_dayfirst.csv": {Case: "Service ID", Activity: "Operation", Resource: "Agent"},
	} {
		t.Run(name, func(t *testing.T) {
			source, err := simulator.ReadLog(t.Context(), testenv.Shared(t, "data/logs/"+name), logfile.Options{Schema: eventlog.Schema{Columns: columns}})
			if err != nil {
				t.Fatal(err)
			}
			for _, cases := range []int{len(source.Slots), len(source.Slots) + 1} { // each case once, and by chance
				checkNoTrend(t, &simulator.Scenario{Log: source, Cases: cases}, cases, 4)
			}
		})
	}
}

func TestEditsChangeWhatTheySay(t *testing.T) {
	path := orders(t, time.UTC)
	twin := planted(t, plantedIn(t, path, ""), simulator.Options{Seed: 1}).Log
	for edit, want := range map[string]string{ // for a case that was Open, Check, Pack, Ship
		"remove: Check":                                           "OPS",
		"remove: [Open, Pack]":                                    "CS",
		"insert: {activity: X, after: Check}":                     "OCXPS",
		"insert: {activity: X, before: Open}":                     "XOCPS",
		"duplicate: {activity: Check, after: Ship}":               "OCPSC",
		"move: {activity: Open, after: Pack}":                     "CPOS",
		"swap: [Open, Pack]":                                      "PCOS",
		"substitute: {activity: Pack, with: X}":                   "OCXS",
		"skippable: {activity: [Check, Pack], probability: 1}":    "OS",
		"insert: {activity: X, instead_of: Pack, probability: 1}": "OCXS",
		"set: {durations: {Check: x3}}":                           "OCPS",
		"set: {who: {Pack: Ann}}":                                 "OCPS",
		"set: {attributes: {amount: x1.25}}":                      "OCPS",
	} {
		result := planted(t, plantedIn(t, path, "drifts: {at: 500, change: {"+edit+"}}"), simulator.Options{Seed: 1})
		log := result.Log
		if changes := result.Truth.Changes; len(changes) != 1 || changes[0].Position != 500 || !changes[0].Time.Equal(twin.Began(500).UTC()) {
			t.Fatalf("%s: the truth is %+v", edit, changes)
		}
		for c := range orderCases {
			same := spelled(log, c, time.UTC, time.DateTime) == spelled(twin, c, time.UTC, time.DateTime)
			if c < 500 && !same || log.Began(c) != twin.Began(c) {
				t.Fatalf("%s: case %d is not the twin's, or begins at another time", edit, c)
			}
			if c >= 500 && wordOf(twin, c) == "OCPS" && wordOf(log, c) != want {
				t.Fatalf("%s: case %d is %s", edit, c, wordOf(log, c))
			}
			for e, to := log.Span(c); e < to; e++ {
				start := log.Start[e].UTC()
				if start.Weekday()%6 == 0 || start.Hour() < 9 || start.Hour() > 17 || start.Second() != 0 || log.Service(e) < 600 || e+1 < to && log.Start[e+1] < log.Complete[e] {
					t.Fatalf("%s gives itself away:\n%s", edit, spelled(log, c, time.UTC, "Mon 15:04:05"))
				}
			}
		}
	}
}

// meanOver returns the mean of a figure over the cases [from, to) for which it is a number.
func meanOver(l *eventlog.Log, from, to int, figure func(l *eventlog.Log, c int) float64) float64 {
	var values []float64
	for c := from; c < to; c++ {
		values = append(values, figure(l, c))
	}
	return stat.Mean(slices.DeleteFunc(values, math.IsNaN), nil)
}

func countOf(letter string) func(*eventlog.Log, int) float64 {
	return func(l *eventlog.Log, c int) float64 { return float64(strings.Count(wordOf(l, c), letter)) }
}

func TestPlantedSizesAndShapes(t *testing.T) {
	path := orders(t, time.UTC)
	service := func(l *eventlog.Log, c int) float64 { from, _ := l.Span(c); return l.Service(from) / 60 }
	amount := func(l *eventlog.Log, c int) float64 { return l.CaseAttributes[0].Values[c] }
	isWeb := func(l *eventlog.Log, c int) float64 {
		a := l.CaseAttributes[1]
		return float64(strings.Count(a.Labels.Name(int32(a.Values[c])), "web"))
	}
	byAnn := func(l *eventlog.Log, c int) float64 {
		from, _ := l.Span(c)
		return float64(strings.Count(l.Resources.Name(l.Resource[from]), "Ann"))
	}
	gap := func(l *eventlog.Log, c int) float64 { return l.Began(c).Since(l.Began(c - 1)) }
	const insert = "change: {insert: {activity: X, after: Open}}"
	for _, c := range []struct {
		drifts   string
		figure   func(*eventlog.Log, int) float64
		want     float64
		relative bool // to the twin
	}{
		{"{at: 2000, magnitude: 0.3, " + insert + "}", countOf("X"), 0.3, false},
		{"{at: 4000, shape: gradual, over: 8000, " + insert + "}", countOf("X"), 0.5, false},
		{"{at: 2000, shape: recurring, every: 1000, " + insert + "}", countOf("X"), 0.5, false},
		{"{at: 2000, change: {loopable: {activity: Open, probability: 0.2}}}", countOf("O"), 1.25, false},
		{"{at: 2000, magnitude: 0.5, change: {set: {durations: {Open: x2}}}}", service, 1.5, true},
		{"{at: 2000, change: {set: {durations: {Open: 45m}}}}", service, 45, false},
		{"{at: 4000, shape: incremental, over: 8000, change: {set: {durations: {Open: x3}}}}", service, 2, true},
		{"{at: 2000, magnitude: 0.5, change: {set: {who: {Open: Ann}}}}", byAnn, 2. / 3, false},
		{"{at: 2000, magnitude: 2, change: {set: {attributes: {amount: x1.1}}}}", amount, 1.2, true},
		{"{at: 2000, change: {set: {attributes: {channel: {values: {web: 70%}}}}}}", isWeb, 0.7, false},
		{"{at: 2000, change: {set: {branches: {channel=web: 70%}}}}", isWeb, 0.7, false},
		{"{at: 2000, change: {set: {branches: {Check: 80%}}}}", gap, 1, true},
		{"[{at: 1000, change: {set: {branches: {Check: 20%}}}}, {at: 2000, change: {set: {branches: {Check: 70%}}}}]", countOf("C"), 0.7, false},
		{"{at: 2000, change: {set: {arrivals: x0.5}}}", gap, 0.5, true},
		{"{at: 2000, magnitude: 0.5, change: {set: {arrivals: x2}}}", gap, 1.5, true},
	} {
		s := plantedIn(t, path, "cases: 12000\ndrifts: "+c.drifts)
		log, twin := planted(t, s, simulator.Options{Seed: 2}).Log, planted(t, s, simulator.Options{Seed: 2, Twin: true}).Log
		got := meanOver(log, 4000, 12000, c.figure)
		if c.relative {
			got /= meanOver(twin, 4000, 12000, c.figure)
		}
		if math.Abs(got/c.want-1) > 0.05 {
			t.Errorf("%s: got %.3f, want %.3f", c.drifts, got, c.want)
		}
		if !reflect.DeepEqual(log.Slice(0, 1000).Complete, twin.Slice(0, 1000).Complete) {
			t.Errorf("%s: the twin differs before the change", c.drifts)
		}
	}
}

func TestSlowingDownWithoutStartsKeepsTheHours(t *testing.T) {
	s, err := simulator.Parse("s.yaml", fmt.Appendf(nil, "log: {file: %q, start_column: none}\ndrifts: {at: 1, change: {set: {durations: {Pack: x2}}}}", orders(t, time.UTC)))
	if err != nil {
		t.Fatal(err)
	}
	log, twin := planted(t, s, simulator.Options{}).Log, planted(t, s, simulator.Options{Twin: true}).Log
	before := func(l *eventlog.Log, c int) float64 {
		from, _ := l.Span(c)
		if i := strings.Index(wordOf(l, c), "P"); i > 0 {
			return l.Sojourn(c, from+i)
		}
		return math.NaN()
	}
	if ratio := meanOver(log, 1, orderCases, before) / meanOver(twin, 1, orderCases, before); math.Abs(ratio-2) > 0.15 {
		t.Errorf("the time before Pack grew by a factor of %.2f", ratio)
	}
	for _, at := range log.Complete {
		if at := at.UTC(); at.Weekday()%6 == 0 || at.Hour() < 9 || at.Hour() > 16 {
			t.Fatalf("an event lies at %v", at.Format(time.ANSIC))
		}
	}
}

func TestPlantedTruthHoldsForAReader(t *testing.T) {
	s := plantedIn(t, orders(t, time.UTC), `
noise: 0.1
coarsen: 1d
complete_only: true
filter: {cases_with: Pack}
drifts: {at: 2023-03-20, change: {substitute: {activity: Ship, with: X}}}`)
	path := filepath.Join(t.TempDir(), "out.csv")
	var result simulator.Result
	err := logfile.Create(path, func(w eventlog.Writer) (err error) {
		result, err = s.Stream(t.Context(), simulator.Options{Labelled: true}, w)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	log, change := readPlain(t, path, logfile.Options{}), result.Truth.Changes[0]
	if log.Len() != result.Truth.Cases || log.HasStarts() || !slices.Equal(change.Kinds, []string{"substitute"}) {
		t.Fatalf("%d cases, and the truth %+v", log.Len(), result.Truth)
	}
	var versions []int
	for _, run := range result.Truth.Versions {
		versions = append(versions, slices.Repeat(run[:1], run[1])...)
	}
	if slices.Index(versions, 1) != change.Position || len(versions) != log.Len() || meanOver(log, change.Position, log.Len(), countOf("X")) < 0.8 {
		t.Errorf("the change is at %d, and the versions are %v", change.Position, result.Truth.Versions)
	}
	for c, version := range versions {
		if version == 0 && countOf("X")(log, c) > 0 {
			t.Fatalf("case %d has changed", c)
		}
	}
}

func TestEveryRandomPatternThatFitsALog(t *testing.T) {
	path := orders(t, time.UTC)
	for pattern := range strings.FieldsSeq("insert insert-conditional insert-parallel remove substitute move duplicate swap skippable loopable branch duration who") {
		s := plantedIn(t, path, "drifts: {at: random, change: {random: "+pattern+"}}")
		kind, _, _ := strings.Cut(pattern, "-")
		if c := planted(t, s, simulator.Options{Seed: 4, Labelled: true}).Truth.Changes; !strings.HasPrefix(c[0].Kinds[0], kind) || len(c[0].Activities) == 0 {
			t.Errorf("%s gives %+v", pattern, c)
		}
	}
}

func TestPlantedMistakes(t *testing.T) {
	path := orders(t, time.UTC)
	change := func(edit string) string { return "drifts: {at: 500, change: " + edit + "}" }
	for rest, want := range map[string]string{
		change("{remove: Chek}"):                                           `s.yaml:2: unknown activity "Chek"`,
		change("{parallel: [Open, Pack]}"):                                 "parallel needs a model",
		change("{set: {pools: {clerks: 2}}}"):                              "pools needs a model",
		change("{set: {arrivals: 30m}}"):                                   "write a factor",
		change("{set: {arrivals: x0.01}}"):                                 "more than once a week",
		change("{set: {arrivals: x1}}"):                                    "changes no case",
		change("{set: {who: {Pack: Anne}}}"):                               `unknown resource "Anne"`,
		change("{set: {attributes: {channel: x2}}}"):                       "does not fit the attribute",
		change("{set: {branches: {Open: 50%}}}"):                           "nothing to mix",
		change("{random: long-term}"):                                      "no place for the patterns",
		change("{move: {activity: Ship, after: Pack}}"):                    "changes no case after its position",
		change("[{set: {who: {Check: Ann}}}, {remove: Check}]"):            "changes no case after its position (Check is done by Ann)",
		change("{remove: Check}") + "\nfilter: {drop: Check}":              "changes no case",
		change("{set: {durations: {Pack: x0.5}}}, magnitude: 3"):           "leaves nothing",
		change("{remove: Check}, scope: running"):                          "edits whole cases",
		change("{remove: Check}, shape: recurring, every: 1"):              "while it is on for time",
		"drifts: {at: 2030-01-01, change: {remove: Check}}":                "changes no case",
		"model: insurance":                                                 "keep one",
		"export: closed":                                                   "keeps its own period",
		"cases: {random: [900, 800]}":                                      "range is empty",
		change("{remove: Check}, shape: gradual, over: {random: [5, 3d]}"): "range is empty",
	} {
		s, err := simulator.Parse("s.yaml", fmt.Appendf(nil, "log: %q\n%s", path, rest))
		if err == nil {
			_, err = s.Run(t.Context(), simulator.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rest, err, want)
		}
	}
	short := filepath.Join(t.TempDir(), "short.csv")
	err := logfile.Write(short, readPlain(t, path, logfile.Options{}).Slice(1000, 1200))
	if _, refusal := simulator.ReadLog(t.Context(), short, logfile.Options{}); !strings.Contains(fmt.Sprint(cmp.Or(err, refusal)), "three weeks or more") {
		t.Errorf("a short log: %v, %v", err, refusal)
	}
}

func TestRandomValuesAndLabelsOfAModel(t *testing.T) {
	s, err := simulator.Parse("s.yaml", []byte(`
model: insurance
cases: {random: [200, 400]}
magnitude: {random: [0.5, 1]}
drifts:
  - {at: 50, shape: gradual, over: {random: [20, 60]}, change: {insert: {activity: X, after: Register}}}
  - {at: 150, shape: recurring, every: {random: [10, 20]}, change: {set: {durations: {Register: x2}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	var cases, magnitudes, lengths []float64
	for seed := range uint64(25) {
		result := planted(t, s, simulator.Options{Seed: seed, Labelled: true})
		changes, n := result.Truth.Changes, float64(result.Truth.Cases)
		cases, magnitudes = append(cases, n), append(magnitudes, changes[0].Magnitude)
		lengths = append(lengths, float64(changes[0].End-changes[0].Position)*200/n)
		if changes[0].Kinds[0] != "insert" || changes[1].Kinds[0] != "durations" || planted(t, s, simulator.Options{Seed: seed, Twin: true}).Truth.Cases != int(n) {
			t.Fatalf("%+v", changes)
		}
		c, hasX := 0, map[int]float64{0: 0}
		for _, run := range result.Truth.Versions {
			for range run[1] {
				x := countOf("X")(result.Log, c)
				if was, seen := hasX[run[0]]; seen && was != x {
					t.Fatalf("version %d has cases with X and without", run[0])
				}
				c, hasX[run[0]] = c+1, x
			}
		}
		if c != int(n) {
			t.Fatalf("%d of %g cases have a version", c, n)
		}
	}
	for i, values := range [][]float64{cases, magnitudes, lengths} {
		low, high := []float64{200, 0.5, 20}[i], []float64{400, 1, 60}[i]
		if least, most, margin := slices.Min(values), slices.Max(values), (high-low)/6; math.Abs(least-low) > margin || math.Abs(most-high) > margin {
			t.Errorf("values run from %g to %g, want %g to %g", least, most, low, high)
		}
	}
}
