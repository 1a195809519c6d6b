package scan

import (
	"context"
	"math"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// The online scan goes in rounds. Each learns its features from the latest
// cases, and watches the next ones with them.
const (
	firstLesson  = 48   // cases before the first round
	longestRound = 1024 // cases watched in one round
	memory       = 3072 // cases that a round looks back on
	watchCell    = 4    // cases between two looks
	levelSpan    = 5000 // cases that the false-alarm level refers to
)

// A watcher raises alarms as cases come.
type watcher struct {
	scanner
	found []drift.Detection
	// calm is the case of the log since which nothing has changed, and
	// earlierCalm what it was before the latest detection.
	calm, earlierCalm int
	// latest is the feature of the latest alarm.
	latest *feature
	// watched is not the scanner's scratch, which the guards fill while it is in use.
	watched series
}

// An alarm is a feature's change at position, seen after at cases of the view.
type alarm struct {
	*feature
	position, at int
	strength     float64
}

func scanOnline(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	var w watcher
	for read := firstLesson; read < log.Len(); {
		from, until := max(read-memory, 0), min(read+min(read, longestRound), log.Len())
		w.view = view{log: log, offset: from, cases: until - from, learnt: read - from}
		w.timeline, w.features = newTimeline(w.view), describe(w.view, alpha)
		for now := w.learnt; now < w.cases; now = w.watch(now) {
			if err := ctx.Err(); err != nil {
				return detectors.Result{}, err
			}
		}
		read = until
	}
	return detectors.Result{Detections: w.found}, ctx.Err()
}

// watch reads on from case now until some feature changes, and returns how far it read.
func (w *watcher) watch(now int) int {
	from := max(w.calm-w.offset, 0)
	first := alarm{at: w.cases}
	for _, f := range w.features {
		if a, ok := w.firstAlarm(f, from, now, first.at); ok && (a.at < first.at || a.strength > first.strength) {
			first = a
		}
	}
	if first.feature == nil {
		return w.cases
	}
	if !w.opening(first) && !w.continues(first) {
		c := span{first.position, first.position}
		d := explain(append(w.witnesses(from, c, first.at), witness{feature: first.feature}), from, c, first.at)
		d.Position, d.Alarm = w.offset+first.position, w.offset+first.at
		w.found, w.earlierCalm = append(w.found, d), w.offset+from
	}
	w.calm, w.latest = w.offset+first.at, first.feature
	return first.at
}

// firstAlarm returns the first change that f shows, against its behaviour since
// case from, when more than now and at most until cases have been read.
func (w *watcher) firstAlarm(f *feature, from, now, until int) (alarm, bool) {
	cell, base := watchCell, f.bar
	if f.family == pairFamily { // they are many and slow, so look a quarter as often
		cell, base = 4*cell, base-2*math.Log(4)
	}
	s := w.watched.fill(f, from, from+max(until-from, 0)/cell*cell, cell)
	inflation := 1.0
	for end := max(now-from, 0)/cell + 1; end <= s.cells(); end++ {
		for _, look := range lookbacks {
			if end&(look.every-1) != 0 || look.cells >= end {
				break
			}
			bar, mid := base+look.surcharge, end-look.cells
			gain := s.gain(0, mid, end)
			if gain < bar*inflation {
				continue
			}
			if best, more := s.bestSplit(0, end, 0); more > gain {
				mid, gain = best, more
			}
			past := series{binary: s.binary, cell: cell, prefix: s.prefix[:end+1]}
			inflation = past.dependence([]span{{mid, mid}}, f.family.queued)
			if a := (alarm{f, s.position(mid), s.position(end), gain / (bar * inflation)}); a.strength >= 1 && w.credible(a, from, inflation) {
				return a, true
			}
			break
		}
	}
	return alarm{}, false
}

// A lookback is one guess at how long ago a change began.
type lookback struct {
	cells int
	// every, a power of two, is the number of cells between two tests of this guess.
	every int
	// surcharge raises the bar, as a short guess is tested often.
	surcharge float64
}

var lookbacks = func() (all []lookback) {
	for power := 2; power*watchCell <= memory; power *= 2 {
		for _, cells := range [...]int{power, power * 3 / 2} {
			all = append(all, lookback{cells, max(power/4, 1), 2 * math.Log(levelSpan/float64(cells*watchCell))})
		}
	}
	return all
}()
