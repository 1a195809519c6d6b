package monitor

import (
	"cmp"
	"slices"
	"sort"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// No later part of the log is there to show that a state has passed. So a finding
// that a habit could account for is held until it has outlasted that.

// raised is a threshold halfway to blatant.
const raised = (1 + tuning.Blatant) / 2

// isChange reports whether a finding is more than a habit. One that never will be
// loses its strength, and one that may has its next test set.
func (m *Monitor) isChange(f *finding) bool {
	if f.family.Spells != features.NoSpells && !m.lasts(f, m.spell(f.family)) {
		return false
	}
	// Several absences may run together, and a year shows too few to say how often.
	if f.family.Spells == features.Absences && m.week.KeepsHours() && f.strength < raised {
		return false
	}
	position := m.cases.Position(f.changed())
	isYoung := position < tuning.Young
	var queues []*segment.Series
	size := 1
	if f.family.Queues == features.Swayed {
		queues, size = m.movedQueues(f, isYoung || f.isPart || f.Inflation > 1)
	}
	// A race between parallel branches turns for a while on any slight queue, and for
	// long on a long one, so it takes half as much evidence again.
	if f.family.Perspective == drift.ControlFlow && !isYoung && m.races(f.words().Subject.Activities) {
		if len(queues) > 0 {
			f.strength /= raised
		}
		if f.strength < 1 || f.strength < tuning.Blatant && !m.holds(f, 0, tuning.Lasting) {
			f.notBefore = mark{}
			f.strength = max(f.strength/tuning.Blatant, 0.5)
			return false
		}
	}
	// The slowest swings of a long queue take many cases to show.
	swings := (len(queues) > 0 || f.family.Queues == features.IsQueue) && f.Wanders()
	if f.isPart && len(queues) > 0 || swings && position < 2*tuning.Young && f.strength < tuning.Blatant {
		f.strength /= 2 * tuning.Blatant
		return false
	}
	if strength := f.strength; !m.isBlatant(f, isYoung, len(queues) > 0) && !m.outlasts(f, isYoung, len(queues) > 0) {
		// It is tested again when it may have become blatant.
		f.strength, f.notBefore = max(strength/tuning.Blatant, 0.5), mark{}
		return false
	}
	// What takes hours may be waiting for its time of day.
	if lag := horizon(f.history, adjust.Rare); m.isFirst(3*adjust.Day, f) && lag > adjust.Day/4 && !m.holds(f, min(lag, adjust.Day), 0) {
		return false
	}
	// Like cases come in clusters, and one of very many labels may have its only one.
	if f.family.Perspective == drift.Data && len(f.track.series) > mostLabels/4 && !m.lasts(f, m.week.Spell()) {
		return false
	}
	if len(f.attributes()) > 0 && (position < 2*tuning.Lasting || !m.holds(f, 0, tuning.Lasting/2)) {
		return false
	}
	spared := 1.0
	if len(queues) > 0 {
		spared = adjust.NewLoad(queues, len(queues)).Spares(tallyIn(f.scores, size, f.isBinary()), f.at(), f.all(), []segment.Span{f.at()}, false)
	}
	// A batch is made at one time, but of cases and decisions from many.
	var gain float64
	if f.position, gain = m.place(f); f.Strength(min(spared*f.gain, gain)) < tuning.Blur {
		f.strength = 0.5
		return false
	}
	if m.isBookkeeping(f.series) {
		f.strength = 0
	}
	return f.strength > 0
}

// changed returns when the change was first observed.
func (f *finding) changed() eventlog.Time { return f.history[f.split].now }

// isFirst reports whether a change lies within some time of the opening.
func (m *Monitor) isFirst(span eventlog.Time, f *finding) bool {
	return m.cases.Timed && f.changed()-m.cases.Opened < span
}

// isBlatant reports whether a finding is too strong to wait. Strength shows nothing
// against a state that was briefer than one case, or of a queue's discipline, which
// follows the mix of its work. At first it does only in routing that no queue decides.
func (m *Monitor) isBlatant(f *finding, isYoung, queuesMove bool) bool {
	before := f.changed() - f.history[0].now
	switch {
	case f.strength < tuning.Blatant || before <= horizon(f.history, adjust.Rare) || f.family.AcrossCases && !f.isNumber():
		return false
	case f.score > adjust.Rank && before < adjust.Week && m.hasNewWeekends(): // a weekend lengthens a few times
		return false
	case !isYoung || f.family.Perspective != drift.ControlFlow:
		return !isYoung
	}
	share := f.cells.Over(segment.Span{End: f.split}).Mean()
	return !queuesMove || min(share, 1-share) < tuning.RarestTrait && !m.races(f.words().Subject.Activities)
}

// outlasts reports whether a finding has held for longer than a swing of the queues,
// and than any part of a day or week that has yet to repeat.
func (m *Monitor) outlasts(f *finding, isYoung, queuesMove bool) bool {
	switch {
	case queuesMove && isYoung, f.isNumber() && m.cases.Timed && f.history[f.split].index < tuning.Lasting/2:
		return false
	case queuesMove || f.family.AcrossCases || m.hasNewWeekends():
		return m.lasts(f, m.week.Spell())
	case isYoung && (f.family.Perspective != drift.ControlFlow || m.isFirst(3*adjust.Day, f)):
		return m.holds(f, 0, min(2*m.cases.Position(f.changed())/3, 2*tuning.Lasting))
	}
	if m.isFirst(3*adjust.Week, f) && !m.isFirst(adjust.Day, f) {
		return m.holds(f, 5*adjust.Day/2, 0)
	}
	return !f.isNumber() || m.holds(f, 0, tuning.Lasting/4) // a few cases may be one cluster
}

// hasNewWeekends reports whether the process keeps hours, and its week is still to be learnt.
func (m *Monitor) hasNewWeekends() bool {
	return m.cases.Now-m.cases.Opened < 3*adjust.Week && m.week.KeepsHours()
}

// spell returns for how long a family may be unlike itself with no change.
func (m *Monitor) spell(f *family) eventlog.Time {
	switch {
	case !m.cases.Timed || f.Spells == features.NoSpells:
		return 0
	case f.OfClock:
		return adjust.Week
	case f.Spells == features.Absences:
		return m.week.Absence()
	}
	return m.week.Spell()
}

// lasts reports whether the states on both sides of a change are longer than a spell
// and some cases.
func (m *Monitor) lasts(f *finding, spell eventlog.Time) bool {
	changed := f.history[f.split].now
	if changed-f.history[0].now < spell || m.cases.Position(changed)-f.history[0].index < 3*tuning.Lasting {
		f.strength = 0
		return false
	}
	return m.holds(f, spell, tuning.Lasting)
}

// holds reports whether the state after a change has held for a spell and some cases.
func (m *Monitor) holds(f *finding, spell eventlog.Time, cases int) bool {
	changed := f.history[f.split].now
	position := m.cases.Position(changed)
	if m.cases.Now-changed < spell || m.cases.Begun-position < cases {
		f.notBefore = mark{min(changed+spell, m.cases.Now+spell/2), position + cases}
		return false
	}
	// Each half of the new state must show half of the change.
	mean := func(from, to int) float64 { return f.cells.Over(segment.Span{Start: from, End: to}).Mean() }
	n, old := len(f.history), mean(0, f.split)
	middle, shift := (f.split+n)/2, mean(f.split, n)-old
	if (mean(f.split, middle)-old)/shift > 0.5 && (mean(middle, n)-old)/shift > 0.5 {
		return true
	}
	f.notBefore = mark{m.cases.Now + spell/4, m.cases.Begun + (m.cases.Begun-position)/4}
	return false
}

// movedQueues returns the ranks of those delays that have a memory and differ across
// a finding, in cells of some size of its observations. It looks at those of its own
// activities, or of all.
func (m *Monitor) movedQueues(f *finding, ofAll bool) (queues []*segment.Series, size int) {
	n := len(f.history)
	size = max(min(n/256, (n-f.split)/8), 2)
	g := segment.Grid{Span: f.all(), Size: size}
	// What a whole case does goes with its own delays, and an event with those of its time.
	key := func(o *observation) int64 { return int64(o.now) }
	if f.joint != nil {
		key = func(o *observation) int64 { return int64(o.index) }
	}
	activities := f.words().Subject.Activities
	races := m.races(activities) // any queue on either branch may decide that
	for s := range m.eachSeries {
		if s.family.Queues != features.IsQueue || s.score != adjust.Rank || s.track.scale == nil || s.track.Summary {
			continue
		}
		isOwn := activities == nil || slices.Contains(activities, s.track.Subject.Activities[0])
		if !isOwn && !ofAll && !races {
			continue
		}
		cells := make([]segment.Tally, g.Cells()+1)
		var sides [2][]float64
		for i, rank := range s.scores(nil, s.track.recent) {
			at := key(&s.track.recent[i])
			if next := sort.Search(n, func(i int) bool { return key(&f.history[i]) >= at }); next > 0 && next < n {
				side := &sides[min(next/f.split, 1)]
				cells[next/size+1], *side = cells[next/size+1].Plus(segment.Tally{N: 1, Sum: rank}), append(*side, rank)
			}
		}
		if adjust.QueueMoves(sides[0], sides[1], !isOwn && (!races || m.cases.Begun < tuning.Young)) {
			queues = append(queues, segment.NewSeries(g, false, cells))
		}
	}
	return queues, size
}

// races reports whether one of some activities has been seen on both sides of another,
// or that is still to be learnt.
func (m *Monitor) races(activities []string) bool {
	if m.joints.count <= tuning.Lesson {
		return true
	}
	for s := range m.eachSeries {
		if s.track != nil && s.track.Kind == features.Flag && s.family.Perspective == drift.ControlFlow &&
			slices.ContainsFunc(s.track.Subject.Activities, func(a string) bool { return slices.Contains(activities, a) }) {
			return true
		}
	}
	return false
}

// attributes returns the tracks of those that a series is made of.
func (s *series) attributes() []*track {
	tracks := []*track{s.track}
	if s.joint != nil {
		tracks = nil
		for _, t := range s.joint.factors {
			tracks = append(tracks, t.track)
		}
	}
	return slices.DeleteFunc(tracks, func(t *track) bool { return t.Family.Perspective != drift.Data })
}

// isBookkeeping reports whether a series is of an attribute that only counts the cases.
func (m *Monitor) isBookkeeping(s *series) bool {
	return slices.ContainsFunc(s.attributes(), func(t *track) bool {
		says := func(history []observation) string {
			values := make([]float64, len(history))
			for i := range history {
				values[i] = float64(history[i].value) + t.origin
			}
			return adjust.BookkeepingSoFar(values, t.Kind == features.Label)
		}
		reason := cmp.Or(says(t.recent), says(byCase(t.recent)))
		if reason != "" {
			m.note(drift.IgnoredNote, "The attribute %s is left out: so far it %s.", t.Name, reason)
		}
		return reason != ""
	})
}

func byCase(history []observation) []observation {
	sorted := slices.Clone(history)
	slices.SortStableFunc(sorted, func(a, b observation) int { return cmp.Compare(a.index, b.index) })
	return sorted
}
