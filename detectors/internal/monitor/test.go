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
	// history and scores are of the observations that are judged. The change comes
	// before number split of them.
	history []observation
	scores  []float64
	split   int
	// isPart is set if they are only the latest.
	isPart bool
	// position is set once it is sure, and isRunning if it is a change to running cases.
	position  int
	isRunning bool

	cells          *segment.Series
	gain, strength float64
	segment.Threshold
	// known is the dependence that the series had before the latest change.
	known segment.Threshold
}

func (f *finding) at() segment.Span  { return segment.Span{Start: f.split, End: f.split} }
func (f *finding) all() segment.Span { return segment.Span{End: len(f.history)} }

// firstAt returns the index of the first observation that was made at or after a time.
func firstAt(history []observation, t eventlog.Time) int {
	return sort.Search(len(history), func(i int) bool { return history[i].now >= t })
}

// test returns a series' change if it is sure, and else says when to look again.
func (m *Monitor) test(s *series) *finding {
	s.isQueued = false
	if spell := m.spell(s.family); s.family.Spells != features.NoSpells {
		s.notBefore = mark{max(m.calm.time, m.cases.Opened) + 2*spell, m.calm.cases + 4*tuning.Lasting}
		if !s.isDue() {
			return nil
		}
		s.notBefore.time = m.cases.Now + spell/4
	}
	f := m.judged(s, m.calm, 0)
	if f.locate(); f.gain > 0 {
		// A slow kind of observation may be only now beginning to come.
		if late := m.judged(s, m.calm, horizon(f.history[f.split:], tuning.FewestCases)); len(late.history) < len(f.history) {
			f = late
			f.locate()
		}
	}
	if f.gain == 0 {
		s.notBefore.cases = m.cases.Begun + 1 + (m.cases.Begun-m.calm.cases)/16
		s.screen = screen{excess: s.excess}
		for _, x := range f.scores {
			s.add(1, x, x*x)
		}
		return nil
	}
	m.recall(f)
	if f.weigh(); f.strength >= 1 || f.gain > f.Base && f.Inflation > 1 {
		if m.removeHabit(f) {
			f.locate()
			f.weigh()
		}
	}
	if f.strength < 1 && f.Inflation > 1 {
		f = m.nearby(f)
	}
	since := m.cases.Position(f.history[f.split].now)
	if f.strength >= 1 && m.isChange(f) {
		f.history = slices.Clone(f.history)
		return f
	}
	if f.strength < 0.4 {
		s.acquit()
	} else { // evidence grows about as the cases since the change
		s.notBefore.cases = max(s.notBefore.cases, m.cases.Begun+int(float64(m.cases.Begun-since)*max(1/f.strength-1, 0)/3))
	}
	return nil
}

// nearby returns a change in the latest half, quarter or less of a finding that has
// failed, or else that finding. A creep or a missed change further back passes for
// dependence. Real dependence looks slight from near, so this is only for what no
// queue makes: a service time, or routing with no exception on one side.
func (m *Monitor) nearby(whole *finding) *finding {
	isService := whole.isNumber() && whole.score == adjust.Rank && whole.family.Queues == features.NoQueue && whole.family.Perspective == drift.Time && whole.family.Spells == features.NoSpells
	if !isService && (whole.family.Perspective != drift.ControlFlow || whole.isNumber()) {
		return whole
	}
	for n := min(len(whole.history)*2/3, 4*tuning.Lasting); n > tuning.Lasting; n = n * 2 / 3 {
		from := len(whole.history) - n
		f := &finding{series: whole.series, history: whole.history[from:], scores: whole.scores[from:], isPart: true}
		f.cells = tally(f.scores, f.isBinary())
		f.locate()
		f.weigh()
		before, after := f.cells.Over(segment.Span{End: f.split}).Mean(), f.cells.Over(segment.Span{Start: f.split, End: n}).Mean()
		if f.strength >= 1 && min(f.split, n-f.split) > tuning.Lasting/3 && (isService || min(before, 1-before, after, 1-after) == 0) {
			return f
		}
	}
	return whole
}

// horizon returns the age of a case that one in so many observations exceeds.
func horizon(history []observation, oneIn int) eventlog.Time {
	var ages adjust.Durations
	for i := 0; i < len(history); i += 1 + len(history)/512 {
		ages.Add(eventlog.Time(history[i].age))
	}
	return ages.Longest(oneIn)
}

// judged returns the observations of a series that are free of what came before a
// mark: those of later cases, made once the slowest of them could be. At the opening,
// cases that ran already show up for as long as one may pause.
func (m *Monitor) judged(s *series, since mark, atLeast eventlog.Time) *finding {
	history := s.history(s.family.OfClock || s.family.Spells != features.NoSpells && m.week.KeepsHours())
	wait := max(horizon(history, adjust.Rare), atLeast)
	if since.cases == 0 {
		if since.time = m.cases.Opened; wait == 0 {
			since.cases = m.cases.Opening()
		}
		if wait = max(wait, m.cases.Pauses.Longest(adjust.Rare)); s.family.AcrossCases {
			wait = max(wait, m.cases.Ages.Longest(adjust.Rare))
		}
	}
	history = history[firstAt(history, since.time+wait):]
	history = history[sort.Search(len(history), func(i int) bool { return history[i].index >= since.cases }):]
	// The last cell is a whole one.
	f := &finding{series: s, history: history[len(history)%cellSize(len(history)):]}
	f.scores = s.scores(make([]float64, 0, len(history)), f.history)
	f.cells = tally(f.scores, s.isBinary())
	return f
}

func cellSize(observations int) int { return 1 + observations/tuning.Cells*2 }

func tally(scores []float64, binary bool) *segment.Series {
	return tallyIn(scores, cellSize(len(scores)), binary)
}

func tallyIn(scores []float64, size int, binary bool) *segment.Series {
	g := segment.Grid{Span: segment.Span{End: len(scores)}, Size: size}
	cells := make([]segment.Tally, g.Cells()+1)
	for i := range g.Cells() {
		cell := &cells[i+1]
		for n, to := g.Position(i), g.Position(i+1); n < to; n++ {
			step := scores[n] - scores[max(n-1, 0)]
			cell.N, cell.Sum, cell.Noise = cell.N+1, cell.Sum+scores[n], cell.Noise+step*step/2
		}
	}
	return segment.NewSeries(g, binary, cells)
}

// locate finds the split with the greatest generalised likelihood ratio: among
// windows that grow by an eighth, and then around the best of them.
func (f *finding) locate() {
	n, size := len(f.history), f.cells.Size
	f.split, f.gain = 0, 0
	try := func(split int) {
		if split >= tuning.FewestBefore && split < n {
			if gain := f.cells.Gain(segment.Span{Start: split, End: split}, f.all()); gain > f.gain {
				f.split, f.gain = split, gain
			}
		}
	}
	for window := size; window < n; window += size * (1 + min(window, n-window)/size/8) {
		try(n - window)
	}
	best := f.split
	for d := size; f.gain > 0 && d <= min(best, n-best)/8; d += size {
		try(best - d)
		try(best + d)
	}
}

// level returns a series' part of the false-alarm level, which the families share evenly.
func (s *series) level() float64 {
	m := s.family.m
	return m.alpha / float64(len(m.families)+len(m.joints.families)) / float64(len(s.family.series))
}

func (s *series) asTest() segment.Test {
	return segment.Test{Level: s.level(), Dependent: s.family.Queues == features.IsQueue || s.family.Spells != features.NoSpells}
}

// weigh sets the threshold and the strength. A short window is tried often in
// [LevelSpan] cases, and pays for it.
func (f *finding) weigh() {
	if f.strength = 0; f.gain == 0 {
		return
	}
	m := f.family.m
	window := max(f.history[len(f.history)-1].index-f.history[f.split].index, m.cases.Begun-m.cases.Position(f.history[f.split].now), 1)
	surcharge := 2 * math.Log(max(LevelSpan/float64(window), 1))
	f.Threshold = segment.NewThreshold(f.level())
	if f.gain > (f.Base+surcharge)/2 {
		f.Threshold = f.asTest().Threshold(f.cells, f.at())
		if f.split < tuning.Young && f.known.Inflation > f.Inflation {
			f.Inflation, f.Freedom = f.known.Inflation, f.known.Freedom
		}
	}
	f.Base += surcharge
	f.strength = f.Strength(f.gain)
}

// recall sets the dependence that was known, where too little has been seen since.
func (m *Monitor) recall(f *finding) {
	if m.calm.cases == 0 || f.split >= tuning.Young || f.gain < segment.NewThreshold(f.level()).Base {
		return
	}
	before := m.judged(f.series, m.earlier, 0)
	end := sort.Search(len(before.history), func(i int) bool { return before.history[i].index >= m.position })
	f.known = f.asTest().Threshold(tally(before.scores[:end-end/8], f.isBinary())) // the position may be late
}

// removeHabit takes from a finding what the calendar explains, if that is anything.
func (m *Monitor) removeHabit(f *finding) bool {
	// The hour at which a task is taken from a queue is itself what a discipline decides.
	if !m.cases.Timed || len(f.history) == 0 || f.family.AcrossCases && !f.isNumber() {
		return false
	}
	if m.cases.Begun >= f.habitUntil {
		history := f.series.history(true) // for a joint, the same again
		times := make([]eventlog.Time, len(history))
		for i := range history {
			times[i] = m.week.Local(history[i].decided())
		}
		f.habit = adjust.LearnHabit(times, f.series.scores(nil, history))
		f.habitUntil = m.cases.Begun + (m.cases.Begun-history[0].index)/3
		for _, name := range f.habit.Cycles() {
			if !f.family.OfClock { // that always does
				m.note(drift.CycleNote, "The log follows the %s, which is no change.", name)
			}
		}
	}
	if f.habit.IsEmpty() {
		return false
	}
	f.cells = f.cells.Less(func(cell int) float64 {
		from, to, sum := f.cells.Position(cell), f.cells.Position(cell+1), 0.0
		for i := from; i < to; i++ {
			adds := f.habit.At(m.week.Local(f.history[i].decided()))
			f.scores[i], sum = f.scores[i]-adds, sum+adds
		}
		return sum / float64(to-from)
	})
	return true
}
