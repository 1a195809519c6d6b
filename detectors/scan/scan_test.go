package scan_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func Example() {
	log := detectortest.Log(1, 2000, 1200)
	result, _ := scan.Detector{}.Detect(context.Background(), log)
	for _, d := range result.Detections {
		fmt.Println(d.Position, d.Shape, d.Perspective)
		fmt.Println(d.Causes[0].Text)
	}
	// Output:
	// 1200 sudden control-flow
	// decide comes before check: 0% → 100%
}

func TestConformance(t *testing.T) {
	for _, spec := range []string{"scan", "scan:online=true"} {
		t.Run(spec, func(t *testing.T) { detectortest.Run(t, spec) })
	}
}

func detect(t *testing.T, d scan.Detector, log *eventlog.Log) []drift.Detection {
	t.Helper()
	found, _, err := detectors.Run(t.Context(), d, log)
	if err != nil {
		t.Fatal(err)
	}
	return found.Detections
}

func expect(t *testing.T, found []drift.Detection, tolerance int, positions ...int) {
	t.Helper()
	if len(found) != len(positions) {
		t.Fatalf("want changes at %v, found %+v", positions, found)
	}
	for i, position := range positions {
		if (drift.Change{Position: position}).Distance(found[i].Position) > tolerance {
			t.Errorf("want a change at %d, found %+v", position, found[i])
		}
	}
}

// machine returns a log of one activity, which takes 100 s, plus noise, plus extra.
func machine(cases int, extra func(c int, random *rand.Rand) float64) *eventlog.Log {
	random := rand.New(rand.NewPCG(7, 7))
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range cases {
		start := time.Unix(int64(c)*3600, 0)
		seconds := 100 + 5*random.NormFloat64() + extra(c, random)
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "work", Start: start, Complete: start.Add(time.Duration(seconds * 1e9))})
	}
	return log
}

func progress(c, start, end int) float64 { return min(max(float64(c-start)/float64(end-start), 0), 1) }

func TestSlowChangesHaveAStartAnEndAndAShape(t *testing.T) {
	for shape, extra := range map[drift.Shape]func(int, *rand.Rand) float64{
		drift.Incremental: func(c int, _ *rand.Rand) float64 { return 40 * progress(c, 800, 1400) },
		drift.Gradual: func(c int, random *rand.Rand) float64 {
			return 40 * math.Floor(random.Float64()+progress(c, 800, 1400))
		},
	} {
		found := detect(t, scan.Detector{}, machine(2400, extra))
		expect(t, found, 100, 800)
		if d := found[0]; d.Shape != shape || d.End < 1300 || d.End > 1500 || math.Abs(d.Causes[0].After-d.Causes[0].Before-40) > 2 {
			t.Errorf("%s: found %+v", shape, d)
		}
	}
}

func TestOnlineARampIsOneChange(t *testing.T) {
	log := machine(2400, func(c int, _ *rand.Rand) float64 { return 40 * progress(c, 800, 1400) })
	expect(t, detect(t, scan.Detector{Online: true}, log), 100, 800)
}

func TestOnlyTheResetsOfASawtoothAreChanges(t *testing.T) {
	log := machine(700, func(c int, _ *rand.Rand) float64 { return float64(c%170) / 3 })
	expect(t, detect(t, scan.Detector{}, log), 2, 170, 340, 510, 680)
}

func TestChangesMayBeCloseTogether(t *testing.T) {
	log := detectortest.Log(2, 3000, 1000, 1060, 1120)
	found := detect(t, scan.Detector{}, log)
	expect(t, found, 1, 1000, 1060, 1120)
	if found[0].Shape != drift.Sudden || found[1].Shape != drift.Recurring {
		t.Errorf("found %+v", found)
	}
	online := detect(t, scan.Detector{Online: true}, log)
	expect(t, online, 4, 1000, 1060, 1120)
	if delay := online[0].Alarm - 1000; delay > 16 {
		t.Errorf("the first alarm came %d cases late", delay)
	}
}

func TestManyChangesDoNotPassForDependence(t *testing.T) {
	var changes []int
	for c := 100; c < 10000; c += 100 {
		changes = append(changes, c)
	}
	expect(t, detect(t, scan.Detector{}, detectortest.Log(4, 10000, changes...)), 3, changes...)
}

// A long log is fitted in wide cells, and its step lies within one of them.
func TestAStepInALongLogIsSudden(t *testing.T) {
	found := detect(t, scan.Detector{}, detectortest.Log(5, 200_000, 127_685))
	if expect(t, found, 1, 127_685); found[0].Shape != drift.Sudden {
		t.Errorf("found %+v", found[0])
	}
}

func TestARunningNumberIsNoChange(t *testing.T) {
	log := detectortest.Log(3, 1000)
	number := eventlog.Attribute{Name: "row", Kind: eventlog.Integer}
	amount := eventlog.Attribute{Name: "amount", Kind: eventlog.Number}
	random := rand.New(rand.NewPCG(1, 1))
	for c := range log.Len() {
		number.Values = append(number.Values, float64(c+random.IntN(30)))
		amount.Values = append(amount.Values, random.NormFloat64()+float64(c/600))
	}
	log.CaseAttributes = []eventlog.Attribute{number, amount}
	found := detect(t, scan.Detector{}, log)
	expect(t, found, 15, 600)
	if d := found[0]; d.Perspective != drift.Data || !strings.HasPrefix(d.Causes[0].Text, "amount: ") {
		t.Errorf("found %+v", d)
	}
}

// Logs as they come have gaps, ties and wild values anywhere.
func TestAnyLogGivesAValidAnswer(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		cases := rapid.IntRange(0, 400).Draw(r, "cases")
		changes := rapid.SliceOfN(rapid.IntRange(0, cases), 0, 6).Draw(r, "changes")
		log := detectortest.Log(rapid.Uint64().Draw(r, "seed"), cases, changes...)
		random := rand.New(rand.NewPCG(1, uint64(cases)))
		damage := rapid.SampledFrom([]float64{0, 0.02, 0.5, 1}).Draw(r, "damage")
		wild := rapid.SampledFrom([]eventlog.Time{eventlog.NoTime, 0, 1 << 57}).Draw(r, "wild")
		for e := range log.Events() {
			for _, column := range [][]eventlog.Time{log.Start, log.Complete} {
				if random.Float64() < damage {
					column[e] = wild
				}
			}
		}
		log = log.Select(rapid.Permutation(count(cases)).Draw(r, "order"), func(int) bool { return random.Float64() >= damage/2 })
		if rapid.Bool().Draw(r, "sorted") {
			log.SortByTime()
		}
		found, _, err := detectors.Run(t.Context(), scan.Detector{Online: rapid.Bool().Draw(r, "online")}, log)
		if _, unwritable := json.Marshal(found); err != nil || unwritable != nil {
			r.Fatal(err, unwritable)
		}
	})
}

func count(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}
