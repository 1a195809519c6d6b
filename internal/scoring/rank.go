package scoring

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
)

// A Choice says how an entry's setting was chosen.
type Choice string

// The ways to choose a setting.
const (
	Fixed      Choice = "fixed"        // there was only one
	Tuned      Choice = "tuned"        // the best on the tuning logs
	BestOfGrid Choice = "best of grid" // the best on the reported logs, which flatters it
)

// A Setting is one detector spec with its scores.
type Setting struct {
	Detector, Timing string
	// Jobs are the reported jobs, sorted by log, and Scores has one for each.
	Jobs   []Job
	Scores []Score
	// Total pools Scores, and Tuning the scores on the tuning logs.
	Total, Tuning Tally
}

// Estimate pools a metric over the reported logs, with its interval.
func (s *Setting) Estimate(m *Metric) Estimate { return m.Estimate(s.Tallies()) }

// Tallies returns one for each reported log.
func (s *Setting) Tallies() []Tally {
	logs := make([]Tally, len(s.Scores))
	for i, score := range s.Scores {
		logs[i] = score.Tally
	}
	return logs
}

// An Entry is one contestant: a detector, or a grid at its chosen setting.
type Entry struct {
	// Name is the grid's name, or else the detector's spec.
	Name string
	// Order is how the cases were numbered. One detector in two orders is two entries.
	Order  drift.Order
	Choice Choice
	// Setting is the chosen one of Settings, which are sorted by spec.
	*Setting
	Settings []*Setting
}

// Imported returns where the entry's detections come from, or nil if driftbench ran it.
func (e *Entry) Imported() *Origin { return e.Jobs[0].Imported }

// Is reports whether two entries, perhaps of different rankings, are one contestant.
func (e *Entry) Is(other *Entry) bool { return e.Name == other.Name && e.Order == other.Order }

// A Ranking lists entries from the highest pooled F1 down.
type Ranking []*Entry

// Rank scores the jobs that the rule covers, chooses each grid's setting, and sorts
// the entries. An entry that has only tuning jobs is left out, and a job given
// twice counts once.
func (r Rule) Rank(jobs []Job) Ranking {
	type key struct {
		name  string
		order drift.Order
	}
	grouped := map[key]map[string][]Job{}
	for _, job := range jobs {
		if !r.Covers(job) {
			continue
		}
		k := key{job.Name(), job.Truth.Order}
		if grouped[k] == nil {
			grouped[k] = map[string][]Job{}
		}
		grouped[k][job.Detector] = append(grouped[k][job.Detector], job)
	}
	var ranking Ranking
	for k, bySpec := range grouped {
		entry := &Entry{Name: k.name, Order: k.order}
		for _, spec := range slices.Sorted(maps.Keys(bySpec)) {
			entry.Settings = append(entry.Settings, r.setting(bySpec[spec]))
		}
		if entry.choose() {
			ranking = append(ranking, entry)
		}
	}
	return ranking.Sorted()
}

// Sorted returns the entries with the best first.
func (r Ranking) Sorted() Ranking {
	return slices.SortedFunc(slices.Values(r), func(a, b *Entry) int {
		return cmp.Or(bestFirst(a.Total, b.Total), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Order, b.Order))
	})
}

func (r Rule) setting(jobs []Job) *Setting {
	slices.SortStableFunc(jobs, func(a, b Job) int { return a.Compare(b.LogID) })
	jobs = slices.CompactFunc(jobs, func(a, b Job) bool { return a.LogID == b.LogID && a.Tuning == b.Tuning })
	s := &Setting{Detector: jobs[0].Detector}
	for _, job := range jobs {
		s.Timing = cmp.Or(s.Timing, job.Timing)
		score := r.ScoreJob(job)
		if job.Tuning {
			s.Tuning.Add(score.Tally)
			continue
		}
		s.Jobs, s.Scores = append(s.Jobs, job), append(s.Scores, score)
		s.Total.Add(score.Tally)
	}
	s.Total = s.Total.Attempted(s.Total)
	for i, score := range s.Scores {
		s.Scores[i].Tally = score.Attempted(s.Total)
		for j, change := range score.Changes {
			score.Changes[j] = change.Attempted(s.Total)
		}
	}
	return s
}

// choose picks among the settings with the most reported jobs, if there are
// any. One that skipped some logs could otherwise win by their absence.
func (e *Entry) choose() bool {
	most := len(slices.MaxFunc(e.Settings, func(a, b *Setting) int { return len(a.Jobs) - len(b.Jobs) }).Jobs)
	reported := slices.DeleteFunc(slices.Clone(e.Settings), func(s *Setting) bool { return len(s.Jobs) < most })
	switch {
	case most == 0:
		return false
	case len(e.Settings) == 1:
		e.Choice, e.Setting = Fixed, reported[0]
	case !slices.ContainsFunc(reported, func(s *Setting) bool { return s.Tuning.Logs == 0 }):
		e.Choice = Tuned
		e.Setting = slices.MinFunc(reported, func(a, b *Setting) int { return bestFirst(a.Tuning, b.Tuning) })
	default:
		e.Choice = BestOfGrid
		e.Setting = slices.MinFunc(reported, func(a, b *Setting) int { return bestFirst(a.Total, b.Total) })
	}
	return true
}

// Prefers reports whether the chosen setting has a higher F1 than another, on the
// logs that it was chosen on.
func (e *Entry) Prefers(other *Setting) bool {
	chosen, rival := e.Total, other.Total
	if e.Choice == Tuned {
		chosen, rival = e.Tuning, other.Tuning
	}
	return cmp.Less(1-chosen.F1(), 1-rival.F1())
}

// bestFirst orders by F1, then by false alarms, then by location error. Where
// F1 is undefined nothing was missed or wrong, so that counts as the best.
func bestFirst(a, b Tally) int {
	return cmp.Or(
		cmp.Compare(1-a.F1(), 1-b.F1()),
		cmp.Compare(a.FalseAlarms.Value(), b.FalseAlarms.Value()),
		cmp.Compare(a.LocationError.Value(), b.LocationError.Value()))
}

// SameLogs reports whether every entry was scored on the same logs. If not,
// their pooled figures are not comparable.
func (r Ranking) SameLogs() bool {
	return !slices.ContainsFunc(r, func(e *Entry) bool {
		return !slices.EqualFunc(e.Jobs, r[0].Jobs, func(a, b Job) bool { return a.LogID == b.LogID })
	})
}

// Cohorts parts the logs by which entries read them, and returns for each part
// those entries with their results on it alone, so that any two of them can be
// compared. Grids keep their chosen settings. The largest parts come first.
func (r Ranking) Cohorts() (cohorts []Ranking) {
	readers := map[LogID]string{}
	for i, e := range r {
		for _, job := range e.Jobs {
			readers[job.LogID] += strconv.Itoa(i) + " "
		}
	}
	for _, who := range slices.Compact(slices.Sorted(maps.Values(readers))) {
		var cohort Ranking
		for _, e := range r {
			if part := e.on(func(job Job) bool { return readers[job.LogID] == who }); len(part.Jobs) > 0 {
				cohort = append(cohort, part)
			}
		}
		cohorts = append(cohorts, cohort)
	}
	slices.SortStableFunc(cohorts, func(a, b Ranking) int { return len(b)*len(b[0].Jobs) - len(a)*len(a[0].Jobs) })
	return cohorts
}

// on returns the entry with only some of its reported jobs.
func (e Entry) on(keep func(Job) bool) *Entry {
	chosen := slices.Index(e.Settings, e.Setting)
	e.Settings = slices.Clone(e.Settings)
	for i, s := range e.Settings {
		e.Settings[i] = s.on(keep)
	}
	e.Setting = e.Settings[chosen]
	return &e
}

func (s *Setting) on(keep func(Job) bool) *Setting {
	part := &Setting{Detector: s.Detector, Timing: s.Timing, Tuning: s.Tuning}
	for i, job := range s.Jobs {
		if keep(job) {
			part.Jobs, part.Scores = append(part.Jobs, job), append(part.Scores, s.Scores[i])
			part.Total.Add(s.Scores[i].Tally)
		}
	}
	return part
}

// sharedLogs returns, for each entry, its scores on the logs that all the entries have.
func sharedLogs(entries ...*Entry) [][]Score {
	count := map[LogID]int{}
	for _, e := range entries {
		for _, job := range e.Jobs {
			count[job.LogID]++
		}
	}
	shared := make([][]Score, len(entries))
	for i, e := range entries {
		for j, job := range e.Jobs {
			if count[job.LogID] == len(entries) {
				shared[i] = append(shared[i], e.Scores[j])
			}
		}
	}
	return shared
}
