package scoring

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// topCauses is how many of a detection's causes may name what changed.
const topCauses = 3

// A Figure is a number that may be undefined: NaN in Go, null in JSON.
type Figure float64

// Defined reports whether the figure exists.
func (f Figure) Defined() bool { return !math.IsNaN(float64(f)) }

// MarshalJSON writes the number, or null.
func (f Figure) MarshalJSON() ([]byte, error) {
	if !f.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

var undefined = Figure(math.NaN())

// A Mean is a sum and the number of its terms.
type Mean struct {
	Sum float64
	N   int
}

// Value returns the mean, which is undefined if there are no terms.
func (m Mean) Value() Figure {
	if m.N == 0 {
		return undefined
	}
	return Figure(m.Sum / float64(m.N))
}

func (m *Mean) add(other Mean) { m.Sum, m.N = m.Sum+other.Sum, m.N+other.N }

func oneIf(condition bool) Mean {
	if condition {
		return Mean{1, 1}
	}
	return Mean{0, 1}
}

// A Tally holds the counts of a change, a log or many logs. Tallies are added
// up before any ratio is taken. The zero Tally is empty.
type Tally struct {
	Logs, Failed int
	TP, FP, FN   int
	// LocationError is over the hits: the cases from detection to true span.
	LocationError Mean
	// Delay is over the hits that have an alarm: the alarm minus the true
	// position. DelaySeconds is the same in log time, where that is known.
	Delay, DelaySeconds Mean
	// FalseAlarms is over the drift-free logs: 1 for any detection, or a failure.
	FalseAlarms Mean
	// Explained is over the hits whose change has a subject: 1 if one of the
	// detection's top three causes names it.
	Explained Mean
	// Shape is over the hits whose change has one: 1 if the detection names it.
	Shape Mean
	// Overlap is over the hits on slow changes: the intersection of the true and
	// the detected span, over their union.
	Overlap Mean
	// Causes counts the hits that came with an explanation, right or wrong; Shapes
	// those with a shape; and Spans those with a shape or an end.
	Causes, Shapes, Spans int
	// Seconds is the detector's run time, over the jobs that were timed and did not fail.
	Seconds Mean
	// Megabytes is the peak memory, over those of them in which it was measured.
	Megabytes Mean
}

// Add pools other into t.
func (t *Tally) Add(other Tally) {
	t.Logs += other.Logs
	t.Failed += other.Failed
	t.TP += other.TP
	t.FP += other.FP
	t.FN += other.FN
	t.LocationError.add(other.LocationError)
	t.Delay.add(other.Delay)
	t.DelaySeconds.add(other.DelaySeconds)
	t.FalseAlarms.add(other.FalseAlarms)
	t.Explained.add(other.Explained)
	t.Shape.add(other.Shape)
	t.Overlap.add(other.Overlap)
	t.Causes += other.Causes
	t.Shapes += other.Shapes
	t.Spans += other.Spans
	t.Seconds.add(other.Seconds)
	t.Megabytes.add(other.Megabytes)
}

// Attempted returns t with the explanation score, shape and overlap undefined,
// instead of 0, where the detector never tried them in all of whole.
func (t Tally) Attempted(whole Tally) Tally {
	if whole.Causes == 0 {
		t.Explained = Mean{}
	}
	if whole.Shapes == 0 {
		t.Shape = Mean{}
	}
	if whole.Spans == 0 {
		t.Overlap = Mean{}
	}
	return t
}

// Precision is the share of detections that hit; undefined if there are none.
func (t Tally) Precision() Figure { return Precision.Of(t) }

// Recall is the share of changes that were found; undefined if there are none.
func (t Tally) Recall() Figure { return Recall.Of(t) }

// F1 is 2TP / (2TP + FP + FN); undefined with neither changes nor detections.
func (t Tally) F1() Figure { return F1.Of(t) }

// ExplanationScore is the share of hits that name their cause. It is undefined
// for a detector that explains nothing.
func (t Tally) ExplanationScore() Figure { return Explained.Of(t.Attempted(t)) }

// A Score is the outcome on one log.
type Score struct {
	Tally
	// Matches holds the index of each change's detection, or Missed.
	Matches []int
	// Changes holds each change's own tally, which has no false positives. It is
	// empty for a change outside the rule's track.
	Changes []Tally
	// Aside marks each detection that is put down to a change outside the track,
	// and so is neither a true nor a false positive.
	Aside []bool
}

// Score matches the detections in one log to its changes, and counts.
func (r Rule) Score(changes []drift.Change, found []drift.Detection) Score {
	s := Score{Tally: Tally{Logs: 1}, Matches: r.Match(changes, found), Changes: make([]Tally, len(changes))}
	firstSwitch := firstSwitches(changes)
	for i, k := range s.Matches {
		if !r.Counts(changes[i]) {
			continue
		}
		s.Changes[i] = Tally{FN: 1}
		if k != Missed {
			s.Changes[i] = hit(changes[i], found[k])
			s.Changes[i].addShape(changes[i], found[k], firstSwitch[i])
		}
		s.Add(s.Changes[i])
	}
	s.Aside, s.FP = r.setAside(changes, found, s.Matches), -s.TP
	for _, aside := range s.Aside {
		if !aside {
			s.FP++
		}
	}
	if len(changes) == 0 {
		s.FalseAlarms = oneIf(len(found) > 0)
	}
	return s
}

// ScoreJob scores a job. One that failed misses all its changes, and is a
// false alarm if its log has none.
func (r Rule) ScoreJob(job Job) Score {
	if r = r.For(job.Scenario); job.Failure == "" {
		s := r.Score(job.Truth.Changes, job.Detections)
		if job.Seconds > 0 {
			s.Seconds = Mean{job.Seconds, 1}
		}
		if job.PeakBytes > 0 {
			s.Megabytes = Mean{float64(job.PeakBytes) / 1e6, 1}
		}
		return s
	}
	s := r.Score(job.Truth.Changes, nil)
	s.Failed = 1
	s.FalseAlarms.Sum = float64(s.FalseAlarms.N)
	return s
}

// Pool adds up the scores of the jobs that the rule covers.
func (r Rule) Pool(jobs []Job) Tally {
	var t Tally
	for _, job := range jobs {
		if r.Covers(job) {
			t.Add(r.ScoreJob(job).Tally)
		}
	}
	return t
}

func hit(c drift.Change, d drift.Detection) Tally {
	t := Tally{TP: 1, LocationError: Mean{float64(c.Distance(d.Position)), 1}}
	// An alarm from before the change lies near it by luck, and must not lower the mean.
	isEarly := d.Begun > 0 && d.Begun < c.Position
	if d.Alarm > 0 && !isEarly {
		t.Delay = Mean{float64(d.Raised() - c.Position), 1}
	}
	if !d.AlarmTime.IsZero() && !c.Time.IsZero() && !isEarly {
		t.DelaySeconds = Mean{d.AlarmTime.Sub(c.Time).Seconds(), 1}
	}
	if len(d.Causes) > 0 {
		t.Causes = 1
	}
	if c.Arrivals || len(c.Activities)+len(c.Attributes) > 0 {
		top := d.Causes[:min(topCauses, len(d.Causes))]
		t.Explained = oneIf(slices.ContainsFunc(top, func(cause drift.Cause) bool { return overlap(c.Subject, cause.Subject) }))
	}
	return t
}

func overlap(a, b drift.Subject) bool {
	share := func(x, y []string) bool {
		return slices.ContainsFunc(x, func(name string) bool { return slices.Contains(y, name) })
	}
	return a.Arrivals && b.Arrivals || share(a.Activities, b.Activities) || share(a.Attributes, b.Attributes)
}
