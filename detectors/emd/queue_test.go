package emd

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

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

func TestArrivalsChangeOnlyAtTheirStep(t *testing.T) {
	random, log, now := rand.New(rand.NewPCG(1, 0)), &eventlog.Log{}, time.Unix(0, 0)
	for c := range 4000 {
		minutes := 45.0
		if c >= 2000 {
			minutes = 30
		}
		now = now.Add(time.Duration(minutes * random.ExpFloat64() * float64(time.Minute)))
		log.Append("", eventlog.Event{Activity: "a", Complete: now})
	}
	for position, want := range map[int]bool{800: false, 1600: false, 1950: true, 2000: true, 2400: false, 3200: false} {
		if got := arrivalsChange(log, window.Peak{Position: position, Window: 800}, 1e-5); got != want {
			t.Errorf("at %d: got %v", position, got)
		}
	}
}
