package adjust

import (
	"math"
	"math/bits"

	"github.com/driftbench/driftbench/eventlog"
)

// A live process never says that a case is over, or that it has been watched for
// long enough. Both follow from how long things have taken so far.

// Durations is a histogram of the latest few thousand, in bins a quarter of an
// octave wide. The zero value is empty.
type Durations struct {
	counts   [4 * 64]uint16
	all, top int
}

// remembered is the count at which the older observations lose half their weight.
const remembered = 4096

// Add counts a duration. A negative one counts as 0.
func (d *Durations) Add(t eventlog.Time) {
	u := uint64(max(t, 4))
	shift := bits.Len64(u) - 3
	bin := 4*shift + int(u>>shift&3)
	d.counts[bin]++
	if d.top, d.all = max(d.top, bin), d.all+1; d.all == remembered {
		d.all, d.top = 0, 0
		for bin, count := range d.counts {
			if d.counts[bin] = count / 2; count > 1 {
				d.all, d.top = d.all+int(count/2), bin
			}
		}
	}
}

// Longest returns a duration that at most one in so many exceeds, or 0.
func (d *Durations) Longest(oneIn int) eventlog.Time {
	for bin, above := d.top, 0; bin > 0; bin-- {
		if above += int(d.counts[bin]); above > d.all/oneIn {
			return eventlog.Time(min(uint64(5+bin%4)<<(bin/4), math.MaxInt64/16))
		}
	}
	return 0
}

// Rare is the share, as one in so many, of the events that come later than is allowed for.
const Rare = 100

// Endings learns after which activities a case is over, and how long it may pause.
type Endings struct {
	// Pauses are those between two events of a case, and Ages the times from the
	// beginning of a case to its events.
	Pauses, Ages Durations
	after        []aftermath // by activity
}

// An aftermath counts an activity, and how often something followed it.
type aftermath struct {
	seen, followed int
	longest        eventlog.Time
}

// Step notes an event, and the one before it in its case or NoName.
func (e *Endings) Step(previous, activity int32, pause, age eventlog.Time) {
	if more := int(activity) + 1 - len(e.after); more > 0 {
		e.after = append(e.after, make([]aftermath, more)...)
	}
	own := &e.after[activity]
	if own.seen++; own.seen == remembered/4 {
		*own = aftermath{own.seen / 2, own.followed / 2, own.longest - own.longest/8}
	}
	if previous != eventlog.NoName {
		before := &e.after[previous]
		before.followed, before.longest = before.followed+1, max(before.longest, pause)
		e.Pauses.Add(pause)
		e.Ages.Add(age)
	}
}

// IsFinal reports whether hardly anything ever follows an activity that has been seen.
func (e *Endings) IsFinal(activity int32) bool {
	a := &e.after[activity]
	return a.followed*Rare <= a.seen && a.seen >= Rare/10
}

// IsOver reports whether a case that has been idle since an activity is at its end.
// It is at once if that is final. Else it has had twice the
// longest such pause, and more if a case would seldom end there.
func (e *Endings) IsOver(activity int32, idle eventlog.Time) bool {
	a := &e.after[activity]
	switch {
	case e.IsFinal(activity):
		return true
	case idle/2 <= a.longest && idle/16 <= e.Pauses.Longest(Rare):
		return false
	}
	return 10*a.followed < 9*a.seen && a.seen >= Rare/10 || idle/4 > e.Pauses.Longest(Rare)
}
