package zone

import (
	"math"
	"slices"
	"sync"
	"time"
)

// A Table holds every reset of a zone's clocks up to the year 9999. Package time
// works out those after the database's last anew for each question, which would
// take most of a simulation.
type Table struct {
	*time.Location
	// offsets[i] holds until ends[i]. Both are in milliseconds.
	ends, offsets []int64
}

var tables sync.Map // by *time.Location

// TableOf returns the one table of a zone, and nil for nil.
func TableOf(zone *time.Location) *Table {
	if zone == nil {
		return nil
	}
	table, ok := tables.Load(zone)
	if !ok {
		table, _ = tables.LoadOrStore(zone, newTable(zone))
	}
	return table.(*Table)
}

func newTable(zone *time.Location) *Table {
	table := &Table{Location: zone}
	for t := (time.Time{}).In(zone); ; {
		_, offset := t.Zone()
		table.offsets = append(table.offsets, int64(offset)*1000)
		_, end := t.ZoneBounds()
		if end.IsZero() || end.Year() > 9999 {
			table.ends = append(table.ends, math.MaxInt64)
			return table
		}
		if !end.After(t) { // ZoneBounds ends a leap year a day early
			end = t.Add(24 * time.Hour)
		}
		t, table.ends = end, append(table.ends, end.UnixMilli())
	}
}

// Offset returns how far the zone's clocks are ahead of UTC at t, and a later
// moment until which they stay so, all in milliseconds.
func (z *Table) Offset(t int64) (offset, until int64) {
	i, _ := slices.BinarySearch(z.ends, t+1)
	return z.offsets[i], z.ends[i]
}
