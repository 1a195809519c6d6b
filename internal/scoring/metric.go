package scoring

import "strconv"

// A Metric is one figure of a [Tally]. Each is a ratio of two sums over logs,
// which is all that intervals and tests need to know about it.
type Metric struct {
	// Key names the metric in files and flags, and Name in text.
	Key, Name string
	// LowerIsBetter is set for errors, delays and false alarms.
	LowerIsBetter bool
	// Decimals is how many are worth showing.
	Decimals int
	terms    func(Tally) Mean
}

// Of returns the metric's value in t.
func (m *Metric) Of(t Tally) Figure { return m.terms(t).Value() }

// Format writes a value of the metric for people, with a dash if it is undefined.
func (m *Metric) Format(f Figure) string {
	if !f.Defined() {
		return "-"
	}
	return strconv.FormatFloat(float64(f), 'f', m.Decimals, 64)
}

// Badness orders values of the metric so that more is worse.
func (m *Metric) Badness(f Figure) float64 {
	if m.LowerIsBetter {
		return float64(f)
	}
	return -float64(f)
}

// The metrics. [Tally] defines them.
var (
	F1             = &Metric{"f1", "F1", false, 3, func(t Tally) Mean { return Mean{2 * float64(t.TP), 2*t.TP + t.FP + t.FN} }}
	Precision      = &Metric{"precision", "precision", false, 3, func(t Tally) Mean { return Mean{float64(t.TP), t.TP + t.FP} }}
	Recall         = &Metric{"recall", "recall", false, 3, func(t Tally) Mean { return Mean{float64(t.TP), t.TP + t.FN} }}
	LocationError  = &Metric{"location_error", "location error", true, 1, func(t Tally) Mean { return t.LocationError }}
	Delay          = &Metric{"delay", "delay", true, 0, func(t Tally) Mean { return t.Delay }}
	DelayHours     = &Metric{"delay_hours", "delay in hours", true, 1, func(t Tally) Mean { return Mean{t.DelaySeconds.Sum / 3600, t.DelaySeconds.N} }}
	FalseAlarmRate = &Metric{"false_alarm_rate", "false-alarm rate", true, 3, func(t Tally) Mean { return t.FalseAlarms }}
	FalsePositives = &Metric{"fp_per_log", "false positives per log", true, 2, func(t Tally) Mean { return Mean{float64(t.FP), t.Logs} }}
	Explained      = &Metric{"explained", "explained", false, 3, func(t Tally) Mean { return t.Explained }}
	Shape          = &Metric{"shape", "shape", false, 3, func(t Tally) Mean { return t.Shape }}
	Overlap        = &Metric{"overlap", "overlap", false, 3, func(t Tally) Mean { return t.Overlap }}
	FailedJobs     = &Metric{"failed", "share of jobs failed", true, 3, func(t Tally) Mean { return Mean{float64(t.Failed), t.Logs} }}
	RunTime        = &Metric{"seconds", "seconds per log", true, 3, func(t Tally) Mean { return t.Seconds }}
	Memory         = &Metric{"megabytes", "peak MB", true, 0, func(t Tally) Mean { return t.Megabytes }}
)
