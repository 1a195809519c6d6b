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
	// levelSpan is the number of cases that the false-alarm level refers to.
	levelSpan = 5000
)

// A watcher raises alarms as cases come.
type watcher struct {
	scanner
	found []drift.Detection
	// In cases of the log: calm is where the present behaviour began, and the
	// latest change runs from before it to calm, with its own calm from earlier.
	earlier, calm int
	latest        *feature // raised the latest alarm
}

func scanOnline(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	var w watcher
	for read := firstLesson; read < log.Len(); {
		from, until := max(read-memory, 0), min(read+min(read, longestRound), log.Len())
		w.view = view{log: log, offset: from, cases: until - from, learnt: read - from}
		w.timeline, w.features = newTimeline(w.view), describe(w.view, alpha)
		for now := w.learnt; now < w.cases; {
			if err := ctx.Err(); err != nil {
				return detectors.Result{}, err
			}
			now = w.watch(now)
		}
		read = until
	}
	return detectors.Result{Detections: w.found}, ctx.Err()
}

// An alarm is a feature's change, in cases of the view.
type alarm struct {
	*feature
	position, at int
	strength     float64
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
	dbg("alarm %q %q pos %d at %d", first.name, first.condition, first.position+w.offset, first.at+w.offset)
	if !w.opening(first) && !w.continues(first) {
		c := span{first.position, first.position}
		d := explain(w.witnesses(from, c, first.at), from, c, first.at)
		d.Position, d.Alarm = w.offset+first.position, w.offset+first.at
		w.found, w.earlier = append(w.found, d), w.offset+from
	}
	w.calm, w.latest = w.offset+first.at, first.feature
	return first.at
}

// firstAlarm returns the first change that f shows, against its behaviour since
// case from, when more than now and at most until cases have been read.
func (w *watcher) firstAlarm(f *feature, from, now, until int) (alarm, bool) {
	cell := watchCell
	if f.family == pairFamily {
		cell *= 4
	}
	s := w.scratch.fill(f, from, from+max(until-from, 0)/cell*cell, cell)
	inflation := 1.0
	for end := max(now-from, 0)/cell + 1; end <= s.cells(); end++ {
		for _, look := range lookbacks {
			if end%look.every != 0 || look.cells >= end {
				break
			}
			bar := f.bar + P.obar + look.surcharge - 2*math.Log2(float64(cell/watchCell))*math.Ln2
			if s.gain(0, end-look.cells, end) < bar*inflation {
				continue
			}
			mid, gain := end-look.cells, s.gain(0, end-look.cells, end)
			if best, more := s.bestSplit(0, end, 0); more > gain {
				mid, gain = best, more
			}
			past := *s
			past.prefix = s.prefix[:end+1]
			inflation = past.dependence([]span{{mid, mid}}, f.family.queued)
			a := alarm{f, s.position(mid), s.position(end), gain / (bar * inflation)}
			if a.strength >= 1 && w.credible(a, from, &past, inflation) {
				return a, true
			}
			break
		}
	}
	return alarm{}, false
}

// credible reports whether enough is known of a feature, on both sides of its
// alarm, to believe it.
func (w *watcher) credible(a alarm, from int, past *series, inflation float64) bool {
	const (
		// A queue's habits show only in settled cases before the alarm, and a
		// swing is told from a change only by lasting cases after it.
		settled = 500
		lasting = 96
	)
	all := past.over(0, past.cells())
	before, after := a.position-from, a.at-a.position
	switch {
	case before < 16 || past.binary && min(all.sum, all.n-all.sum) < leastCases:
		return false
	case inflation > wandering && before < settled:
		return false
	case a.isStaffing() && after < 3*w.timeline.overlap && a.total(from, a.position).sum > 0:
		return false // a resource may be busy with a long case
	case before < settled || after < lasting:
		if a.family.queued || a.family.swayed && (a.family == successionFamily || before < settled && inflation > 1) && w.queuesMove(from, a.position, a.at) {
			return false
		}
	}
	c := claim{feature: a.feature, span: span{a.position, a.position}, from: from, to: a.at, inflation: inflation}
	return a.tellsMore(from, a.position, a.at) && !w.timeline.closing(a.at-1) && w.stands(c, from, a.at)
}

// opening reports whether an alarm comes so early that it may only mark the end
// of the cases that an export's period cut into.
func (w *watcher) opening(a alarm) bool {
	t := w.timeline
	return w.offset == 0 && t.began != nil && t.began[a.position]-t.began[0] < 2*t.longCycle
}

// continues reports whether an alarm is more of the latest change: its smear
// over the cases that were running, or the next stretch of its ramp.
func (w *watcher) continues(a alarm) bool {
	if len(w.found) == 0 {
		return false
	}
	latest := w.found[len(w.found)-1].Position - w.offset
	from := max(w.earlier-w.offset, 0)
	if a.position-latest <= w.timeline.overlap {
		return true
	}
	if a.isStaffing() && w.latest.isStaffing() && a.name != w.latest.name && 3*(a.position-w.calm+w.offset) < latest-from {
		return true
	}
	s := w.scratch.fill(a.feature, from, a.at, watchCell)
	previous := span{s.index(latest), s.index(latest)}
	next := span{s.index(a.position), s.index(a.position)}
	if latest <= from {
		previous = span{next.start / 2, next.start / 2}
	}
	if s.gain(0, previous.start, next.start) < 4 || s.rise(0, next.start, previous)*s.rise(previous.start, s.cells(), next) <= 0 {
		return false
	}
	previous = s.bestRamp(0, next.start, previous)
	_, joined := s.join([]span{previous, next}, 0, hurdle{a.bar, max(1, s.dependence([]span{previous, next}, a.family.queued))})
	return joined
}

// A lookback is one guess at how long ago a change began.
type lookback struct {
	cells int
	// every is the number of cells between two tests of this guess.
	every int
	// surcharge raises the bar, as a short guess is tested often.
	surcharge float64
}

var lookbacks = func() (all []lookback) {
	for power := 2; power*watchCell <= memory; power *= 2 {
		for _, cells := range [...]int{power, power * 3 / 2} {
			all = append(all, lookback{cells, max(power/8, 1), 2 * math.Log(levelSpan/float64(cells*watchCell))})
		}
	}
	return all
}()
