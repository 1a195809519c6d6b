package eventlog

import (
	"iter"
	"slices"
)

// A Record is one event, as a live process tells of it when it completes.
type Record struct {
	// Case tells its case from all others, and says nothing else.
	Case uint64
	// Time is when it became known. It never falls from one record to the next, and
	// is NoTime in all of them if the cases come whole, one after the other.
	Time Time
	// Last is set if the case is known to be over, which only such a case is.
	Last bool
	// Activity is NoName for a case that has no events.
	Activity, Resource int32
	Start, Complete    Time
	// CaseValues holds the case attributes in a case's first record, and Values the
	// event attributes.
	CaseValues, Values []float64
}

// Header returns a log with the names and attributes of l, and no cases.
func (l *Log) Header() *Log { return l.Slice(0, 0) }

// Beginnings returns when each case began, or nil unless some case has a time and
// the cases are in order of it. One that has none begins with the one before.
func (l *Log) Beginnings() []Time {
	if l.Events() == 0 {
		return nil
	}
	began, latest := make([]Time, l.Len()), NoTime
	for c := range began {
		if t := l.Began(c); known(t) && t < latest {
			return nil
		} else if known(t) {
			latest = t
		}
		began[c] = latest
	}
	first := slices.IndexFunc(began, known)
	if first < 0 {
		return nil
	}
	for c := range first {
		began[c] = began[first]
	}
	return began
}

// Records yields the events of all cases in order of completion, and of their
// cases where that is the same. A log that has no [Log.Beginnings] yields one case
// after the other. The record is valid until the next.
func (l *Log) Records() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		began := l.Beginnings()
		var r Record
		tell := func(p place) bool {
			l.fill(&r, p)
			r.Last = began == nil && p.event+1 >= l.Ends[p.c]
			return yield(&r)
		}
		var running places
		tellUntil := func(t Time) bool {
			for len(running) > 0 && running[0].time <= t {
				p := running[0]
				if !tell(p) {
					return false
				}
				if p.event++; p.event < l.Ends[p.c] {
					p.time = max(p.time, l.Complete[p.event])
				} else if p, running = running[len(running)-1], running[:len(running)-1]; len(running) == 0 {
					break
				}
				running.replaceFirst(p)
			}
			return true
		}
		for c := range l.Len() {
			from, to := l.Span(c)
			p := place{NoTime, c, from}
			if began != nil {
				if p.time = began[c]; from < to {
					p.time = max(p.time, l.Complete[from])
				}
				if !tellUntil(began[c]) {
					return
				}
				running.push(p)
				continue
			}
			for ; p.event < max(to, from+1); p.event++ {
				if !tell(p) {
					return
				}
			}
		}
		tellUntil(1<<63 - 1)
	}
}

func (l *Log) fill(r *Record, p place) {
	r.Case, r.Time, r.CaseValues, r.Values = uint64(p.c), p.time, r.CaseValues[:0], r.Values[:0]
	from, to := l.Span(p.c)
	for i := 0; p.event == from && i < len(l.CaseAttributes); i++ {
		r.CaseValues = append(r.CaseValues, l.CaseAttributes[i].Values[p.c])
	}
	if from == to {
		r.Activity, r.Resource, r.Start, r.Complete = NoName, NoName, NoTime, NoTime
		return
	}
	r.Activity, r.Resource, r.Start, r.Complete = l.Activity[p.event], l.Resource[p.event], l.Start[p.event], l.Complete[p.event]
	for i := range l.EventAttributes {
		r.Values = append(r.Values, l.EventAttributes[i].Values[p.event])
	}
}

// A place is the next event of a running case.
type place struct {
	time     Time
	c, event int
}

func (p place) before(q place) bool { return p.time < q.time || p.time == q.time && p.c < q.c }

// places is a binary heap, with the earliest first.
type places []place

func (h *places) push(p place) {
	*h = append(*h, p)
	all, i := *h, len(*h)-1
	for ; i > 0 && p.before(all[(i-1)/2]); i = (i - 1) / 2 {
		all[i] = all[(i-1)/2]
	}
	all[i] = p
}

func (h places) replaceFirst(p place) {
	i := 0
	for child := 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(p) {
			break
		}
		h[i] = h[child]
	}
	h[i] = p
}
