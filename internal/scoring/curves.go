package scoring

import (
	"cmp"
	"maps"
	"slices"
)

// A Point lies on a curve.
type Point struct{ X, Y float64 }

// F1ByTolerance scores the setting's detections again at tolerances from 0 to
// two and a half times the rule's, with the scenarios' own in proportion. It
// leaves out points where F1 is undefined.
func (s *Setting) F1ByTolerance(r Rule) []Point {
	var curve []Point
	own := r.Tolerances
	r.Tolerances = map[string]int{}
	base := float64(cmp.Or(r.Tolerance, DefaultTolerance))
	for _, share := range []float64{0, 0.025, 0.05, 0.125, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5} {
		r.Tolerance = int(share * base)
		for scenario, tolerance := range own {
			r.Tolerances[scenario] = int(share * float64(tolerance))
		}
		if f1 := r.Pool(s.Jobs).F1(); f1.Defined() {
			curve = append(curve, Point{float64(r.Tolerance), float64(f1)})
		}
	}
	return slices.Compact(curve)
}

// Sweep is [Setting.Breakdown] over the scenarios whose logs differ in the factor,
// as others would add their own difficulty to one level alone. It is empty if there are none.
func (s *Setting) Sweep(f Factor) []Group {
	first, swept := map[string][]Level{}, map[string]bool{}
	for i, job := range s.Jobs {
		levels := slices.SortedFunc(maps.Keys(f.split(job, s.Scores[i])), Level.Compare)
		if first[job.Scenario] == nil {
			first[job.Scenario] = levels
		} else if levels != nil && !slices.Equal(levels, first[job.Scenario]) {
			swept[job.Scenario] = true
		}
	}
	return s.on(func(job Job) bool { return swept[job.Scenario] }).Breakdown(f)
}

// DelayByFalseAlarms returns mean delay against false positives per log on the
// reported logs, for each setting that no other beats on both. It is empty for
// a detector with no alarms.
func (e *Entry) DelayByFalseAlarms() []Point {
	var all, front []Point
	for _, s := range e.Settings {
		if delay := Delay.Of(s.Total); delay.Defined() {
			all = append(all, Point{float64(FalsePositives.Of(s.Total)), float64(delay)})
		}
	}
	slices.SortFunc(all, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for _, p := range all {
		if len(front) == 0 || p.Y < front[len(front)-1].Y {
			front = append(front, p)
		}
	}
	return front
}
