package emd

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/testenv"
)

// logOf has the traces that a function spells, with a letter for each activity.
func logOf(seed uint64, cases int, trace func(c int, random *rand.Rand) string) *eventlog.Log {
	random := rand.New(rand.NewPCG(seed, 0))
	log := &eventlog.Log{}
	for c := range cases {
		var events []eventlog.Event
		for _, activity := range strings.Split(trace(c, random), "") {
			events = append(events, eventlog.Event{Activity: activity})
		}
		log.Append("", events...)
	}
	return log
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func detectionsOf(t *testing.T, spec string, log *eventlog.Log) []drift.Detection {
	t.Helper()
	result, err := detect(spec, log)
	if err != nil {
		t.Fatal(err)
	}
	return result.Detections
}

func checkPositions(t *testing.T, found []drift.Detection, within int, want ...int) {
	t.Helper()
	if !slices.EqualFunc(found, want, func(d drift.Detection, at int) bool { return drift.Change{Position: at}.Distance(d.Position) <= within }) {
		t.Errorf("got %+v, want positions within %d of %v", found, within, want)
	}
}

func TestChangesAreFoundOnce(t *testing.T) {
	for _, test := range []struct {
		spec          string
		cases, within int
		changes       []int
	}{
		{"emd", 3000, 0, []int{1000, 2000}},
		{"emd", 3000, 0, []int{1000, 1250, 1500}},
		{"emd", 60, 0, []int{30}},
		{"emd", 300, 0, []int{150}},
		{"emd:stride=1", 1500, 0, []int{777}},
		{"emd:stride=70", 3000, 35, []int{1000, 2000}},
		{"emd:stride=500", 3000, 100, []int{1600}},
		{"emd:windows=25", 1000, 0, []int{300, 400}},
		{"emd:windows=500", 1000, 0, []int{500}},
		{"emd:windows=1", 200, 0, nil},
		{"emd:time=service", 2000, 0, []int{1000}},
	} {
		t.Run(test.spec, func(t *testing.T) {
			checkPositions(t, detectionsOf(t, test.spec, detectortest.Log(1, test.cases, test.changes...)), test.within, test.changes...)
		})
	}
}

func TestAChangeBetweenConstantsHasAFiniteScoreAndAnEarlyAlarm(t *testing.T) {
	found := detectionsOf(t, "emd", logOf(1, 2000, func(c int, _ *rand.Rand) string { return either(c < 1000, "ab", "ac") }))
	if len(found) != 1 || found[0].Position != 1000 || found[0].Alarm != 1200 || math.IsInf(found[0].Score, 0) {
		t.Errorf("got %+v, want position 1000 and the alarm of the smallest window", found)
	}
}

// Two variants are the hardest case. A test that took the cases in spells to be
// independent would alarm on every log.
func TestFalseAlarmsAtAnAlphaOfATenth(t *testing.T) {
	const logs = 200
	busy := false
	for _, test := range []struct {
		name  string
		most  int
		trace func(int, *rand.Rand) string
	}{
		{"even", 25, func(_ int, random *rand.Rand) string { return either(random.IntN(2) == 0, "a", "b") }},
		{"one is rare", 25, func(_ int, random *rand.Rand) string { return either(random.IntN(100) == 0, "a", "b") }},
		{"in spells", 45, func(_ int, random *rand.Rand) string {
			busy = busy != (random.IntN(8) == 0)
			return either(busy, "a", "b")
		}},
	} {
		alarmed := 0
		for seed := range uint64(logs) {
			alarmed += min(len(detectionsOf(t, "emd:alpha=0.1", logOf(seed, 1000, test.trace))), 1)
		}
		if alarmed > test.most {
			t.Errorf("%s: alarms on %d of %d logs, want at most %d", test.name, alarmed, logs, test.most)
		}
	}
}

// In September 2012, Wait goes from 15% to 44% of the cases.
func TestThePublicHelpdeskLog(t *testing.T) {
	log, _, err := logfile.Read(t.Context(), testenv.Shared(t, "data", "logs", "helpdesk.xes.gz"), logfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	log.SortByTime()
	found := detectionsOf(t, "emd", log)
	if !slices.ContainsFunc(found, func(d drift.Detection) bool {
		return drift.Change{Position: 3780}.Distance(d.Position) < 50 && slices.Contains(d.Causes[0].Activities, "Wait")
	}) {
		t.Errorf("got %+v", found)
	}
}

func TestThePublicBoseLog(t *testing.T) {
	log, _, err := logfile.Read(t.Context(), testenv.Shared(t, "data", "cdrift", "Bose", "bose_log.xes.gz"), logfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkPositions(t, detectionsOf(t, "emd", log), 20, 1200, 2400, 3600, 4800)
}
