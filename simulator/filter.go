package simulator

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A filter is an [eventlog.Filter] for one case at a time. It runs before the
// cases are ordered, because dropping a first event moves its case.
type filter struct{ with, without, keep, drop []int32 }

func newFilter(f eventlog.Filter, activities *eventlog.Names) (compiled filter, err error) {
	codes := func(names []string) (codes []int32) {
		for _, name := range names {
			code, ok := activities.Code(name)
			if !ok {
				err = suggest.Unknown("activity", name, activities.All())
			}
			codes = append(codes, code)
		}
		return codes
	}
	compiled = filter{codes(f.CasesWith), codes(f.CasesWithout), codes(f.Keep), codes(f.Drop)}
	return compiled, err
}

// apply returns the events that stay, which are none for a case that does not.
func (f *filter) apply(events []record) []record {
	has := func(a int32) bool { return slices.ContainsFunc(events, func(e record) bool { return e.activity == a }) }
	if slices.ContainsFunc(f.with, func(a int32) bool { return !has(a) }) || slices.ContainsFunc(f.without, has) {
		return events[:0]
	}
	if len(f.keep)+len(f.drop) == 0 {
		return events
	}
	return slices.DeleteFunc(events, func(e record) bool {
		return len(f.keep) > 0 && !slices.Contains(f.keep, e.activity) || slices.Contains(f.drop, e.activity)
	})
}
