package monitor

import (
	"math"
	"slices"
	"sort"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/eventlog"
)

// mostLabels of one feature are tested, and mostCodes are told apart. Further labels
// share the next place.
const mostLabels, mostCodes = 255, 1 << 22

// A family is one at work, and its sink.
type family struct {
	*features.Family
	m       *Monitor
	output  *features.Output
	tracks  []*track // by Feature.ID
	series  []*series
	dropped bool
}

// A track is what is kept of one feature. What each observation needs comes first.
type track struct {
	store
	// The screens have taken the first screened observations, and take more at due.
	screened, due int
	origin        float64
	kind          features.Kind
	isTrait       bool
	// hits counts a flag's since then.
	hits int32

	*features.Feature
	// series has one for each score of a number, for each label, or for a flag.
	series []*series
	traits []*trait
	// slots holds a label's place among the series, plus 1, by its code, and counts its
	// observations since the last screening, by its place.
	slots  []uint8
	counts []uint16
	// scale grades a number, and is learnt again at some count.
	scale     *adjust.Scale
	rescaleAt int
	// leftOutUntil is the count up to which it is taken for bookkeeping.
	leftOutUntil int
}

// Observe implements [features.Sink].
func (f *family) Observe(feature *features.Feature, c *features.Case, at eventlog.Time, value float64) {
	m := f.m
	if feature.ID == len(f.tracks) {
		f.newTrack(feature, value)
	} else if m.isSkipped && f.Spells != features.NoSpells {
		return
	}
	t := f.tracks[feature.ID]
	o := observation{now: m.cases.Now, index: c.Index, value: float32(value - t.origin), age: m.age}
	switch t.kind {
	case features.Mark:
		m.joints.note(t, 0, true)
		return
	case features.Flag:
		o.grade, t.hits = adjust.Grade(1-int(value)), t.hits+int32(value)
	case features.Label:
		o.grade = f.placeOf(t, int(value))
		if t.counts[o.grade]++; t.isTrait {
			m.joints.note(t, int(o.grade), true)
		}
	case features.Number:
		if math.Abs(float64(o.value)) > math.MaxFloat32 {
			return
		} else if t.isTrait {
			m.joints.noteNumber(t, o.value)
		}
	}
	if m.cases.Timed && at != eventlog.NoTime {
		o.lead = float32(o.now - at)
	}
	if t.add(&o); t.count >= t.due {
		f.screen(t)
	}
}

// fewestRanked is how many values it takes to grade any.
const fewestRanked = 8

func (f *family) newTrack(feature *features.Feature, first float64) {
	t := &track{Feature: feature, kind: feature.Kind, isTrait: feature.Trait}
	switch f.tracks = append(f.tracks, t); feature.Kind {
	case features.Number:
		t.origin, t.due, t.isTrait = first, fewestRanked, t.Trait && !t.Summary && f.Queues != features.IsQueue
		for score := adjust.Rank; score <= adjust.Tail; score++ {
			f.add(&series{track: t, score: score})
		}
	case features.Label:
		t.counts = make([]uint16, mostLabels+1)
	case features.Flag:
		f.add(&series{track: t})
	}
}

func (f *family) add(s *series) {
	if s.family, f.series = f, append(f.series, s); s.track != nil {
		s.track.series = append(s.track.series, s)
	}
}

// placeOf returns that of a label's series, which it makes if need be.
func (f *family) placeOf(t *track, code int) adjust.Grade {
	if code < len(t.slots) && t.slots[code] != 0 {
		return t.slots[code] - 1
	} else if len(t.series) == mostLabels || code >= mostCodes {
		f.dropped = true
		return mostLabels
	}
	s := &series{track: t, place: adjust.Grade(len(t.series)), code: int32(code)}
	if s.place > 0 {
		s.n = t.series[0].n // it has been absent from them all
	}
	f.add(s)
	t.slots = append(t.slots, make([]uint8, max(code+1-len(t.slots), 0))...)
	t.slots[code] = s.place + 1
	return s.place
}

// screen passes the latest block of observations to the screens.
func (f *family) screen(t *track) {
	n := float64(t.count - t.screened)
	switch {
	case t.kind == features.Flag:
		t.series[0].screenBlock(n, float64(t.hits), float64(t.hits))
		t.hits = 0
	case t.kind == features.Label:
		for place, s := range t.series {
			s.screenBlock(n, float64(t.counts[place]), float64(t.counts[place]))
		}
		clear(t.counts[:len(t.series)])
	case t.count >= t.rescaleAt:
		t.rescale(f.m.calm.time)
	default:
		sums, squares := t.gradeFrom(t.screened)
		for _, s := range t.series {
			s.screenBlock(n, sums[s.score], squares[s.score])
		}
	}
	t.screened, t.due = t.count, t.count+f.block(t)
}

// block returns how many observations are screened together. It grows with their
// number, so that the screens cost a long run little and a short one no time, and
// with that of the labels, so that each observation costs the same.
func (f *family) block(t *track) int {
	size := min(2+t.count/256, pageSize) * max(len(t.series)/4, 1)
	if f.Spells != features.NoSpells { // its alarms are slow anyway
		size *= 4
	}
	return min(size, 1+t.count/8)
}

// gradeFrom grades the values from some count on, and sums their scores and the squares.
func (t *track) gradeFrom(first int) (sums, squares [adjust.Scores]float64) {
	var r, s, m, rr, ss, mm, tails float64
	for some := range t.from(first) {
		t.grade(some)
		for i := range some {
			rank, spread, modes, tail := t.scale.Of(some[i].grade)
			r, s, m, tails = r+rank, s+spread, m+modes, tails+tail
			rr, ss, mm = rr+rank*rank, ss+spread*spread, mm+modes*modes
		}
	}
	return [...]float64{adjust.Rank: r, s, m, tails}, [...]float64{adjust.Rank: rr, ss, mm, tails}
}

// grade sets that of at most a page of values.
func (t *track) grade(some []observation) {
	var values [pageSize]float32
	var grades [pageSize]adjust.Grade
	for i := range some {
		values[i] = some[i].value
	}
	t.scale.Grade(grades[:], values[:len(some)])
	for i := range some {
		some[i].grade = grades[i]
	}
}

// rescale learns the ranks from the values since a moment, and gives the screens
// their means on the new scale.
func (t *track) rescale(since eventlog.Time) {
	oldest := t.oldest()
	first := oldest + sort.Search(t.count-fewestRanked-oldest, func(i int) bool { return t.at(oldest+i).now >= since })
	n := t.count - first
	values := make([]float32, min(n, memory/8))
	for i := range values {
		values[i] = t.at(first + i*n/len(values)).value
	}
	if t.scale, t.rescaleAt = adjust.NewScale(values), t.count+2*n; n >= memory/2 {
		t.rescaleAt = t.count + 16*memory
	}
	for some := range slices.Chunk(t.older, pageSize) {
		t.grade(some)
	}
	if first > oldest {
		t.gradeFrom(oldest)
	}
	sums, squares := t.gradeFrom(first)
	for _, s := range t.series {
		s.n, s.sum, s.squares = float64(n), sums[s.score], squares[s.score]
	}
}
