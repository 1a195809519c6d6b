package monitor

import (
	"math"
	"slices"
	"sort"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A finding is the likeliest change in a series since the latest alarm.
type finding struct {
	*series
	m *Monitor
	// history and scores are of the observations that are judged. The change comes
	// before number split of them, and isRamp if it is the start of one.
	history []observation
	scores  []float64
	split   int
	isRamp  bool
	// slope is that of a creep which the change resets, or else of the ramp.
	slope float64

	cells          *segment.Series
	gain, strength float64
	segment.Threshold

	// position is set once it is placed, and isRunning if it is a change to running cases.
	position  int
	isRunning bool
	// isVoid is set if its old state was too brief to compare with.
	isVoid bool
	queues *queues
	room   *room
}

// A room is the memory of a finding, which the next may take over.
type room struct {
	history []observation
	scores  []float64
	cells   []segment.Tally
}

func (f *finding) at() segment.Span  { return segment.Span{Start: f.split, End: f.split} }
func (f *finding) all() segment.Span { return segment.Span{End: len(f.history)} }

// mean returns that of the scores of some observations.
func (f *finding) mean(from, to int) float64 {
	return f.cells.Over(segment.Span{Start: from, End: to}).Mean()
}

// changed returns when the change was first observed.
func (f *finding) changed() eventlog.Time { return f.history[f.split].now }

// cases returns how many had begun by then.
func (f *finding) cases() int { return f.m.cases.Position(f.changed()) }

// span returns the observations in which the mean moves.
func (f *finding) span() segment.Span {
	if f.isRamp {
		return segment.Span{Start: f.split, End: len(f.history)}
	}
	return f.at()
}

// between returns the observations that were made in some time.
func (f *finding) between(from, to eventlog.Time) segment.Span {
	return segment.Span{Start: firstAt(f.history, from), End: firstAt(f.history, to)}
}

// firstAt returns the index of the first observation that was made at or after a time.
func firstAt(history []observation, t eventlog.Time) int {
	return sort.Search(len(history), func(i int) bool { return history[i].now >= t })
}

// A suspect is cleared below the strength faint, and tested again unasked from near on.
// They only share out the work between screens and tests.
const faint, near = 0.4, 0.75

// test returns the change in a suspect if it is sure. Else it clears the series, or
// says when to look again.
func (m *Monitor) test(s *series) *finding {
	if slices.ContainsFunc(s.tracks(), (*track).isLeftOut) {
		s.isSuspect, s.screen = false, screen{}
		return nil
	}
	if s.family.Spells != features.NoSpells {
		spell := m.spell(s.family)
		if s.notBefore = (mark{max(m.calm.time, m.cases.Opened) + 2*spell, m.calm.cases + learnt + tuning.Lasting}); !m.isPast(s.notBefore) {
			return nil
		}
		s.notBefore.time = m.cases.Now + spell/2
	}
	f := m.examine(s)
	wanted := 1.0
	if f.strength >= 1 {
		if !f.mayBeHabit() {
			return f
		} else if wanted = tuning.Blatant; f.isVoid {
			f.strength = 0
		}
	}
	switch {
	case f.strength < near && f.series == s && s.creep != 0: // no screen allows for that
		s.notBefore.cases = m.cases.Begun + len(f.history)/32
		return nil
	case f.strength < faint:
		s.isSuspect, s.notBefore.cases = false, m.cases.Begun+min(m.cases.Begun-m.calm.cases, memory)/64
		s.acquit(s.scores(f.scores, f.history), f.Inflation)
		return nil
	case f.strength < near: // it is suspect again when it has half of what it lacks
		s.isSuspect = false
		s.lower((1 - f.strength) * f.Base / 4)
	}
	// Evidence grows about as the cases since the change.
	s.notBefore.cases = m.cases.Begun + int(float64(m.cases.Begun-f.cases())*max((wanted/f.strength-1)/3, wanted/16))
	return nil
}

func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}

// examine returns the likeliest change in a series, with its strength.
func (m *Monitor) examine(s *series) *finding {
	f := m.judged(s, m.calm, 0, &m.room)
	if f.locate(); f.gain < tuning.Suspect && s.creep == 0 {
		return f
	}
	// A slow kind of observation may be only now beginning to come.
	if late := longest(f.history[f.split:], tuning.FewestCases, ageOf); m.firstJudged(s, f.history, m.calm, late) > 0 {
		f = m.judged(s, m.calm, late, &m.room)
		f.locate()
	}
	if f.weigh(); (f.gain > f.Base/2 || s.creep != 0) && s.mayCreep() && f.fitCreep() {
		return f
	}
	if f.gain > f.Base && f.removePattern() {
		f.locate()
		f.weigh()
	}
	return f
}

// longest returns a time that one in so many observations exceeds.
func longest(history []observation, oneIn int, time func(*observation) float32) eventlog.Time {
	var times adjust.Durations
	for i := 0; i < len(history); i += 1 + len(history)/512 {
		times.Add(eventlog.Time(time(&history[i])))
	}
	return times.Longest(oneIn)
}

func ageOf(o *observation) float32 { return o.age }

// judged returns the observations of a series that are free of what came before a
// mark, once cases have had at least some time to give theirs.
func (m *Monitor) judged(s *series, since mark, atLeast eventlog.Time, r *room) *finding {
	r.history = s.history(r.history, s.family.Spells != features.NoSpells)
	history := r.history[m.firstJudged(s, r.history, since, max(longest(r.history, adjust.Rare, ageOf), atLeast)):]
	// The last cell is a whole one.
	f := &finding{series: s, m: m, room: r, history: history[len(history)%cellSize(len(history)):]}
	r.scores = s.scores(r.scores, f.history)
	f.tally(r.scores, cellSize(len(history)))
	return f
}

// firstJudged returns the first observation of the cases after a mark that was made once
// they had had some time. At the opening, cases that ran already show up for as long as
// one may pause.
func (m *Monitor) firstJudged(s *series, history []observation, since mark, wait eventlog.Time) int {
	if since.cases == 0 {
		if since.time = m.cases.Opened; wait == 0 {
			since.cases = m.cases.Opening()
		}
		if wait = max(wait, m.cases.Pauses.Longest(adjust.Rare)); s.family.AcrossCases {
			wait = max(wait, m.cases.Ages.Longest(adjust.Rare))
		}
	}
	first := firstAt(history, max(since.time+wait, s.since))
	return first + sort.Search(len(history)-first, func(i int) bool { return history[first+i].index >= since.cases })
}

func cellSize(observations int) int { return 1 + 2*observations/tuning.Cells }

// tally gives a finding its scores, in cells of some size.
func (f *finding) tally(scores []float64, size int) {
	g := segment.Grid{Span: segment.Span{End: len(scores)}, Size: size}
	cells := slices.Grow(f.room.cells[:0], g.Cells()+1)[:g.Cells()+1]
	last := 0.0
	if len(scores) > 0 {
		last = scores[0]
	}
	for i := range cells[1:] {
		some, sum, noise := scores[i*size:min((i+1)*size, len(scores))], 0.0, 0.0
		for _, x := range some {
			sum, noise, last = sum+x, noise+(x-last)*(x-last), x
		}
		cells[i+1] = segment.Tally{N: float64(len(some)), Sum: sum, Noise: noise / 2}
	}
	f.scores, f.room.cells, f.cells = scores, cells, segment.NewSeries(g, f.isBinary(), cells)
}

// locate finds the split with the greatest generalised likelihood ratio (GLR): among
// windows that grow by an eighth, and then around the best of them.
func (f *finding) locate() {
	n, size := f.cells.End, f.cells.Size
	f.split, f.gain = 0, 0
	try := func(split int) {
		if split >= tuning.FewestBefore && split < n {
			if gain := f.cells.Gain(segment.Span{Start: split, End: split}, f.cells.Span); gain > f.gain {
				f.split, f.gain = split, gain
			}
		}
	}
	for window := size; window < n; window += size * (1 + min(window, n-window)/size/8) {
		try(n - window)
	}
	best := f.split
	for d := size; f.gain > tuning.Suspect && d <= min(best, n-best)/8; d += size {
		try(best - d)
		try(best + d)
	}
}

// weigh sets the threshold and the strength. A short window is tried often in
// [LevelSpan] cases, and pays for it.
func (f *finding) weigh() {
	if f.strength = 0; f.gain == 0 {
		return
	}
	cases := f.m.cases
	window := max(f.history[len(f.history)-1].index-f.history[f.split].index, cases.Begun-cases.Position(f.changed()), 1)
	surcharge := 2 * math.Log(max(LevelSpan/float64(window), 1))
	if f.Threshold = segment.NewThreshold(f.asTest().Level); f.gain > (f.Base+surcharge)*(faint+near)/2 {
		f.allowForDependence()
	}
	f.Base += surcharge
	f.strength = f.Strength(f.gain)
}

// removePattern takes from a finding what the calendar explains, if that is anything.
func (f *finding) removePattern() bool {
	m := f.m
	// The hour at which a task is taken from a queue is itself what a discipline decides,
	// and the clock would explain all of any hours.
	if !m.cases.Timed || len(f.history) == 0 || f.isDiscipline() || f.family.OfClock {
		return false
	}
	if m.cases.Begun >= f.patternUntil {
		f.learnPattern()
	}
	if f.pattern.IsEmpty() {
		return false
	}
	f.cells = f.cells.Less(func(cell int) float64 {
		from, to, sum := f.cells.Position(cell), f.cells.Position(cell+1), 0.0
		for i := from; i < to; i++ {
			adds := f.pattern.At(m.week.Local(f.history[i].decided()))
			f.scores[i], sum = f.scores[i]-adds, sum+adds
		}
		return sum / float64(to-from)
	})
	return true
}

// learnPattern finds the cycles in all that is kept of a series, until that has grown by a third.
func (s *series) learnPattern() {
	m := s.family.m
	r := &m.spare
	r.history = s.history(r.history, true)
	r.scores = s.scores(r.scores, r.history)
	times := make([]eventlog.Time, len(r.history))
	for i := range times {
		times[i] = m.week.Local(r.history[i].decided())
	}
	s.pattern, s.patternUntil = adjust.LearnHabit(times, r.scores), m.cases.Begun+(m.cases.Begun-r.history[0].index)/3
	for _, name := range s.pattern.Cycles() {
		m.note(drift.CycleNote, "The log follows the %s, which is no change.", name)
	}
}

// isDiscipline reports whether a series tells how work is taken from a queue.
func (s *series) isDiscipline() bool { return s.family.AcrossCases && !s.isNumber() }
