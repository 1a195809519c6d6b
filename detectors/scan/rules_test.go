package scan_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// Each log here comes out wrong without the part of scan that it is named for.
// bench/ablation checks that.
func TestEachPartHasALogThatNeedsIt(t *testing.T) {
	for _, test := range []struct {
		part, scenario string
		seed           uint64
		magnitude      float64
	}{
		{"scores", "hard-spread", 1, 1.19},
		{"dependency features", "hard-xor", 1, 1.03},
		{"calendar", "hard-seasons-branch", 1, 0.963},
		{"spells", "hard-none-bursts-high", 4, 0},
		{"absences", "hard-none-leave-high", 1, 0},
		{"few weeks", "hard-none-month-end-low", 214, 0},
		{"staffed", "hard-mixed-insert", 1, 0.974},
		{"peers", "hard-none-batch-size-low", 4, 0},
		{"one of a batch", "hard-none-batch-schedule-high", 1, 0},
		{"closure", "hard-none-mixed-high", 4, 0},
		{"swing", "hard-none-hours-high", 109, 0},
		{"load", "bench-none-heavy", 2, 0},
		{"often swayed", "bench-none-heavy", 15, 0},
		{"blip", "bench-branch-ramp", 15, 0},
		{"congestion", "bench-none-hours", 17, 0},
		{"queue margin", "hard-none-bursts-high", 28, 0},
		{"level wanders first", "hard-none-queue-order-high", 6, 0},
		{"horizons", "hard-none-cut-end-high", 1, 0},
		{"cut starts", "hard-none-cut-both-high", 1, 0},
		{"picked start", "hard-none-closed-high", 1, 0},
		{"picked end", "hard-none-completed-high", 1, 0},
		{"long-run variance", "hard-none-clusters-high", 1, 0},
		{"season or sawtooth", "hard-none-seasons-low", 5, 0},
		{"sawtooth or season", "hard-wear-12", 59, 0},
		{"calendar again", "bench-speed-recurring", 2, 0},
		{"several switches", "bench-speed-weak", 55, 0},
		{"echo", "bench-arrivals", 1, 0},
		{"arrivals echo nothing", "bench-overlap", 2, 0},
		{"delays follow", "bench-overlap", 17, 0},
		{"turnover", "bench-pool-ramp", 1, 0},
	} {
		t.Run(test.part, func(t *testing.T) {
			t.Parallel()
			run := tuningRun(t, test.scenario, test.seed, test.magnitude)
			found := detect(t, scan.Detector{}, run.Log)
			if score := (eval.Rule{Tolerance: eval.DefaultTolerance}).Score(run.Truth.Changes, found); score.FP+score.FN > 0 {
				t.Errorf("want %+v, found %+v", run.Truth.Changes, found)
			}
		})
	}
}

func tuningRun(t *testing.T, name string, seed uint64, magnitude float64) simulator.Result {
	const tuningSeeds = 1_000_000
	return simulateWith(t, name, simulator.Options{Seed: tuningSeeds + seed, Magnitude: magnitude})
}

var monday = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

// logOf has a case each hour. Each word of a trace is an activity, or activity/resource,
// and takes a minute; a word like +30 is a pause of so many minutes.
func logOf(cases int, trace func(c int, random *rand.Rand) string) *eventlog.Log {
	random, log := rand.New(rand.NewPCG(5, 5)), &eventlog.Log{Order: drift.TimeOrder}
	for c := range cases {
		var events []eventlog.Event
		at := monday.Add(time.Duration(c) * time.Hour)
		for word := range strings.FieldsSeq(trace(c, random)) {
			if minutes, err := strconv.Atoi(word); err == nil {
				at = at.Add(time.Duration(minutes) * time.Minute)
				continue
			}
			activity, resource, _ := strings.Cut(word, "/")
			events, at = append(events, eventlog.Event{Activity: activity, Resource: resource, Start: at, Complete: at.Add(time.Minute)}), at.Add(time.Minute)
		}
		log.Append(strconv.Itoa(c), events...)
	}
	return log
}

func when(holds bool, words string) string {
	if holds {
		return " " + words + " "
	}
	return " "
}

func pause(random *rand.Rand, least, most int) string {
	return " +" + strconv.Itoa(least+random.IntN(most-least)) + " "
}

func TestFaintAlternationsAreDecoded(t *testing.T) {
	log := logOf(1000, func(c int, _ *rand.Rand) string {
		isNew := c >= 400 && c < 750 && c/50%2 == 0
		return "a" + when(c%37%4 == 0, map[bool]string{false: "old", true: "new"}[isNew]) + "z"
	})
	expect(t, detect(t, scan.Detector{}, log), 8, 400, 450, 500, 550, 600, 650, 700, 750)
}

func TestEditsInQuickSuccessionAreToldApart(t *testing.T) {
	log := logOf(1000, func(c int, random *rand.Rand) string {
		oneOfMany := func() string { return " " + strconv.Itoa(random.IntN(200)) + "th " }
		return "a" + when(c >= 400, "b") + oneOfMany() + when(c >= 466 && c%37%4 == 0, "c") + oneOfMany() + when(c >= 532, "d") + "z"
	})
	expect(t, detect(t, scan.Detector{}, log), 8, 400, 466, 532)
}

func TestEditsThatAddUpAreNoRampInTheLengthOfCases(t *testing.T) {
	edits := []int{400, 450, 500, 550, 600}
	log := logOf(1000, func(c int, random *rand.Rand) (trace string) {
		for i, from := range edits {
			trace += " old" + strconv.Itoa(i) + when(c >= from && random.IntN(5) > 0, "new"+strconv.Itoa(i))
		}
		return trace
	})
	expect(t, detect(t, scan.Detector{}, log), 8, edits...)
}

func TestAPlainChangeIsNotToldAsADependency(t *testing.T) {
	log := logOf(2000, func(c int, random *rand.Rand) string {
		return "a" + when(random.IntN(2) == 0, "b") + "m" + when(random.IntN(10) < 3+3*(c/1000), "c") + "z"
	})
	found := detect(t, scan.Detector{}, log)
	if expect(t, found, 50, 1000); slices.ContainsFunc(found[0].Causes, func(c drift.Cause) bool { return c.Perspective == drift.Dependency }) {
		t.Errorf("found %+v", found[0])
	}
}

// The later step comes up to 600 cases on, so that both ends are near the other change.
func TestAnEpisodeKeepsBothEndsBesideALateChange(t *testing.T) {
	log := logOf(4000, func(c int, random *rand.Rand) string {
		return "a" + when(c >= 1500 && c < 1900 && c%4 == 0, "b") + "m" + pause(random, 1, 600*60) + when(c >= 1500, "late") + "z"
	})
	expect(t, detect(t, scan.Detector{}, log), 10, 1500, 1900)
}

func TestTheCasesThatAChangeCaughtRunningAreNoEpisode(t *testing.T) {
	log := logOf(3000, func(c int, random *rand.Rand) string {
		return "a" + when(c >= 1500, "b") + "m" + pause(random, 200*60, 300*60) + when(c >= 1300 && c < 1500 && c%3 == 0, "migrate") + "z"
	})
	expect(t, detect(t, scan.Detector{}, log), 10, 1500)
}

func TestASureEpisodeIsNotPutDownToTheWaitThatItMoved(t *testing.T) {
	log := logOf(3000, func(c int, random *rand.Rand) string {
		order := map[bool][2]string{false: {"b", "c"}, true: {"c", "b"}}[c >= 1500 && c < 1600]
		return "a" + pause(random, 20, 40) + order[0] + pause(random, 1, 5) + order[1]
	})
	expect(t, detect(t, scan.Detector{}, log), 2, 1500, 1600)
}

func TestALeaverIsFoundWhereSomeoneIsAlwaysAway(t *testing.T) {
	staff := []string{"Ann", "Bo", "Cy", "Di"}
	log := logOf(6000, func(c int, random *rand.Rand) string {
		for {
			if who := random.IntN(5); who == 4 && (c < 2000 || c >= 4000) {
				return "work/Ed"
			} else if who < 4 && who != c/(24*9)%4 {
				return "work/" + staff[who]
			}
		}
	})
	expect(t, detect(t, scan.Detector{}, log), 25, 2000, 4000)
}

// onDuty returns one of four people, of whom one is always away for 20 days.
func onDuty(c int, random *rand.Rand) string {
	return []string{"Ann", "Bo", "Cy", "Di"}[(c/(24*20)+1+random.IntN(3))%4]
}

func TestATakeoverIsNotPutDownToTheAbsenceOfOthers(t *testing.T) {
	log := logOf(6000, func(c int, random *rand.Rand) string {
		return "work/" + onDuty(c, random) + " check/Ed file/" + map[bool]string{false: "Flo", true: "Ed"}[c >= 700 && random.IntN(2) == 0]
	})
	found := detect(t, scan.Detector{}, log)
	if expect(t, found, 10, 700); !slices.ContainsFunc(found[0].Causes, func(c drift.Cause) bool { return c.Perspective == drift.Resource }) {
		t.Errorf("found %+v", found[0])
	}
}

func TestANewOrderIsFoundWhereSomeoneIsAlwaysAway(t *testing.T) {
	log := logOf(6000, func(c int, random *rand.Rand) string {
		steps := []string{" b/" + onDuty(c, random), " c/" + onDuty(c, random)}
		if random.IntN(10) < 3+3*(c/3000) {
			slices.Reverse(steps)
		}
		return "a/" + onDuty(c, random) + steps[0] + steps[1]
	})
	expect(t, detect(t, scan.Detector{}, log), 25, 3000)
}

func TestNobodyIsAwayWhenWorkDwindles(t *testing.T) {
	log := logOf(2400, func(_ int, random *rand.Rand) string {
		who := func() string { return strconv.Itoa(random.IntN(4)) }
		return "a/" + who() + when(random.IntN(20) == 0, pause(random, 1, 200*24*60)+"appeal/"+who())
	})
	found, _, err := detectors.Run(t.Context(), scan.Detector{}, log)
	if err != nil || slices.ContainsFunc(found.Notes, func(n drift.Note) bool { return n.Kind == drift.StaffingNote }) {
		t.Errorf("%+v, %v", found.Notes, err)
	}
}

// How work is taken from a queue is judged only once the process has filled.
func TestAStepIsNoRampForAWitnessThatCameLate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "planted.yaml")
	text := fmt.Sprintf("log: %q\ndrifts: [{at: 484, change: {loopable: ER Registration}}]", testenv.Shared(t, "data", "logs", "sepsis.xes.gz"))
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(6) {
		if found := detect(t, scan.Detector{}, tuningRun(t, path, 1+seed, 0).Log); len(found) != 1 || found[0].Shape != drift.Sudden {
			t.Errorf("seed %d: %+v", seed, found)
		}
	}
}

func TestSummerTimeIsNoChangeOfHours(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, blur := range []int{1, 60} { // days by which cases were moved, to hide who they are
		log, random := &eventlog.Log{}, rand.New(rand.NewPCG(3, 3))
		for c := range 8 * 480 {
			at := time.Date(2024, 1, 1+c/8, 9+c%2, c*7%60, 0, 0, zone).UTC().AddDate(0, 0, random.IntN(blur)-blur/2)
			log.Append(strconv.Itoa(c), eventlog.Event{Activity: "work", Complete: at})
		}
		log.SortByTime()
		if july := log.Complete[8*190]; adjust.NewPeriod(log).Local(july) == july {
			t.Errorf("summer time is not seen through a blur of %d days", blur)
		} else if blur == 1 {
			expect(t, detect(t, scan.Detector{}, log), 0)
		}
	}
}

func TestAFewCasesShowNoSummerTime(t *testing.T) {
	for seed := range uint64(30) {
		log, random := &eventlog.Log{}, rand.New(rand.NewPCG(seed, 3))
		for c := range 2 * 450 {
			round := eventlog.Event{Activity: "work", Complete: time.Date(2024, 1, 1+c/2, 6+random.IntN(4), 0, 0, 0, time.UTC)}
			log.Append(strconv.Itoa(c), slices.Repeat([]eventlog.Event{round}, 1+random.IntN(3)*random.IntN(3))...)
		}
		log.SortByTime()
		if july := log.Complete[2*190]; adjust.NewPeriod(log).Local(july) != july {
			t.Errorf("seed %d: a log that keeps UTC has summer time", seed)
		}
	}
}

func TestNewHoursAreNoSummerTime(t *testing.T) {
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range 8 * 200 {
		hour := 9 + c%8
		if c >= 1000 {
			hour += 2
		}
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "work", Complete: time.Date(2024, 1, 1+c/8, hour, c*7%60, 0, 0, time.UTC)})
	}
	expect(t, detect(t, scan.Detector{}, log), 10, 1000)
}

func TestANewWorkingDayIsFound(t *testing.T) {
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range 24 * 7 * 30 {
		if day := c / 24; day%7 < 5 || day%7 == 5 && day >= 7*16 {
			log.Append(strconv.Itoa(c), eventlog.Event{Activity: "work", Complete: monday.AddDate(0, 0, day).Add(time.Duration(27+c%24) * 20 * time.Minute)})
		}
	}
	expect(t, detect(t, scan.Detector{}, log), 150, 24*5*16)
}

func TestALongerWaitIsFoundWhereSomeoneIsAlwaysAway(t *testing.T) {
	staff := []string{"Ann", "Bo", "Cy", "Di"}
	log := logOf(6000, func(c int, random *rand.Rand) string {
		who := staff[(c/(24*9)+1+random.IntN(3))%4]
		return "bill" + pause(random, 10, 40) + when(c >= 3000, "+4") + "pay/" + who
	})
	expect(t, detect(t, scan.Detector{}, log), 50, 3000)
}

func TestASureChangeOverrulesItsSideEffect(t *testing.T) {
	log := logOf(3000, func(c int, random *rand.Rand) string {
		wait := pause(random, 400*60, 420*60) + when(c >= 1500, "+300")
		return "a" + wait + "b z"
	})
	for c := range log.Len() { // b takes a little longer once the first slow cases have reached it
		from, _ := log.Span(c)
		log.Complete[from+1] -= eventlog.Time(c*7919%30_000+3_000*(1-min(c/1800, 1))) * 1000
	}
	expect(t, detect(t, scan.Detector{}, log), 25, 1500)
}

func TestOneGiantCaseIsNoEpisode(t *testing.T) {
	log := &eventlog.Log{Order: drift.TimeOrder}
	random := rand.New(rand.NewPCG(6, 6))
	for c := range 1000 {
		events := make([]eventlog.Event, 1)
		if c == 0 {
			events = make([]eventlog.Event, 300)
		}
		for i := range events {
			start := monday.Add(time.Duration(c)*time.Hour + time.Duration(i)*10*time.Second)
			events[i] = eventlog.Event{Activity: "work", Start: start, Complete: start.Add(time.Duration((100 + random.NormFloat64()) * 1e9 / float64(len(events))))}
		}
		log.Append(strconv.Itoa(c), events...)
	}
	expect(t, detect(t, scan.Detector{}, log), 0)
}
