package eventlog

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// Select returns a log of the given cases in the given order, with the events
// that keep accepts. A nil keep accepts all.
func (l *Log) Select(cases []int, keep func(event int) bool) *Log {
	selected := l.share()
	selected.narrow(cases, keep)
	return selected
}

// share returns a log with the same columns, which it can replace without changing l.
func (l *Log) share() *Log {
	shared := *l
	shared.CaseAttributes, shared.EventAttributes = slices.Clone(l.CaseAttributes), slices.Clone(l.EventAttributes)
	return &shared
}

// narrow replaces one column at a time, so that the old ones can be freed early.
func (l *Log) narrow(cases []int, keep func(event int) bool) {
	var ofCases, events rows
	ends := make([]int, len(cases))
	for i, c := range cases {
		ofCases.add(c, c+1)
		from, to := l.Span(c)
		if keep == nil {
			events.add(from, to)
		}
		for e := from; keep != nil && e < to; e++ {
			if keep(e) {
				events.add(e, e+1)
			}
		}
		ends[i] = events.count
	}
	l.IDs, l.Ends = gather(l.IDs, ofCases), ends
	l.Activity = gather(l.Activity, events)
	l.Resource = gather(l.Resource, events)
	l.Start = gather(l.Start, events)
	l.Complete = gather(l.Complete, events)
	gatherAttributes(l.CaseAttributes, ofCases)
	gatherAttributes(l.EventAttributes, events)
}

// Slice returns a copy of cases [from, to).
func (l *Log) Slice(from, to int) *Log { return l.Select(count(from, to), nil) }

// SortByTime sorts the cases stably by [Log.Began]. A case with no time stays behind
// the case before it, so a log with no times keeps its order.
func (l *Log) SortByTime() {
	if l.Order = drift.TimeOrder; l.Events() == 0 {
		return
	}
	began := make([]Time, l.Len())
	for c := range began {
		if began[c] = l.Began(c); began[c] == NoTime && c > 0 {
			began[c] = began[c-1]
		}
	}
	if !slices.IsSorted(began) {
		cases := count(0, l.Len())
		slices.SortFunc(cases, func(a, b int) int { return cmp.Or(cmp.Compare(began[a], began[b]), a-b) })
		l.narrow(cases, nil)
	}
}

func count(from, to int) []int {
	numbers := make([]int, to-from)
	for i := range numbers {
		numbers[i] = from + i
	}
	return numbers
}

// rows lists some rows of a column, as ranges.
type rows struct {
	ranges [][2]int
	count  int
}

func (r *rows) add(from, to int) {
	if last := len(r.ranges) - 1; last >= 0 && r.ranges[last][1] == from {
		r.ranges[last][1] = to
	} else {
		r.ranges = append(r.ranges, [2]int{from, to})
	}
	r.count += to - from
}

func gather[T any](column []T, r rows) []T {
	picked := make([]T, 0, r.count)
	for _, span := range r.ranges {
		picked = append(picked, column[span[0]:span[1]]...)
	}
	return picked
}

func gatherAttributes(attributes []Attribute, r rows) {
	for i := range attributes {
		attributes[i].Values = gather(attributes[i].Values, r)
	}
}
