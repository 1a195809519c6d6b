package emd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// noted returns what emd finds in a log on which it must have a note of some kind.
func noted(t *testing.T, log *eventlog.Log, kind drift.NoteKind) detectors.Result {
	t.Helper()
	result, err := detect("emd", log)
	if err != nil || !slices.ContainsFunc(result.Notes, func(n drift.Note) bool { return n.Kind == kind }) {
		t.Fatalf("got notes %v and error %v, want a note of kind %s", result.Notes, err, kind)
	}
	return result
}

// queuedLog has a check that waits in a queue, which swells and drains slowly. An
// answer counts if it comes before the check. From case insertAt on, a call follows.
func queuedLog(seed uint64, insertAt int) *eventlog.Log {
	random, log, queue := rand.New(rand.NewPCG(seed, 0)), &eventlog.Log{}, 0.0
	for c := range 3000 {
		at := func(activity string, minutes float64) eventlog.Event {
			return eventlog.Event{Activity: activity, Complete: time.Unix(int64(60*(float64(30*c)+minutes)), 0)}
		}
		queue = 0.995*queue + 0.1*random.NormFloat64()
		checked := 60 * math.Exp(queue)
		events := []eventlog.Event{at("ask", 0)}
		if answered := 90 * random.ExpFloat64(); answered < checked {
			events = append(events, at("answer", answered))
		}
		events = append(events, at("check", checked))
		if c >= insertAt {
			events = append(events, at("call", checked+1))
		}
		log.Append("", events...)
	}
	return log
}

func TestASlowQueueIsNoChangeAndHidesNone(t *testing.T) {
	const logs = 30
	var timed, untimed, found int
	for seed := range uint64(logs) {
		log := queuedLog(seed, math.MaxInt)
		timed += len(detectionsOf(t, "emd", log))
		for e := range log.Complete {
			log.Complete[e] = eventlog.NoTime
		}
		untimed += len(detectionsOf(t, "emd", log))
		for _, d := range detectionsOf(t, "emd", queuedLog(seed, 1500)) {
			if d.Position >= 1400 && d.Position <= 1600 {
				found++
			}
		}
	}
	if untimed < logs/2 || timed > untimed/5 || found < logs*8/10 {
		t.Errorf("%d logs have %d false alarms with times and %d without, and %d show an insertion", logs, timed, untimed, found)
	}
}

// cutLog has a case every hour, whose three events are 50 hours apart. It keeps
// the events of 2,000 hours from the given one.
func cutLog(firstHour int) *eventlog.Log {
	log := &eventlog.Log{}
	for c := range firstHour + 2000 {
		var events []eventlog.Event
		for i, activity := range []string{"a", "b", "c"} {
			if hour := c + 50*i; hour >= firstHour && hour < firstHour+2000 {
				events = append(events, eventlog.Event{Activity: activity, Complete: time.Unix(3600*int64(hour), 0)})
			}
		}
		if events != nil {
			log.Append("", events...)
		}
	}
	log.SortByTime()
	return log
}

func TestFragmentsAtTheEndsAreNoChange(t *testing.T) {
	for _, firstHour := range []int{0, 500} {
		log := cutLog(firstHour)
		result := noted(t, log, drift.ExportNote)
		checkPositions(t, result.Detections, 0)
		// The last 100 cases are fragments, and a narrowed window has 20.
		if unjudged := log.Len() - result.Analysed[1]; unjudged < 115 || unjudged > 200 {
			t.Errorf("from hour %d, it judged %v of %d cases", firstHour, *result.Analysed, log.Len())
		}
	}
}

// rotaLog has 150 cases a day for eight weeks. Those of the weekend go to a standby
// team. From case insertAt on, a call follows.
func rotaLog(insertAt int) *eventlog.Log {
	random, log := rand.New(rand.NewPCG(1, 0)), &eventlog.Log{}
	for c := range 150 * 56 {
		now := time.Unix(int64(c)*86400/150, 0)
		trace := []string{"ask", either(c/150%7 >= 5 && random.IntN(10) > 0, "standby", "check"), either(c >= insertAt && random.IntN(2) == 0, "call", "close")}
		var events []eventlog.Event
		for i, activity := range trace {
			events = append(events, eventlog.Event{Activity: activity, Complete: now.Add(time.Duration(i) * time.Minute)})
		}
		log.Append("", events...)
	}
	return log
}

func TestAWeeklyRotaIsNoChangeAndHidesNone(t *testing.T) {
	checkPositions(t, noted(t, rotaLog(math.MaxInt), drift.CycleNote).Detections, 0)
	for _, at := range []int{4500, 4950} { // in the week, and as a weekend begins
		found := noted(t, rotaLog(at), drift.CycleNote).Detections
		if checkPositions(t, found, 50, at); len(found) == 1 && !slices.Contains(found[0].Causes[0].Activities, "call") {
			t.Errorf("the first cause is %q", found[0].Causes[0].Text)
		}
	}
}

// Cases are slow in spells, and a wait makes each far slower.
func TestAnActivityThatSlowsTheCasesIsNoQueue(t *testing.T) {
	random, log, queue := rand.New(rand.NewPCG(1, 0)), &eventlog.Log{}, 0.0
	for c := range 3000 {
		queue = 0.98*queue + 0.1*random.NormFloat64()
		at := func(activity string, minutes float64) eventlog.Event {
			return eventlog.Event{Activity: activity, Complete: time.Unix(int64(60*(float64(30*c)+minutes*math.Exp(queue))), 0)}
		}
		if random.IntN(100) < 15+30*(c/1500) {
			log.Append("", at("ask", 0), at("wait", 100), at("close", 110))
		} else {
			log.Append("", at("ask", 0), at("close", 10))
		}
	}
	checkPositions(t, detectionsOf(t, "emd", log), 50, 1500)
}

func TestAQuickAlternationWithoutAHabitStands(t *testing.T) {
	var changes []int
	for at := 250; at < 4000; at += 250 {
		changes = append(changes, at)
	}
	log := logOf(1, 4000, func(c int, _ *rand.Rand) string { return either(c/250%2 == 0, "ab", "ac") })
	checkPositions(t, detectionsOf(t, "emd", log), 0, changes...)
}

func TestAStrayDateIsLeftOut(t *testing.T) {
	log := &eventlog.Log{}
	for c := range 1000 {
		log.Append("", eventlog.Event{Activity: either(c < 500, "a", "b"), Complete: time.Unix(int64(min(c, 1)*1.7e9+600*c), 0)})
	}
	checkPositions(t, noted(t, log, drift.IgnoredNote).Detections, 0, 500)
}

// One clerk works 24 minutes on a case. They come every 60 minutes, and later every 26.
func TestQueuesThatArrivalsCauseAreAChangeInSojournTimes(t *testing.T) {
	const logs = 10
	found := 0
	for seed := range uint64(logs) {
		random, log, now, free := rand.New(rand.NewPCG(seed, 0)), &eventlog.Log{}, 0.0, 0.0
		for c := range 2000 {
			now += float64(60-34*min(c/1500, 1)) * random.ExpFloat64()
			free = max(free, now) + 24*random.ExpFloat64()
			log.Append("", eventlog.Event{Activity: "ask", Complete: time.Unix(int64(60*now), 0)}, eventlog.Event{Activity: "check", Complete: time.Unix(int64(60*free), 0)})
		}
		for _, d := range detectionsOf(t, "emd:time=sojourn", log) {
			if d.Position >= 1400 && d.Position <= 1600 {
				found++
			}
		}
	}
	if found < logs/2 {
		t.Errorf("found it in %d of %d logs", found, logs)
	}
}
