package monitor

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/cases"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A Monitor raises an alarm when some feature of a process changes.
type Monitor struct {
	header *eventlog.Log
	alpha  float64
	cases  *cases.Tracker
	week   adjust.Workweek

	families                 []*family
	learn, begin, event, end []func(*features.Case)
	// The families whose alarms wait for a spell skip the events of the cases that are
	// not in the sample with the mask skip. sampled are their hooks that need not even see those.
	sampled   []func(*features.Case)
	skip      uint64
	isSkipped bool
	lesson    []features.Case
	// current is the case that is being observed, and age how long that has run. It is 0
	// as cases begin and end, which the slow and the quick do in one order.
	current *cases.Case
	age     float32
	joints  joints

	// suspects wait for the next case to begin. The last cases of a log that takes no
	// more are its slow ones, and no change.
	suspects, due []*series
	tested        int
	// calm is where the latest change was, and earlier the one before. raised is
	// where its alarm was.
	calm, earlier, raised mark
	perspective           drift.Perspective // of the latest alarm
	notes                 []drift.Note

	// Memory for the finding under test, and for what that looks up.
	room, spare room
}

// A mark is a moment, and the cases before it.
type mark struct {
	time  eventlog.Time
	cases int
}

// New returns the monitor of a process with that header. alpha is the chance of a
// false alarm in each [LevelSpan] cases.
func New(header *eventlog.Log, alpha float64) *Monitor {
	m := &Monitor{header: header, alpha: alpha, cases: cases.NewTracker(header)}
	m.cases.Begin = func(c *cases.Case) {
		if m.observe(c, m.begin); c.Index%memory == 0 {
			m.setSkip()
		}
	}
	m.cases.Event = func(c *cases.Case) {
		if len(c.Events) > 1 {
			m.age = float32(m.cases.Age(&c.Case))
		}
		m.isSkipped = !isSampled(c.Index, m.skip)
		if m.observe(c, m.event); !m.isSkipped {
			m.observe(c, m.sampled)
		}
		m.age, m.isSkipped = 0, false
	}
	m.cases.End = m.finish
	return m
}

// LevelSpan is the number of cases that the false-alarm level refers to.
const LevelSpan = 5000

// start sets every family to work that the process has the times for.
func (m *Monitor) start(timed bool) {
	setting := features.Setting{Log: m.header, Local: m.week.Local, Live: true, Ignored: map[string]bool{}}
	for _, a := range slices.Concat(m.header.CaseAttributes, m.header.EventAttributes) {
		if setting.Ignored[a.Name] = a.Kind == eventlog.Date; a.Kind == eventlog.Date {
			m.note(drift.IgnoredNote, "The attribute %s is left out: it is a date.", a.Name)
		}
	}
	add := func(hooks *[]func(*features.Case), hook func(*features.Case)) {
		if hook != nil {
			*hooks = append(*hooks, hook)
		}
	}
	for _, kind := range features.Families {
		if kind.AcrossCases && !timed {
			continue
		}
		f := &family{Family: kind, m: m}
		var o features.Observer
		o, f.output = kind.Start(setting, f)
		m.families = append(m.families, f)
		add(&m.learn, o.Learn)
		add(&m.begin, o.Begin)
		if kind.Spells != features.NoSpells && !kind.AcrossCases {
			add(&m.sampled, o.Event)
		} else {
			add(&m.event, o.Event)
		}
		add(&m.end, o.End)
	}
	m.joints.start(m)
}

// Take implements [detectors.Monitor].
func (m *Monitor) Take(r *eventlog.Record) ([]drift.Detection, error) {
	if m.families == nil {
		m.start(r.Time != eventlog.NoTime)
	}
	if r.Time != eventlog.NoTime {
		m.week.Add(r.Time, r.Resource)
	}
	m.cases.Take(r)
	if len(m.suspects) == 0 || m.tested == m.cases.Begun || !m.cases.Timed && !r.Last {
		return nil, nil
	}
	m.tested = m.cases.Begun
	return m.testSuspects(), nil
}

func (m *Monitor) suspect(s *series) {
	if !s.isSuspect && !slices.Contains(m.suspects, s) {
		m.suspects = append(m.suspects, s)
	}
	s.isSuspect = true
}

// testSuspects tests those that are due, the likeliest first, until one is sure.
func (m *Monitor) testSuspects() []drift.Detection {
	m.due = m.due[:0]
	for _, s := range m.suspects {
		if m.isPast(s.notBefore) {
			m.due = append(m.due, s)
		}
	}
	slices.SortStableFunc(m.due, func(a, b *series) int { return cmp.Compare(b.peak(), a.peak()) })
	for _, s := range m.due {
		if f := m.test(s); f != nil {
			return m.raise(f)
		}
	}
	m.suspects = slices.DeleteFunc(m.suspects, func(s *series) bool { return !s.isSuspect })
	return nil
}

func (m *Monitor) isPast(k mark) bool { return m.cases.Now >= k.time && m.cases.Begun >= k.cases }

// setSkip samples a half, a quarter or an eighth of the cases, once the process has long
// been calm, if a spell has far more than it takes.
func (m *Monitor) setSkip() {
	if m.skip = 0; m.cases.Timed && m.cases.Begun-m.calm.cases >= memory {
		inSpell := m.cases.Begun - m.cases.Position(m.cases.Now-m.week.Spell())
		m.skip = 1<<min(bits.Len(uint(inSpell/tuning.Lasting)), 3) - 1
	}
}

func (m *Monitor) observe(c *cases.Case, hooks []func(*features.Case)) {
	m.current = c
	for _, hook := range hooks {
		hook(&c.Case)
	}
}

// finish observes a case that is over. The families learn from the first ones all
// at once, as a feature that they kept redefining would seem to change.
func (m *Monitor) finish(c *cases.Case) {
	if c.Index < tuning.Lesson {
		whole := c.Case
		whole.Values, whole.Events = slices.Clone(c.Values), slices.Clone(c.Events)
		for i, e := range whole.Events {
			whole.Events[i].Values = slices.Clone(e.Values)
		}
		m.lesson = append(m.lesson, whole)
	} else if m.lesson != nil {
		for _, learn := range m.learn {
			for i := range m.lesson {
				learn(&m.lesson[i])
			}
		}
		m.leaveOutVariants()
		m.lesson = nil
	}
	m.observe(c, m.end)
	m.joints.add(c)
}

// eachSeries yields all that there are.
func (m *Monitor) eachSeries(yield func(*series) bool) {
	for _, f := range append(slices.Clip(m.families), m.joints.families[:]...) {
		for _, s := range f.series {
			if !yield(s) {
				return
			}
		}
	}
}

// mostNotes is the limit on those of one process.
const mostNotes = 100

// note tells of something once.
func (m *Monitor) note(kind drift.NoteKind, format string, args ...any) {
	if n := (drift.Note{Kind: kind, Text: fmt.Sprintf(format, args...)}); len(m.notes) < mostNotes && !slices.Contains(m.notes, n) {
		m.notes = append(m.notes, n)
	}
}

// Knows implements [detectors.Monitor].
func (m *Monitor) Knows(key uint64) bool { return m.cases.Knows(key) }

// longOpening is the number of unjudged cases that is worth a note.
const longOpening = 1000

// Result implements [detectors.Monitor].
func (m *Monitor) Result() detectors.Result {
	for _, f := range m.families {
		if f.output.Dropped || f.dropped {
			m.note(drift.IgnoredNote, "The log has too many features of %s, so those that came last are not tested.", f.Name)
		}
	}
	if m.cases.Opening() > longOpening {
		m.note(drift.ShortNote, "Over %d of the first cases are not judged. Cases pause for so long that some of those may have been running already.", longOpening)
	}
	return detectors.Result{Notes: slices.Clone(m.notes)}
}
