package eventlog

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// Select returns a log of the given cases in the given order, with the events
// that keep accepts. A nil keep accepts all.
func (l *Log) Select(cases []int, keep func(event int) bool) *Log {
	size := 0
	for _, c := range cases {
		size += len(l.Trace(c))
	}
	events := make([]int, 0, size)
	ends := make([]int, len(cases))
	for i, c := range cases {
		from, to := l.Span(c)
		for e := from; e < to; e++ {
			if keep == nil || keep(e) {
				events = append(events, e)
			}
		}
		ends[i] = len(events)
	}
	return &Log{
		Order: l.Order, Activities: l.Activities, Resources: l.Resources,
		IDs: gather(l.IDs, cases), Ends: ends,
		CaseAttributes:  gatherAttributes(l.CaseAttributes, cases),
		Activity:        gather(l.Activity, events),
		Resource:        gather(l.Resource, events),
		Start:           gather(l.Start, events),
		Complete:        gather(l.Complete, events),
		EventAttributes: gatherAttributes(l.EventAttributes, events),
	}
}

// Slice returns a copy of cases [from, to).
func (l *Log) Slice(from, to int) *Log { return l.Select(count(from, to), nil) }

// InTimeOrder returns the log with its cases stably sorted by [Log.Began].
// A case with no time stays behind the case before it, so a log with no times
// keeps its order. The result shares its columns with l if nothing moves.
func (l *Log) InTimeOrder() *Log {
	began := make([]Time, l.Len())
	for c := range began {
		if began[c] = l.Began(c); began[c] == NoTime && c > 0 {
			began[c] = began[c-1]
		}
	}
	sorted := *l
	if !slices.IsSorted(began) {
		cases := count(0, l.Len())
		slices.SortFunc(cases, func(a, b int) int { return cmp.Or(cmp.Compare(began[a], began[b]), a-b) })
		sorted = *l.Select(cases, nil)
	}
	sorted.Order = drift.TimeOrder
	return &sorted
}

func count(from, to int) []int {
	numbers := make([]int, to-from)
	for i := range numbers {
		numbers[i] = from + i
	}
	return numbers
}

func gather[T any](column []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = column[row]
	}
	return picked
}

func gatherAttributes(attributes []Attribute, rows []int) []Attribute {
	picked := slices.Clone(attributes)
	for i := range picked {
		picked[i].Values = gather(picked[i].Values, rows)
	}
	return picked
}
