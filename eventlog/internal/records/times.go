package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// A timeColumn holds the start or the end of each record.
type timeColumn struct {
	*clock
	paged[eventlog.Time]
	nanos paged[int16]
	local paged[bool] // the user's zone has yet to be applied
}

func newTimeColumn(schema eventlog.Schema, flag string) timeColumn {
	return timeColumn{clock: newClock(schema, flag), paged: paged[eventlog.Time]{absent: eventlog.NoTime}}
}

// addTime gives a row a time. With no zone from the user, the times of a file
// must all have an offset, or all have none.
func (b *Builder) addTime(c *timeColumn, row int32, text string) error {
	if text == "" {
		return nil
	}
	s, err := c.read(text, row)
	if err != nil || s.time == eventlog.NoTime {
		return err
	}
	c.set(row, s.time)
	if s.nanos != 0 {
		c.nanos.set(row, s.nanos)
	}
	switch {
	case b.schema.Zone != nil:
		c.local.set(row, s.local)
	case b.firstTime == "":
		b.firstTime, b.firstIsLocal = strings.Clone(text), s.local
	case s.local != b.firstIsLocal:
		return fmt.Errorf("only one of the times %.60q and %.60q has an offset; name the zone of those that have none, as in --zone Europe/Berlin or --zone UTC", b.firstTime, text)
	}
	return nil
}

// noteTimes tells how the times were read.
func (b *Builder) noteTimes() {
	if b.start.serials || b.end.serials {
		b.Notef("times are a spreadsheet's serial dates")
	}
	if b.start.nanos.pages != nil || b.end.nanos.pages != nil {
		b.Notef("fractions of a microsecond order a case's events, and are then left out")
	}
}

// A localizer applies the user's zone to local times.
type localizer struct {
	zone *time.Location
	// From one local time to another, the offset is known and the clocks are not changed.
	from, to, offset  eventlog.Time
	repeated, skipped int // local times that a change of the clocks leaves in doubt
}

// instants returns the earlier and the later time that a row's time may mean.
func (l *localizer) instants(c *timeColumn, row int32) (early, late eventlog.Time) {
	t := c.get(row)
	switch {
	case !c.local.get(row):
		return t, t
	case l.from <= t && t < l.to:
		return t - l.offset, t - l.offset
	}
	offsetAt := func(t eventlog.Time) eventlog.Time {
		_, seconds := time.UnixMicro(int64(t)).In(l.zone).Zone()
		return eventlog.Time(seconds) * second
	}
	before, after := offsetAt(t-2*day), offsetAt(t+2*day)
	if before == after {
		l.from, l.to, l.offset = t-day, t+day, before
		return t - before, t - before
	}
	early, late = t-before, t-after
	switch fitsBefore, fitsAfter := offsetAt(early) == before, offsetAt(late) == after; {
	case fitsBefore && fitsAfter:
		l.repeated++
		return early, late
	case fitsAfter:
		return late, late
	case !fitsBefore:
		l.skipped++
	}
	return early, early
}

// localize applies the zone to the rows of one case, which are in file order. A
// time in the hour that comes twice gets the first, unless only the second keeps
// the rows in order.
func (l *localizer) localize(starts, ends *timeColumn, rows []int32) {
	const hour = 3600 * second
	if len(rows) > 1 && ends.get(rows[len(rows)-1]) != eventlog.NoTime && ends.get(rows[0]) > ends.get(rows[len(rows)-1])+hour {
		rows = slices.Clone(rows)
		slices.Reverse(rows) // the newest comes first
	}
	lastStart, lastEnd := eventlog.NoTime, eventlog.NoTime
	follows := func(t, last eventlog.Time) bool { return t == eventlog.NoTime || t >= last }
	for _, row := range rows {
		start, lateStart := l.instants(starts, row)
		end, lateEnd := l.instants(ends, row)
		if end < start {
			end = lateEnd
		}
		inOrder := follows(start, lastStart) && follows(end, lastEnd)
		if !inOrder && follows(lateStart, lastStart) && follows(lateEnd, lastEnd) {
			if end = lateEnd; follows(end, lateStart) {
				start = lateStart
			}
		}
		starts.set(row, start)
		ends.set(row, end)
		lastStart, lastEnd = max(lastStart, start), max(lastEnd, end)
	}
}

func (l *localizer) tell(b *Builder) {
	if l.repeated > 0 {
		b.Doubtf("%d times fall in an hour that comes twice in %s, when the clocks go back; the order of each case's rows decided which", l.repeated, l.zone)
	}
	if l.skipped > 0 {
		b.Doubtf("%d times fall in an hour that the clocks skip in %s; check --zone", l.skipped, l.zone)
	}
}

// sortByTime sorts rows stably by their ends. Those with no time keep their places.
func (c *timeColumn) sortByTime(rows []int32) {
	sorted, latest := c.nanos.pages == nil, eventlog.NoTime
	for _, row := range rows {
		if t := c.get(row); t != eventlog.NoTime {
			sorted, latest = sorted && t >= latest, t
		}
	}
	if sorted {
		return
	}
	untimed := func(row int32) bool { return c.get(row) == eventlog.NoTime }
	timed := slices.DeleteFunc(slices.Clone(rows), untimed)
	slices.SortFunc(timed, func(x, y int32) int {
		if order := cmp.Compare(c.get(x), c.get(y)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(c.nanos.get(x), c.nanos.get(y)), int(x-y))
	})
	for i, row := range rows {
		if !untimed(row) {
			rows[i], timed = timed[0], timed[1:]
		}
	}
}
