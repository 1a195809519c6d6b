package eventlog

import (
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A Filter picks cases, and then activities within them. The zero Filter keeps
// everything. Cases keep their order, even those that lose all their events.
type Filter struct {
	// CasesWith keeps the cases that have all of these activities.
	CasesWith []string `yaml:"cases_with,omitempty" json:"cases_with,omitempty" doc:"Keep the cases that have all of these activities."`
	// CasesWithout keeps the cases that have none of these.
	CasesWithout []string `yaml:"cases_without,omitempty" json:"cases_without,omitempty" doc:"Keep the cases that have none of these activities."`
	// Keep, unless it is empty, keeps only these activities.
	Keep []string `yaml:"keep,omitempty" json:"keep,omitempty" doc:"Keep only the events of these activities."`
	// Drop removes these activities.
	Drop []string `yaml:"drop,omitempty" json:"drop,omitempty" doc:"Leave out the events of these activities."`
}

// A CaseFilter is a [Filter] for one case at a time, with codes for its activities.
type CaseFilter struct{ with, without, keep, drop []int32 }

// Compile looks up the filter's activities, and fails on one that is not there.
func (f Filter) Compile(activities *Names) (CaseFilter, error) {
	var codes [4][]int32
	for i, names := range [...][]string{f.CasesWith, f.CasesWithout, f.Keep, f.Drop} {
		for _, name := range names {
			code, ok := activities.Code(name)
			if !ok {
				return CaseFilter{}, suggest.Unknown("activity", name, activities.All())
			}
			codes[i] = append(codes[i], code)
		}
	}
	return CaseFilter{codes[0], codes[1], codes[2], codes[3]}, nil
}

// KeepsCase reports whether a case stays, given which activities it has.
func (f *CaseFilter) KeepsCase(has func(activity int32) bool) bool {
	lacks := func(a int32) bool { return !has(a) }
	return !slices.ContainsFunc(f.with, lacks) && !slices.ContainsFunc(f.without, has)
}

// KeepsActivity reports whether the events of an activity stay.
func (f *CaseFilter) KeepsActivity(a int32) bool {
	return (len(f.keep) == 0 || slices.Contains(f.keep, a)) && !slices.Contains(f.drop, a)
}

// KeepsAllActivities reports whether the cases that stay keep all their events.
func (f *CaseFilter) KeepsAllActivities() bool { return len(f.keep)+len(f.drop) == 0 }

// Apply returns the filtered log, and how its positions relate to those of l.
// It fails on an activity that l does not name.
func (f Filter) Apply(l *Log) (*Log, Numbering, error) {
	filter, err := f.Compile(&l.Activities)
	if err != nil {
		return nil, Numbering{}, err
	}
	if len(filter.with)+len(filter.without) == 0 && filter.KeepsAllActivities() {
		return l, Numbering{cases: l.Len()}, nil
	}
	kept := slices.DeleteFunc(count(0, l.Len()), func(c int) bool {
		return !filter.KeepsCase(func(a int32) bool { return slices.Contains(l.Trace(c), a) })
	})
	numbering := Numbering{kept, l.Len()}
	if len(kept) == l.Len() && filter.KeepsAllActivities() {
		return l, numbering, nil
	}
	wanted := make([]bool, l.Activities.Len())
	for a := range int32(len(wanted)) {
		wanted[a] = filter.KeepsActivity(a)
	}
	return l.Select(kept, func(e int) bool { return wanted[l.Activity[e]] }), numbering, nil
}

// A Numbering maps positions between a log and its filtered form.
type Numbering struct {
	kept  []int // the original number of each kept case, or nil with no filter
	cases int   // before filtering
}

// Filtered returns how many kept cases come before an original position.
func (n Numbering) Filtered(position int) int {
	if n.kept == nil {
		return min(position, n.cases)
	}
	before, _ := slices.BinarySearch(n.kept, position)
	return before
}

// Original returns the original position of a filtered one.
func (n Numbering) Original(position int) int {
	switch {
	case n.kept == nil:
		return min(position, n.cases)
	case position >= len(n.kept):
		return n.cases
	}
	return n.kept[position]
}

// bound is [Numbering.Original] for where a range begins or ends. There 0 stands
// for the start of the log, or for no range.
func (n Numbering) bound(position int) int {
	if position == 0 {
		return 0
	}
	return n.Original(position)
}

// OriginalDetections renumbers detections in the filtered log for the original.
func (n Numbering) OriginalDetections(d drift.Detections) drift.Detections {
	d.Cases, d.Detections = n.cases, slices.Clone(d.Detections)
	if d.Analysed != nil {
		d.Analysed = &[2]int{n.bound(d.Analysed[0]), n.bound(d.Analysed[1])}
	}
	for i := range d.Detections {
		found := &d.Detections[i]
		found.Position, found.End = n.Original(found.Position), n.bound(found.End)
		found.Interval = [2]int{n.bound(found.Interval[0]), n.bound(found.Interval[1])}
		if found.Alarm > 0 {
			found.Alarm = n.Original(found.Alarm-1) + 1
		}
		if found.Begun > 0 {
			found.Begun = n.Original(found.Begun-1) + 1
		}
	}
	return d
}
