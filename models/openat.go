package models

import "math"

// OpenAt reports whether the calendar is open at t, and a later moment before
// which that does not change.
func (c Calendar) OpenAt(t int64) (open bool, until int64) {
	if c.AlwaysOpen() {
		return true, math.MaxInt64
	}
	if next := c.Next(t); next > t {
		return false, next
	}
	wall, until := c.Wall(t)
	offset := intoWeek(wall)
	for _, s := range c.hours.open {
		if offset < s.to {
			return true, min(until, t+s.to-offset)
		}
	}
	return true, until
}
