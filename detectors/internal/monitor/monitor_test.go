package monitor_test

import (
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/monitor"
	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func alarms(t *testing.T, log *eventlog.Log) []drift.Detection {
	t.Helper()
	found, _, err := detectors.Run(t.Context(), scan.Detector{Online: true}, log)
	if err != nil {
		t.Fatal(err)
	}
	return found.Detections
}

// longCases returns 4,000 cases an hour apart. Each lasts about 1,000 hours, of which
// some come before its second step. That goes from 30% to 60% at case 2,000.
func longCases(seed uint64, untilSecond float64) *eventlog.Log {
	random, log := rand.New(rand.NewPCG(seed, 1)), &eventlog.Log{}
	arrival := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	hours := func(mean float64) time.Duration {
		return time.Duration(mean * (0.5 + random.Float64()) * float64(time.Hour))
	}
	for c := range 4000 {
		arrival = arrival.Add(time.Duration(random.ExpFloat64() * float64(time.Hour)))
		second := "accept"
		if random.Float64() < 0.3*float64(1+c/2000) {
			second = "review"
		}
		now, events := arrival.Add(hours(untilSecond)), []eventlog.Event{{Activity: "register", Complete: arrival}}
		for _, activity := range []string{second, "build", "deliver", "close"} {
			events = append(events, eventlog.Event{Activity: activity, Complete: now})
			now = now.Add(hours((1000 - untilSecond) / 3))
		}
		log.Append(strconv.Itoa(c), events...)
	}
	log.SortByTime()
	return log
}

func TestASecondStepIsSeenWhenItHappens(t *testing.T) {
	for seed := range uint64(5) {
		for _, untilSecond := range []float64{1, 100} {
			found := alarms(t, longCases(seed, untilSecond))
			if len(found) != 1 || found[0].Begun < 2000 || found[0].Begun > 2400 || !strings.HasPrefix(found[0].Causes[0].Text, "register is directly followed by") {
				t.Errorf("seed %d, %v hours: %+v", seed, untilSecond, found)
			}
		}
	}
}

// machine returns a log of one activity an hour, which takes 100 s, plus noise, plus extra.
func machine(seed uint64, cases int, extra func(c int) float64) *eventlog.Log {
	random, log := rand.New(rand.NewPCG(seed, 2)), &eventlog.Log{}
	for c := range cases {
		log.Append(strconv.Itoa(c), task("work", float64(c), (100+5*random.NormFloat64()+extra(c))/3600))
	}
	log.SortByTime()
	return log
}

// task returns an event that starts and lasts so many hours.
func task(activity string, start, lasts float64) eventlog.Event {
	at := func(hours float64) time.Time { return time.Unix(1e9, int64(hours*float64(time.Hour))) }
	return eventlog.Event{Activity: activity, Start: at(start), Complete: at(start + lasts)}
}

func TestOnlyTheResetsOfASawtoothAreAlarms(t *testing.T) {
	found := alarms(t, machine(1, 700, func(c int) float64 { return float64(c%170) / 2 }))
	for i, d := range found {
		if reset := 170 * (i + 1); len(found) != 4 || max(d.Position-reset, reset-d.Position) > 2 || d.Begun > reset+30 {
			t.Errorf("%d of %d: %+v", i+1, len(found), d)
		}
	}
	if len(found) == 0 {
		t.Error("no alarm")
	}
}

// The families learn once the first cases have ended, when later ones are half done.
func TestWhatIsLearntLateIsNoChange(t *testing.T) {
	calls := made(4000, 0, func(c int, _ float64, random *rand.Rand) []eventlog.Event {
		at := float64(c)
		reply := at + 100 + 100*random.Float64()
		events := []eventlog.Event{task("open", at, 0), task("call", at+1, 0), task("reply", reply, 0), task("call", reply+5, 0), task("close", at+400, 0)}
		if random.IntN(8) == 0 {
			return slices.Delete(events, 1, 2)
		}
		return events
	})
	// Most cases begin with the activity that may also change their rank.
	ranks := func(seed uint64) *eventlog.Log {
		log := made(4000, 0, func(c int, _ float64, random *rand.Rand) []eventlog.Event {
			at, first := float64(c), map[bool]string{false: "rank", true: "import"}[random.IntN(10) == 0]
			return []eventlog.Event{task(first, at, 0), task("rank", at+200, 0), task("close", at+400, 0)}
		})(seed)
		rank := eventlog.Attribute{Name: "rank"}
		for _, a := range log.Activity {
			rank.Values = append(rank.Values, float64(rank.Labels.Intern(map[bool]string{false: "low", true: "high"}[log.Activities.Name(a) == "import"])))
		}
		log.EventAttributes = append(log.EventAttributes, rank)
		return log
	}
	for name, log := range map[string]maker{"order": calls, "first values": ranks} {
		if found := alarms(t, log(1)); len(found) > 0 {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestALongOpeningIsTold(t *testing.T) {
	for pause, want := range map[float64]bool{10: false, 1200: true} {
		log := made(3000, 0, func(c int, _ float64, _ *rand.Rand) []eventlog.Event {
			return []eventlog.Event{task("open", float64(c), 0), task("close", float64(c)+pause, 0)}
		})(1)
		found, _, err := detectors.Run(t.Context(), scan.Detector{Online: true}, log)
		if told := len(found.Notes) == 1 && found.Notes[0].Kind == drift.ShortNote; err != nil || told != want {
			t.Errorf("pauses of %v hours: %+v, %v", pause, found.Notes, err)
		}
	}
}

func TestAVariantNumberIsLeftOut(t *testing.T) {
	random, log := rand.New(rand.NewPCG(1, 3)), &eventlog.Log{}
	variants := eventlog.Attribute{Name: "variant", Kind: eventlog.Integer}
	for c := range 400 {
		variant := random.IntN(8)
		log.Append(strconv.Itoa(c), task(strconv.Itoa(variant), float64(c), 0.1), task("close", float64(c)+0.1, 0.1))
		variants.Values = append(variants.Values, float64(variant))
	}
	log.CaseAttributes = append(log.CaseAttributes, variants)
	found, _, err := detectors.Run(t.Context(), scan.Detector{Online: true}, log)
	if err != nil || len(found.Notes) != 1 || !strings.Contains(found.Notes[0].Text, "numbers the variants") {
		t.Errorf("%+v, %v", found.Notes, err)
	}
}

func TestHabitsAreNoChange(t *testing.T) {
	for _, habit := range []string{"hours-high", "rota-low", "leave-low", "bursts-high", "bookkeeping-low", "batch-schedule-high", "cut-both-low", "closed-low"} {
		if found := alarms(t, simulated(t, "hard-none-"+habit)(1)); len(found) > 0 {
			t.Errorf("%s: %+v", habit, found)
		}
	}
}

// One case in ten never ends.
func TestALongRunHasFlatMemoryAndKeepsItsRate(t *testing.T) {
	cases := 100_000
	if os.Getenv("DRIFTBENCH_LONG") != "" {
		cases = 5_000_000
	}
	header := &eventlog.Log{}
	for _, name := range []string{"open", "left", "right", "close"} {
		header.Activities.Intern(name)
	}
	m, random := monitor.New(header, 0.01), rand.New(rand.NewPCG(1, 2))
	now, raised := eventlog.Time(1e15), 0
	var heaps []uint64
	for c := range cases {
		for lag, activity := range []int32{0, 1 + random.Int32N(2), 3} {
			if now += eventlog.Time(random.ExpFloat64() * 600e6); c >= 5*lag && (lag < 2 || random.IntN(10) > 0) {
				found, _ := m.Take(&eventlog.Record{Case: uint64(c - 5*lag), Time: now, Activity: activity, Resource: eventlog.NoName, Start: eventlog.NoTime, Complete: now})
				raised += len(found)
			}
		}
		if (c+1)%(cases/3) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps = append(heaps, stats.HeapAlloc)
		}
	}
	if t.Logf("heap %v, %d alarms", heaps, raised); heaps[2] > heaps[1]+heaps[1]/8 || raised > 1+cases/monitor.LevelSpan/100 {
		t.Fail()
	}
	runtime.KeepAlive(m)
}
