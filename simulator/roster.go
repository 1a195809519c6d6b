package simulator

import (
	"fmt"
	"math"

	"github.com/driftbench/driftbench/models"
)

const (
	msPerHour = 3600 * 1000
	msPerDay  = 24 * msPerHour
	// firstMonday is 1970-01-05, from which turns and spans count.
	firstMonday = 4 * msPerDay
)

var leaveKey = keyOf("\x00leave")

// A roster says who of a crew is there.
type roster struct {
	// around are those who are employed, and neither on leave nor off by the
	// rota. onDuty are those of them whose shift is open, and count says how many.
	around, onDuty bitset
	count          int
	// isOpen is the state of the calendar, which shifts leave open.
	isOpen      bool
	groupIsOpen []bool
	// until is when any of this may change, and absencesUntil when around may.
	until, absencesUntil int64
}

// expire has the roster made anew when it is next needed.
func (r *roster) expire() { r.until, r.absencesUntil = math.MinInt64, math.MinInt64 }

// A person is a resource of a crew, by its number in the pool.
type person struct {
	crew   *crew
	number int
}

// first returns the number of the longest-serving resource. The others follow.
func (c *crew) first() int { return c.Replaced + c.pool.departed }

// seat returns a person's place in the crew, which a newcomer takes over.
func (p person) seat() int { return p.number % p.crew.Size }

// at returns the person who now has a seat.
func (c *crew) at(seat int) person {
	return person{c, c.first() + (seat+c.Size-c.first()%c.Size)%c.Size}
}

// group returns the shift that a person has in the first turn of the rota.
func (p person) group() int { return p.seat() % len(p.crew.Shifts) }

// spanAt cuts a calendar's local time into spans of a length, moved on by phase,
// and returns the number and the end of the one that holds t.
func spanAt(t, length, phase int64, in models.Calendar) (number, end int64) {
	wall, _ := in.Wall(t)
	since := wall - firstMonday - phase
	into := (since%length + length) % length
	end = t - into + length
	// The clocks may change meanwhile.
	wallThen, _ := in.Wall(end)
	if moved := end - (wallThen - end) + (wall - t); moved > t {
		end = moved
	}
	return (since - into) / length, end
}

// shiftAt returns the shift that a group has at a time, and when its turn ends.
func (c *crew) shiftAt(group int, t int64) (shift *models.Shift, end int64) {
	if c.Rota == 0 {
		return &c.Shifts[group], never
	}
	turn, end := spanAt(t, milliseconds(c.Rota), 0, c.clock)
	n := int64(len(c.Shifts))
	return &c.Shifts[(turn%n+n+int64(group))%n], end
}

// after returns when the person, if there is one, has worked for a length since t.
func (p person) after(t, length int64) int64 {
	switch {
	case p.crew == nil || !p.crew.hasHours:
		return t + length
	case len(p.crew.Shifts) == 0:
		return p.crew.Calendar.Add(t, length)
	}
	for length > 0 && t < endOfTime {
		shift, end := p.crew.shiftAt(p.group(), t)
		if !shift.Off {
			if done := shift.Calendar.Add(t, length); done <= end {
				return done
			}
			length -= shift.Calendar.OpenBetween(t, end)
		}
		t = end
	}
	return t
}

// attend brings a crew's roster up to date, and arranges to wake when it changes.
func (e *engine) attend(c *crew) {
	until, isStale := int64(never), e.now >= c.absencesUntil
	if len(c.Shifts) == 0 {
		c.isOpen, until = c.Calendar.OpenAt(e.now)
	}
	for group, was := range c.groupIsOpen {
		shift, _ := c.shiftAt(group, e.now) // the end of a turn is in absencesUntil
		open, changes := shift.Calendar.OpenAt(e.now)
		c.groupIsOpen[group], until, isStale = open, min(until, changes), isStale || open != was
	}
	if isStale {
		e.muster(c)
	}
	switch c.until = min(until, c.absencesUntil); {
	case c.until == never || e.plan.staff.wakes[c.until]:
	case c.until < endOfTime:
		e.plan.staff.wakes[c.until] = true
		e.wakeAt(c.until)
	default:
		e.fail(fmt.Errorf("work waits for pool %q past the year 9999; give each of its people some working hours", c.Name))
	}
}

// muster works out who of a crew is there now.
func (e *engine) muster(c *crew) {
	end := c.first() + c.Size
	e.plan.staff.hire(c.pool, end)
	c.around, c.onDuty = grow(c.around[:0], words(end)), grow(c.onDuty[:0], words(end))
	c.count, c.absencesUntil = 0, never
	for number := c.first(); number < end; number++ {
		p := person{c, number}
		isAway, until := e.absence(p)
		if c.absencesUntil = min(c.absencesUntil, until); isAway {
			continue
		}
		if c.around.add(number); len(c.Shifts) == 0 || c.groupIsOpen[p.group()] {
			c.onDuty.add(number)
			c.count++
		}
	}
}

// absence reports whether a person is on leave or off by the rota, and when that
// may change. It depends on the time alone, so it is stationary from the start,
// and versions agree: more leave only adds absences.
func (e *engine) absence(p person) (isAway bool, until int64) {
	c, until := p.crew, int64(never)
	if c.Rota > 0 {
		var shift *models.Shift
		shift, until = c.shiftAt(p.group(), e.now)
		isAway = shift.Off
	}
	if c.Leave.Share > 0 {
		k, length := e.keyIn(c.pool, leaveKey).with(key(p.number)), milliseconds(c.Leave.Length)
		span, end := spanAt(e.now, length, int64(k.uniform()*float64(length/msPerDay))*msPerDay, c.clock)
		isAway, until = isAway || k.with(key(span)).uniform() < c.Leave.Share, min(until, end)
	}
	return isAway, until
}

func (e *engine) isAround(p person) bool {
	if e.now >= p.crew.until {
		e.attend(p.crew)
	}
	return p.number < p.crew.first()+p.crew.Size && p.crew.around.has(p.number)
}

// capacity returns how many items the crew could be doing, on average.
func (c *crew) capacity() float64 {
	working := float64(c.Size) * c.Calendar.OpenShare()
	if n := len(c.Shifts); n > 0 {
		working = 0
		for i, shift := range c.Shifts {
			people := float64(c.Size) / float64(n)
			if c.Rota == 0 {
				people = float64((c.Size + n - 1 - i) / n)
			}
			if !shift.Off {
				working += people * shift.Calendar.OpenShare()
			}
		}
	}
	return working * (1 - c.Leave.Share) * float64(max(c.AtOnce, 1))
}
