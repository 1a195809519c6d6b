package records

import (
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// mostNames is the limit on the activities, the resources, and the labels of each
// attribute that a feed tells apart. It keeps memory flat.
const mostNames = 1 << 16

// A Feed reads the rows of a table that has no end, one at a time. What a [Table]
// settles from all of its rows, it settles from the first.
type Feed struct {
	// Header names the codes and values of its records.
	Header eventlog.Log
	// Doubt tells of a value that was left out, or of what the first rows left open.
	Doubt func(reason string, cause error)

	t                 *Table
	ofCases, ofEvents []liveColumn
	ownStates         bool
	latest            eventlog.Time
	starts
}

// A liveColumn is an attribute of a feed.
type liveColumn struct {
	index  int
	source *Attribute
	// parse is nil for text, and until there has been a value.
	parse   func(string) (float64, bool)
	isTyped bool
	labels  recent
}

// A Row is a record that has yet to be put in order and paired.
type Row struct {
	eventlog.Record
	state    state
	instance uint64
}

// IsStart reports whether the row awaits a completion.
func (r *Row) IsStart() bool { return r.state == started }

// Feed returns the feed of which the table has had the first rows. It uses up the
// table, and is given those rows again.
func (t *Table) Feed() (*Feed, error) {
	if t.roles.end == nil {
		return nil, errors.New("there are no times, which a live process needs; name their column with --end-column")
	}
	if err := t.settleDayOrder(); err != nil {
		return nil, err
	}
	for _, c := range []*clock{t.start.clock, t.end.clock} {
		if c.order == "" {
			c.order = max(t.end.order, t.start.order)
		}
	}
	f := &Feed{t: t, ownStates: t.holdsOwnStates(), latest: eventlog.NoTime}
	for i, a := range t.attributes {
		if a == nil {
			continue
		}
		column, named := liveColumn{index: i, source: a}, eventlog.Attribute{Name: a.name}
		if i := slices.IndexFunc(a.first(), func(text string) bool { return !IsMissing(text) }); i >= 0 {
			f.settleKind(&column, &named, a.first()[i])
		}
		if slices.Contains(t.eventColumns, i) {
			f.ofEvents, f.Header.EventAttributes = append(f.ofEvents, column), append(f.Header.EventAttributes, named)
		} else {
			f.ofCases, f.Header.CaseAttributes = append(f.ofCases, column), append(f.Header.CaseAttributes, named)
		}
	}
	if f.ownStates && !t.schema.NoAttributes {
		f.ofEvents = append(f.ofEvents, liveColumn{index: t.roles.lifecycle, isTyped: true})
		f.Header.EventAttributes = append(f.Header.EventAttributes, eventlog.Attribute{Name: LifecycleKey})
	}
	return f, nil
}

// Parse reads a row that has a cell for every column, in the memory that r has.
// A row with no time of its own has that of the row before.
func (f *Feed) Parse(cells []string, r *Row) (err error) {
	t := f.t
	id, text := cells[t.roles.id], t.roles.record(cells)
	switch {
	case id == "":
		return errors.New("the row has no case id")
	case text.Activity == "":
		return errors.New("the row has no activity name")
	case f.Header.Activities.Len() >= mostNames && !has(&f.Header.Activities, text.Activity):
		return fmt.Errorf("there are more than the limit of %d activities", mostNames)
	}
	if r.Start, err = f.time(t.start.clock, text.Start); err != nil {
		return err
	}
	if r.Complete, err = f.time(t.end.clock, text.End); err != nil {
		return err
	}
	if r.Complete != eventlog.NoTime {
		f.latest = r.Complete
	}
	if r.Time = f.latest; r.Time == eventlog.NoTime {
		return errors.New("the row has no time, and neither has any before it")
	}
	r.Case, r.Activity = maphash.String(idSeed, id), t.activities.intern(&f.Header.Activities, text.Activity)
	r.Resource, r.state, r.instance = f.code(&f.Header.Resources, &t.resources, text.Resource, "resource"), unstated, 0
	if text.Lifecycle != "" && !f.ownStates {
		r.state, r.instance = stateOf(text.Lifecycle), maphash.String(idSeed, text.Instance)
	}
	r.CaseValues = f.values(r.CaseValues[:0], f.ofCases, f.Header.CaseAttributes, cells)
	r.Values = f.values(r.Values[:0], f.ofEvents, f.Header.EventAttributes, cells)
	return nil
}

func has(names *eventlog.Names, name string) bool {
	_, known := names.Code(name)
	return known
}

// code returns that of a name, or NoName if it is empty or past the limit.
func (f *Feed) code(names *eventlog.Names, cache *recent, name, of string) int32 {
	if name == "" {
		return eventlog.NoName
	} else if names.Len() >= mostNames && !has(names, name) {
		f.Doubt("a name past the limit", fmt.Errorf("%s has more than %d values, and new ones are left out", of, mostNames))
		return eventlog.NoName
	}
	return cache.intern(names, name)
}

// time reads a cell. In the hour that comes twice it takes the one nearer to the latest row.
func (f *Feed) time(c *clock, text string) (eventlog.Time, error) {
	const hour = 3600 * second
	if text == "" {
		return eventlog.NoTime, nil
	}
	s, err := c.read(text, 0)
	zone := f.t.schema.Zone
	if c.undecided = c.undecided[:0]; err != nil || s.time == eventlog.NoTime || !s.local || zone == nil {
		return s.time, err
	}
	t := s.in(zone)
	if other := t + hour; f.latest != eventlog.NoTime && max(t-f.latest, f.latest-t) > hour/2 {
		if t > f.latest {
			other = t - hour
		}
		if _, offset := time.UnixMicro(int64(other)).In(zone).Zone(); other+eventlog.Time(offset)*second == s.time {
			return other, nil
		}
	}
	return t, nil
}

func (f *Feed) values(to []float64, columns []liveColumn, header []eventlog.Attribute, cells []string) []float64 {
	for i := range columns {
		c, a := &columns[i], &header[i]
		text, value := cells[c.index], math.NaN()
		if !c.isTyped && !IsMissing(text) {
			f.settleKind(c, a, text)
		}
		switch {
		case text == "" || !c.isTyped || a.Kind == eventlog.Date:
		case c.parse == nil:
			if code := f.code(&a.Labels, &c.labels, text, a.Name); code != eventlog.NoName {
				value = float64(code)
			}
		default:
			if x, ok := c.parse(text); ok {
				value = x
			} else if !IsMissing(text) {
				f.Doubt("a value of another kind", fmt.Errorf("%s is %.40q, unlike its first values, and is left out", a.Name, text))
			}
		}
		to = append(to, value)
	}
	return to
}

// settleKind takes the widest kind of number, or else the first other kind, that fits
// the values in the first rows and one more.
func (f *Feed) settleKind(c *liveColumn, a *eventlog.Attribute, text string) {
	c.source.Add(f.t.count+1, text)
	c.isTyped = true
	for _, p := range c.source.parsers(f.t.schema.Zone, marksOf(slices.Concat(f.t.ofCases.all, f.t.ofEvents.all))) {
		if c.parse != nil && (a.Kind != eventlog.Integer || p.kind != eventlog.Number) {
			return
		}
		if values, _ := c.source.parse(p.parse, 0, func(int32) (int32, bool) { return -1, false }); values != nil {
			a.Kind, c.parse = p.kind, p.parse
		}
	}
}
