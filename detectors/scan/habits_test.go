package scan_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func withAmount(log *eventlog.Log, amount func(c int, noise float64) float64) *eventlog.Log {
	random := rand.New(rand.NewPCG(2, 3))
	a := eventlog.Attribute{Name: "amount", Kind: eventlog.Number}
	for c := range log.Len() {
		a.Values = append(a.Values, amount(c, random.NormFloat64()))
	}
	log.CaseAttributes = append(log.CaseAttributes, a)
	return log
}

func steady(cases int) *eventlog.Log {
	return machine(cases, func(int, *rand.Rand) float64 { return 0 })
}

func run(t *testing.T, log *eventlog.Log) detectors.Result {
	t.Helper()
	result, err := scan.Detector{}.Detect(t.Context(), log)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func expectNote(t *testing.T, result detectors.Result, words string) {
	t.Helper()
	if !slices.ContainsFunc(result.Notes, func(n drift.Note) bool { return strings.Contains(n.Text, words) }) {
		t.Errorf("no note on %q in %+v", words, result.Notes)
	}
}

func TestEachKindOfChangeInANumberIsFound(t *testing.T) {
	after := func(c int) float64 { return float64(c / 1200) }
	for name, amount := range map[string]func(int, float64) float64{
		"a small step on large values": func(c int, noise float64) float64 { return 1e9 + noise + 5*after(c) },
		"a step on a trend":            func(c int, noise float64) float64 { return float64(c)/50 + noise + 10*after(c) },
		"a wider spread":               func(c int, noise float64) float64 { return 100 + noise*(1+4*after(c)) },
	} {
		t.Run(name, func(t *testing.T) {
			found := run(t, withAmount(steady(2000), amount)).Detections
			expect(t, found, 15, 1200)
			if d := found[0]; d.Perspective != drift.Data || d.Score < 1 || d.Interval[0] > d.Position || d.Interval[1] < d.Position {
				t.Errorf("found %+v", d)
			}
		})
	}
}

// slowWeekends has 24 cases a day for ten weeks.
func slowWeekends(step float64) *eventlog.Log {
	return machine(1680, func(c int, _ *rand.Rand) float64 { return 30*float64(c/24%7/5) + step*float64(c/900) })
}

func TestAWeeklyPatternIsNotedAndHidesNoStep(t *testing.T) {
	result := run(t, slowWeekends(0))
	expect(t, result.Detections, 0)
	expectNote(t, result, "weekday")
	expect(t, run(t, slowWeekends(4)).Detections, 30, 900)
}

func TestALotNumberIsNotedAndIsNoChange(t *testing.T) {
	log := withAmount(steady(2000), func(c int, _ float64) float64 { return float64(c / 100) })
	log.CaseAttributes[0].Name, log.CaseAttributes[0].Kind = "lot", eventlog.Integer
	result := run(t, log)
	expect(t, result.Detections, 0)
	expectNote(t, result, "lot is left out")
}

func TestAStrayDateIsNotedAndSpoilsNoFigure(t *testing.T) {
	log, random := &eventlog.Log{Order: drift.TimeOrder}, rand.New(rand.NewPCG(4, 5))
	at := time.Unix(0, 0)
	for c := range 1000 {
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "work", Complete: at})
		if c == 0 {
			at = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		at = at.Add(time.Duration(random.ExpFloat64() * float64(1+c/500) * float64(30*time.Minute)))
	}
	result := run(t, log)
	expect(t, result.Detections, 40, 500)
	expectNote(t, result, "stray date")
	if cause := result.Detections[0].Causes[0]; cause.After < 1.5*cause.Before || cause.After > 2.5*cause.Before {
		t.Errorf("the gaps doubled, but the cause is %s", cause.Text)
	}
}

func TestCasesThatAllBeginAtOnceAreJudged(t *testing.T) {
	log := machine(1000, func(c int, _ *rand.Rand) float64 { return 20 * float64(c/600) })
	for e := range log.Events() {
		log.Start[e], log.Complete[e] = 0, log.Complete[e]-log.Start[e]
	}
	expect(t, run(t, log).Detections, 5, 600)
}
