package monitor_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/driftbench/driftbench/detectors/internal/monitor"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/simulator"
)

// A maker returns the log of a seed.
type maker func(seed uint64) *eventlog.Log

func simulated(t *testing.T, name string) maker {
	return func(seed uint64) *eventlog.Log {
		scenario, err := scenarios.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		run, err := scenario.Run(t.Context(), simulator.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return run.Log
	}
}

// made returns logs whose cases are each given a normal number that goes with the last.
func made(cases int, correlation float64, events func(c int, x float64, random *rand.Rand) []eventlog.Event) maker {
	return func(seed uint64) *eventlog.Log {
		random, log := rand.New(rand.NewPCG(seed, 4)), &eventlog.Log{}
		x := random.NormFloat64()
		for c := range cases {
			x = correlation*x + math.Sqrt(1-correlation*correlation)*random.NormFloat64()
			log.Append(strconv.Itoa(c), events(c, x, random)...)
		}
		log.SortByTime()
		return log
	}
}

// fewSlowTasks has eleven in a row.
func fewSlowTasks(seed uint64) *eventlog.Log {
	return machine(seed, 1200, func(c int) float64 {
		if c >= 1000 && c < 1011 {
			return 100
		}
		return 0
	})
}

// twoLots has an attribute that names them.
func twoLots(seed uint64) *eventlog.Log {
	log, lots := machine(seed, 600, func(int) float64 { return 0 }), eventlog.Attribute{Name: "lot"}
	for c := range log.Len() {
		lots.Values = append(lots.Values, float64(lots.Labels.Intern(strconv.Itoa(c/300))))
	}
	log.CaseAttributes = append(log.CaseAttributes, lots)
	return log
}

// oneImport has 150 cases that start together, and so are seen in order of their speed.
func oneImport(c int, x float64, _ *rand.Rand) []eventlog.Event {
	return []eventlog.Event{task("work", float64(c-min(max(c-1000, 0), 150)), 0.1+x/100)}
}

// oneLongLoop has one case that is checked every hour for days, where others are twice at most.
func oneLongLoop(c int, x float64, _ *rand.Rand) []eventlog.Event {
	checks := 1
	if c == 1000 {
		checks = 200
	} else if x > 1 {
		checks = 2
	}
	var events []eventlog.Event
	for i := range checks {
		events = append(events, task("check", float64(c+i), 0))
	}
	return append(events, task("close", float64(c+checks), 0))
}

func TestEachRuleSparesAFalseAlarm(t *testing.T) {
	logs := map[string]maker{
		"lag":         simulated(t, "hard-none-holidays-high"),
		"spell":       simulated(t, "hard-none-leave-low"),
		"week":        simulated(t, "hard-none-calendar-work-high"),
		"season":      simulated(t, "hard-none-seasons-high"),
		"cluster":     simulated(t, "hard-none-mixed-high"),
		"blip":        fewSlowTasks,
		"bookkeeping": twoLots,
		"swing":       simulated(t, "bench-none-heavy-cut"),
		"load":        simulated(t, "bench-none-heavy-cut"),
		"batch":       made(1400, 0, oneImport),
		"level":       simulated(t, "bench-none-heavy-random"),
		"cases":       made(1500, 0, oneLongLoop),
		"runs":        simulated(t, "hard-none-mixed-high"),
	}
	for _, rule := range monitor.Rules() {
		spares := false
		for seed := uint64(1); seed <= 30 && !spares; seed++ {
			log := logs[rule](seed)
			monitor.Without(rule, func() { spares = len(alarms(t, log)) > 0 })
			if spares = spares && len(alarms(t, log)) == 0; spares {
				t.Log(rule, "spares seed", seed)
			}
		}
		if !spares {
			t.Errorf("no log needs the rule %q", rule)
		}
	}
}

// Eight people keep office hours. One is away for 13 days, back for one, and away for nine.
func TestSomeoneWhoIsBackFromLeaveRaisesNoAlarm(t *testing.T) {
	office := made(3000, 0, func(c int, _ float64, random *rand.Rand) []eventlog.Event {
		day, who := c/24, random.IntN(8)
		if who == 0 && (day >= 60 && day < 73 || day >= 74 && day < 83) {
			who = 1 + random.IntN(7)
		}
		work := task("work", float64(24*day)+float64(c%24)/3+random.Float64()/3, 0.1+random.Float64()/10)
		work.Resource = strconv.Itoa(who)
		return []eventlog.Event{work}
	})
	for seed := range uint64(10) {
		if found := alarms(t, office(seed)); len(found) > 0 {
			t.Errorf("seed %d: %+v", seed, found)
		}
	}
}
