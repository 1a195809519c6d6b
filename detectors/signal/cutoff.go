package signal

import (
	"math"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

const (
	wholeCases = 100  // beside a change, which show what a whole case is like
	mostCutOff = 1000 // cases at either end of a log
	cutLength  = 0.95 // of a whole case's events, below which cases look cut off
)

// withoutCutOffs drops the alarms that the ends of an export's period raise,
// where running cases have lost their first or last events. An online detector
// cannot know that the log is about to end. So it holds such an alarm back, and
// raises it once the log has gone on for longer than a case lasts.
func withoutCutOffs(log *eventlog.Log, found []drift.Detection) (kept []drift.Detection) {
	for _, d := range found {
		if wholeIn(log, max(d.Position, d.Alarm-wholeCases), d.Alarm).cutOffIn(log, 0, d.Position) {
			continue
		}
		before := wholeIn(log, max(d.Position-wholeCases, 0), d.Position)
		for d.Alarm <= log.Len() && before.cutOffIn(log, d.Position, d.Alarm) {
			d.Alarm++
		}
		if d.Alarm <= log.Len() {
			kept = append(kept, d)
		}
	}
	return kept
}

// A whole is what cases are like that nothing has cut off.
type whole struct{ meanLength, longestCycle float64 }

// wholeIn measures the cases [from, to).
func wholeIn(log *eventlog.Log, from, to int) whole {
	w := whole{meanLength: meanLength(log, from, to)}
	for c := from; c < to; c++ {
		if cycle := cycleTime(log, c); cycle > w.longestCycle {
			w.longestCycle = cycle
		}
	}
	return w
}

// cutOffIn reports whether the cases [from, to) are short of events, and all
// begin within about the time that a whole case may last. The margin is for a
// position that is a little early.
func (w whole) cutOffIn(log *eventlog.Log, from, to int) bool {
	return from < to && to-from <= mostCutOff && meanLength(log, from, to) < cutLength*w.meanLength &&
		math.Abs(log.Began(to-1).Since(log.Began(from))) < 1.5*w.longestCycle
}

// meanLength returns the events per case in [from, to), or 0 if that is empty.
func meanLength(log *eventlog.Log, from, to int) float64 {
	if from >= to {
		return 0
	}
	first, _ := log.Span(from)
	return float64(log.Ends[to-1]-first) / float64(to-from)
}
