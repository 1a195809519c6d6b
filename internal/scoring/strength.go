package scoring

import (
	"cmp"
	"maps"
	"slices"
)

// Power is the least recall at which a detector is said to find a kind of change.
const Power = 0.8

// Strengths returns the strengths of the ranked logs, strongest first. Those that
// are named by words go by their mean magnitude.
func (r Ranking) Strengths() []Level {
	magnitudes := map[Level]Mean{}
	for _, e := range r {
		for _, job := range e.Jobs {
			if level := named(job.Strength); job.Strength != "" {
				mean := magnitudes[level]
				mean.add(Mean{job.Magnitude, 1})
				magnitudes[level] = mean
			}
		}
	}
	return slices.SortedFunc(maps.Keys(magnitudes), func(a, b Level) int {
		return cmp.Or(cmp.Compare(b.Number, a.Number), cmp.Compare(magnitudes[b].Value(), magnitudes[a].Value()), a.Compare(b))
	})
}

// RecallEstimate gives the group's recall Wilson's interval, with each log as one
// trial. A bootstrap would have no width at the strengths that are always found.
func (g Group) RecallEstimate() Estimate {
	recall := g.Total.Recall()
	if !recall.Defined() {
		return Estimate{Value: recall, Low: undefined, High: undefined}
	}
	trials := len(g.Logs) - g.Total.FalseAlarms.N // drift-free logs are none
	e := wilson(Mean{float64(recall) * float64(trials), trials})
	e.Value = recall
	return e
}

// WorstFalseAlarms returns the scenario with the highest false-alarm rate, which
// is the first by name if several share it, and how many do.
func (s *Setting) WorstFalseAlarms() (worst Group, ties int) {
	for _, g := range s.Breakdown(ByScenario) {
		switch rate, highest := FalseAlarmRate.Of(g.Total), FalseAlarmRate.Of(worst.Total); {
		case rate == highest:
			ties++
		case rate.Defined() && (ties == 0 || rate > highest):
			worst, ties = g, 1
		}
	}
	return worst, ties
}

// A Limit is the weakest level of a swept scenario at which a detector's recall
// reaches [Power], as it does at every stronger level.
type Limit struct {
	Scenario string
	// Strength is the level's name, or else its magnitude. It is empty, like the
	// Magnitude and the Tally, if the detector falls short at the strongest level.
	Strength  string
	Magnitude float64
	Tally
}

// Limits returns one for each scenario with two magnitudes or strengths or more, by name.
func (s *Setting) Limits() (limits []Limit) {
	swept := map[string]map[LogID]Tally{}
	for i, job := range s.Jobs {
		if job.Magnitude == 0 {
			continue
		}
		if swept[job.Scenario] == nil {
			swept[job.Scenario] = map[LogID]Tally{}
		}
		level := LogID{Magnitude: job.Magnitude, Strength: job.Strength}
		t := swept[job.Scenario][level]
		t.Add(s.Scores[i].Tally)
		swept[job.Scenario][level] = t
	}
	for _, scenario := range slices.Sorted(maps.Keys(swept)) {
		if len(swept[scenario]) > 1 {
			limits = append(limits, limitOf(scenario, swept[scenario]))
		}
	}
	return limits
}

func limitOf(scenario string, levels map[LogID]Tally) Limit {
	strongestFirst := func(a, b LogID) int {
		return cmp.Or(cmp.Compare(named(b.Strength).Number, named(a.Strength).Number), b.Compare(a))
	}
	limit := Limit{Scenario: scenario}
	for _, level := range slices.SortedFunc(maps.Keys(levels), strongestFirst) {
		if recall := levels[level].Recall(); recall < Power || !recall.Defined() {
			break
		}
		limit = Limit{scenario, cmp.Or(level.Strength, numeric(level.Magnitude).Label), level.Magnitude, levels[level]}
	}
	return limit
}
