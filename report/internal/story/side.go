package story

import (
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/contrast"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A Side is the cases before a change, or after it.
type Side struct {
	Span
	Name, Version, Period string
	Facts                 []Fact
	// Trait says what the examples were picked for.
	Trait    string
	Examples []Example
}

// A Fact is a figure with its name.
type Fact struct{ Name, Value string }

// An Example is a case, with its id and its times in words.
type Example struct {
	contrast.Example
	ID, Times string
}

// sides returns the cases that were read on each side of a change, up to its
// neighbours. A side takes in the nearest part of a slow change if little else is
// left, and leaves out what the export has cut, unless that is nearly all of it.
func (s *Story) sides(d drift.Detection) (sides [2][2]int, caveats []string) {
	const part = 10
	settled := func(d drift.Detection, next int) int {
		return min(max(d.End, d.Position), next-1-(next-d.Position)/part)
	}
	found := s.Found.Detections
	from, to := 0, s.Found.Cases
	if i := sort.Search(len(found), func(i int) bool { return found[i].Position >= d.Position }); i > 0 {
		from = settled(found[i-1], d.Position)
	}
	if i := sort.Search(len(found), func(i int) bool { return found[i].Position > d.Position }); i < len(found) {
		to = found[i].Position
	}
	resumes := max(settled(d, to), d.Position)
	first, last := s.uncut()
	for side, r := range [2][2]int{{from, max(d.Position, from+(resumes-d.Position)/part)}, {resumes, to}} {
		r = [2]int{s.read(r[0]), s.read(r[1])}
		name := sideNames[side]
		switch whole := [2]int{max(r[0], first), min(r[1], last)}; {
		case whole == r:
		case whole[1]-whole[0] > (r[1]-r[0])/part:
			caveats = append(caveats, fmt.Sprintf("%s: %s left out, as the export may lack some cases of that time, or their ends.", name, words.Count(r[1]-r[0]-whole[1]+whole[0], "case")))
			r = whole
		default:
			caveats = append(caveats, name+": the export may lack some of these cases, or their ends, which alone would make them differ.")
		}
		sides[side] = r
	}
	return sides, caveats
}

var sideNames = [2]string{"Before", "After"}

func (s *Story) side(both *contrast.Contrast, which int, r [2]int, shown []contrast.Distribution) Side {
	from, to, a := s.position(r[0]), s.position(r[1]), s.Axis
	middle := sort.Search(len(s.stretches), func(i int) bool { return s.stretches[i].To > (from+to)/2 })
	side := Side{Span: a.span(from, to), Name: sideNames[which], Version: nameOf(s.stretches[middle]), Period: a.period(from, to)}
	if s.Log.Events() == 0 {
		side.Facts = []Fact{{"values", words.Int(r[1] - r[0])}}
		return side
	}
	side.Facts = []Fact{{"cases", words.Int(r[1] - r[0])}}
	if a.Dated() && a.time(to) > a.time(from) {
		name, length := "new cases a day", day
		if a.isBrief() {
			name, length = "new cases an hour", day/24
		}
		side.Facts = append(side.Facts, Fact{name, words.Number(float64(r[1]-r[0])*float64(length)/float64(a.time(to)-a.time(from)), 2)})
	}
	if read := both.Read()[which]; read < r[1]-r[0] {
		side.Period += fmt.Sprintf(" (%s are sampled)", words.Int(read))
	}
	seconds, steps := both.Typical(which)
	if !math.IsNaN(seconds) {
		side.Facts = append(side.Facts, Fact{"median time", words.Duration(seconds, 2)})
	}
	side.Facts = append(side.Facts, Fact{"median steps", words.Number(steps, 2)})

	examples, trait := both.Examples(which, shown)
	side.Trait = trait
	for _, e := range examples {
		example := Example{Example: e, ID: words.Name(s.Log.IDs[e.Case])}
		if !strings.Contains(strings.ToLower(example.ID), "case") {
			example.ID = "Case " + example.ID
		}
		if began := s.Log.Began(e.Case); began != eventlog.NoTime {
			example.Times = fmt.Sprintf("began %s, took %s", a.date(began, false), words.Duration(s.Log.Finished(e.Case).Since(began), 2))
		}
		side.Examples = append(side.Examples, example)
	}
	return side
}
