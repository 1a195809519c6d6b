package scoring

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/drift"
)

// A Level is one value of a factor. Number is set for a numeric factor.
type Level struct {
	Label  string
	Number float64
}

// Compare orders levels by number, then by label.
func (l Level) Compare(other Level) int {
	return cmp.Or(cmp.Compare(l.Number, other.Number), cmp.Compare(l.Label, other.Label))
}

func numeric(x float64) Level { return Level{strconv.FormatFloat(x, 'g', 4, 64), x} }

// named is the level of a strength, which is numeric if its name is a number or a percentage.
func named(strength string) Level {
	number, _ := strconv.ParseFloat(strings.TrimSuffix(strength, "%"), 64) // 0 for a word
	if !Figure(number).Defined() {
		number = 0
	}
	return Level{strength, number}
}

// A Factor is a property of logs, or of changes, that scores are broken down by.
type Factor struct {
	Name     string
	ofLog    func(Job) Level // with no label for a log that has no level
	ofChange func(Job, drift.Change) []Level
}

// The factors.
var (
	ByScenario = Factor{Name: "scenario", ofLog: func(j Job) Level { return Level{Label: j.Scenario} }}
	ByNoise    = Factor{Name: "noise", ofLog: func(j Job) Level { return numeric(j.Noise) }}
	ByStrength = Factor{Name: "strength", ofLog: func(j Job) Level { return named(j.Strength) }}
	ByCases    = Factor{Name: "cases", ofLog: func(j Job) Level {
		if j.Cases == 0 {
			return Level{}
		}
		return Level{strconv.Itoa(j.Cases), float64(j.Cases)}
	}}

	ByPerspective = Factor{Name: "perspective", ofChange: func(_ Job, c drift.Change) (levels []Level) {
		for _, p := range c.Perspectives {
			levels = append(levels, Level{Label: string(p)})
		}
		return levels
	}}
	ByShape = Factor{Name: "shape", ofChange: func(_ Job, c drift.Change) []Level {
		if c.Shape == "" {
			return nil
		}
		return []Level{{Label: string(c.Shape)}}
	}}
	// ByMagnitude leaves out the logs that have a strength, whose magnitudes differ by scenario.
	ByMagnitude = Factor{Name: "magnitude", ofChange: func(j Job, c drift.Change) []Level {
		if magnitude := j.magnitudeOf(c); magnitude.Defined() && j.Strength == "" {
			return []Level{numeric(float64(magnitude))}
		}
		return nil
	}}
)

// A Group is the part of a setting's results that lies at one level of a factor.
type Group struct {
	Level
	// Logs has a tally for each log in the group, and Total pools them.
	Logs  []Tally
	Total Tally
}

// Breakdown groups the reported results by a factor, in order of level.
//
// A false positive belongs to no change. So where the factor is a property of
// changes, a group counts the changes at its level, and all the false positives
// of the logs that hold one. A change with two perspectives is in both groups.
func (s *Setting) Breakdown(f Factor) []Group {
	groups := map[Level]Group{}
	for i, job := range s.Jobs {
		for level, t := range f.split(job, s.Scores[i]) {
			g := groups[level]
			g.Level, g.Logs = level, append(g.Logs, t)
			g.Total.Add(t)
			groups[level] = g
		}
	}
	return slices.SortedFunc(maps.Values(groups), func(a, b Group) int { return a.Compare(b.Level) })
}

// DriftFree returns the group of the logs that have no changes, at the level 0.
func (s *Setting) DriftFree() Group {
	steady := s.on(func(job Job) bool { return len(job.Truth.Changes) == 0 })
	return Group{numeric(0), steady.Tallies(), steady.Total}
}

func (f Factor) split(job Job, score Score) map[Level]Tally {
	if f.ofLog != nil {
		if level := f.ofLog(job); level.Label != "" {
			return map[Level]Tally{level: score.Tally}
		}
		return nil
	}
	parts := map[Level]Tally{}
	for i, c := range job.Truth.Changes {
		if score.Changes[i] == (Tally{}) {
			continue // outside the track
		}
		for _, level := range f.ofChange(job, c) {
			t := parts[level]
			t.Add(score.Changes[i])
			t.Logs, t.Failed, t.FP = 1, score.Failed, score.FP
			parts[level] = t
		}
	}
	return parts
}

// A ChangeResult pools the nth change of a scenario over the scenario's logs.
type ChangeResult struct {
	Scenario string
	// Number counts from 1.
	Number int
	// Position is undefined, and Description empty, if the logs differ in it.
	Position    Figure
	Description string
	Tally
}

// PerChange returns how each change of each scenario fared, in that order.
func (s *Setting) PerChange() []ChangeResult {
	var results []ChangeResult
	first := 0 // where the current scenario's results begin
	for i, job := range s.Jobs {
		if i > 0 && job.Scenario != s.Jobs[i-1].Scenario {
			first = len(results)
		}
		for n, c := range job.Truth.Changes {
			if first+n == len(results) {
				results = append(results, ChangeResult{job.Scenario, n + 1, Figure(c.Position), c.Description, Tally{}})
			}
			r := &results[first+n]
			if r.Position != Figure(c.Position) {
				r.Position = undefined
			}
			if r.Description != c.Description {
				r.Description = ""
			}
			r.Add(s.Scores[i].Changes[n])
		}
	}
	return slices.DeleteFunc(results, func(r ChangeResult) bool { return r.Tally == Tally{} }) // outside the track
}
