package monitor

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/eventlog"
)

// The limits that keep memory flat.
const (
	// memory is how many observations of a feature are kept, in each of two histories.
	memory = 4096
	// longMemory is the time that the thinned one covers: more than three months.
	longMemory = 16 * adjust.Week
	// mostLabels of one feature are tested, and mostCodes are told apart.
	mostLabels, mostCodes = 256, 1 << 22
)

// An observation is one value of a feature.
type observation struct {
	// now is when it was made.
	now   eventlog.Time
	index int
	// value is less its track's origin.
	value float32
	// lead is how long before now it was decided, and age how long its case had run.
	lead, age float32
}

func (o *observation) decided() eventlog.Time { return o.now - eventlog.Time(o.lead) }

// A family is one at work, and its sink.
type family struct {
	*features.Family
	m       *Monitor
	output  *features.Output
	tracks  []*track // by Feature.ID
	series  []*series
	dropped bool
}

// A series is a score of a number, one label of a feature, or a joint.
type series struct {
	screen
	// The scores since the screen last took any.
	pending, pendingSquares float64

	family *family
	track  *track
	score  adjust.Score
	label  float32
	joint  *joint

	// notBefore is the time, and the number of cases, before which it is not tested again.
	notBefore mark
	isQueued  bool
	habit     *adjust.Habit
	// habitUntil is the number of cases at which the habit is learnt again.
	habitUntil int
}

// A track is what is kept of one feature.
type track struct {
	*features.Feature
	series []*series
	// recent holds the latest observations. Once that is full, thinned holds those
	// whose count has no bit of thinning, and so reaches further back.
	recent, thinned []observation
	count, thinning int
	// waiting counts those that the screens have not taken, until there is a block.
	waiting, block int
	origin         float64

	scale     *adjust.Scale
	rescaleAt int
	slots     []uint16 // by code: the place of a label's series, plus 1
	traits    []*trait
}

// Observe implements [features.Sink].
func (f *family) Observe(feature *features.Feature, c *features.Case, at eventlog.Time, value float64) {
	for feature.ID >= len(f.tracks) {
		f.tracks = append(f.tracks, nil)
	}
	t, m := f.tracks[feature.ID], f.m
	if t == nil {
		t = f.newTrack(feature, value)
	}
	if feature.Kind == features.Mark {
		m.joints.note(t, 0, true)
		return
	}
	o := observation{now: m.cases.Now, index: c.Index, value: float32(value - t.origin)}
	if math.Abs(float64(o.value)) > math.MaxFloat32 {
		return
	}
	if m.cases.Timed && at != eventlog.NoTime {
		o.lead = float32(o.now - at)
	}
	if !m.ending && len(c.Events) > 1 { // cases begin and end in their own order, the slow with the quick
		o.age = float32(m.cases.Age(c))
	}
	t.keep(o)
	switch feature.Kind {
	case features.Number:
		if !f.addNumber(t, o.value) {
			return
		}
	case features.Label:
		f.addLabel(t, int(value))
	default:
		t.series[0].pending += value
	}
	if t.waiting++; t.waiting >= t.block {
		f.screen(t)
	}
}

func (f *family) newTrack(feature *features.Feature, first float64) *track {
	t := &track{Feature: feature, rescaleAt: 8}
	switch f.tracks[feature.ID] = t; feature.Kind {
	case features.Number:
		t.origin = first
		for score := adjust.Rank; score <= adjust.Tail; score++ {
			f.add(&series{track: t, score: score})
		}
	case features.Flag:
		f.add(&series{track: t, label: 1})
	}
	return t
}

func (f *family) add(s *series) {
	if s.family, f.series = f, append(f.series, s); s.track != nil {
		s.track.series = append(s.track.series, s)
	}
}

func (t *track) keep(o observation) {
	if len(t.recent) == memory {
		if o.now-t.recent[memory/2].now > longMemory {
			t.thinned, t.thinning = nil, 0
		} else if t.thinned == nil {
			t.thinned = append(make([]observation, 0, memory), t.recent...)
		}
		t.recent = t.recent[:copy(t.recent, t.recent[memory/3:])]
	}
	t.recent = append(t.recent, o)
	if t.count++; t.thinned == nil || int(uint64(t.count)*golden>>32)*(t.thinning+1)>>32 != 0 {
		return
	}
	if len(t.thinned) == memory && o.now-t.thinned[memory/4].now > longMemory {
		t.thinned = t.thinned[:copy(t.thinned, t.thinned[memory/4:])]
	} else if len(t.thinned) == memory {
		for i := range memory / 2 {
			t.thinned[i] = t.thinned[2*i+int(uint64(i)*golden>>63)]
		}
		t.thinned, t.thinning = t.thinned[:memory/2], 2*t.thinning+1
	}
	t.thinned = append(t.thinned, o)
}

// addNumber scores a value, unless too few are known to rank it.
func (f *family) addNumber(t *track, x float32) bool {
	if t.count == t.rescaleAt {
		t.rescale(f.m.calm)
	}
	if t.scale == nil {
		return false
	}
	rank, spread, modes, tail := t.scale.Of(x)
	for i, score := range [...]float64{rank, spread, modes, tail} {
		s := t.series[i]
		s.pending, s.pendingSquares = s.pending+score, s.pendingSquares+score*score
	}
	if t.Trait && f.Queues != features.IsQueue && !t.Summary {
		f.m.joints.noteNumber(t, x)
	}
	return true
}

// rescale learns the ranks from the values since the latest change, and gives the
// screens their means on the new scale.
func (t *track) rescale(calm mark) {
	since := t.recent[min(firstAt(t.recent, calm.time), len(t.recent)-8):]
	values := make([]float32, min(len(since), memory/8))
	for i := range values {
		values[i] = since[i*len(since)/len(values)].value
	}
	t.scale, t.rescaleAt = adjust.NewScale(values), t.count+2*len(since)
	if len(since) >= memory/2 {
		t.rescaleAt = t.count + 16*memory
	}
	for _, s := range t.series {
		s.n, s.sum, s.squares, s.pending, s.pendingSquares = float64(len(since)), 0, 0, 0, 0
	}
	for i := range since {
		rank, spread, modes, tail := t.scale.Of(since[i].value)
		for i, score := range [...]float64{rank, spread, modes, tail} {
			t.series[i].sum, t.series[i].squares = t.series[i].sum+score, t.series[i].squares+score*score
		}
	}
	t.waiting = 0
}

func (f *family) addLabel(t *track, code int) {
	if code >= len(t.slots) || t.slots[code] == 0 {
		if len(t.series) == mostLabels || code >= mostCodes {
			f.dropped = true
			return
		}
		s := &series{track: t, label: float32(code)}
		if len(t.series) > 0 {
			s.n = t.series[0].n // it has been absent from them all
		}
		f.add(s)
		t.slots = append(t.slots, make([]uint16, max(code+1-len(t.slots), 0))...)
		t.slots[code] = uint16(len(t.series))
	}
	place := int(t.slots[code]) - 1
	if t.series[place].pending++; t.Trait {
		f.m.joints.note(t, place, true)
	}
}

// screen passes a block of observations to the screens. A block is longer where
// there are many labels, so that each observation costs the same.
func (f *family) screen(t *track) {
	for _, s := range t.series {
		if t.scale == nil {
			s.pendingSquares = s.pending
		}
		if s.add(float64(t.waiting), s.pending, s.pendingSquares) {
			f.m.suspect(s)
		}
		s.pending, s.pendingSquares = 0, 0
	}
	t.waiting, t.block = 0, min(1+t.count/64, 4)*max(len(t.series)/3, 1)
	if f.Spells != features.NoSpells { // its alarms are slow anyway
		t.block *= min(1+t.count/256, 8)
	}
}

func (m *Monitor) suspect(s *series) {
	if !s.isQueued && s.isDue() {
		s.isQueued, m.suspects = true, append(m.suspects, s)
	}
}

func (s *series) isDue() bool {
	cases := s.family.m.cases
	return cases.Now >= s.notBefore.time && cases.Begun >= s.notBefore.cases
}

// history returns the observations of a series, the oldest first. The long one may
// be thinned. That of a joint is valid until the next is asked for.
func (s *series) history(long bool) []observation {
	switch {
	case s.joint != nil:
		return s.family.m.joints.history(s.joint)
	case long && s.track.thinned != nil:
		return s.track.thinned
	}
	return s.track.recent
}

// scores appends the score of each observation, from 0 to 1.
func (s *series) scores(to []float64, history []observation) []float64 {
	for i := range history {
		x, score := history[i].value, 0.0
		if s.isNumber() {
			rank, spread, modes, tail := s.track.scale.Of(x)
			score = [...]float64{rank, spread, modes, tail}[s.score-adjust.Rank]
		} else if x == s.label {
			score = 1
		}
		to = append(to, score)
	}
	return to
}

func (s *series) isNumber() bool { return s.track != nil && s.track.Kind == features.Number }

func (s *series) isBinary() bool { return !s.isNumber() || s.score >= adjust.Modes }
