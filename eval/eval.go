// Package eval compares detections with the truth, and a run with its baseline.
//
//	score := eval.Rule{Tolerance: 200}.Score(truth.Changes, found.Detections)
//	fmt.Println(score.TP, score.FP, score.FN, score.F1())
//
// It is the public face of internal/scoring and internal/gate, which document each
// field and method.
package eval

import (
	"github.com/driftbench/driftbench/internal/gate"
	"github.com/driftbench/driftbench/internal/scoring"
)

// Scoring.
type (
	// A Rule says which detections count as finding a change. Its method Score matches
	// those of one log to its changes, Pool adds up jobs, and Rank ranks their detectors.
	Rule = scoring.Rule
	// A Score is the outcome on one log: a [Tally], and the detection that Matches each change.
	Score = scoring.Score
	// A Tally holds TP, FP, FN and the other counts of any number of logs, and gives
	// their Precision, Recall and F1.
	Tally = scoring.Tally
	// A Metric is one figure of a [Tally], which its method Of returns.
	Metric = scoring.Metric
	// A Figure is a number that may be undefined: NaN in Go, null in JSON.
	Figure = scoring.Figure
	// A Job is the record of one Detector on one log: its Truth and Detections.
	Job = scoring.Job
	// A LogID tells the logs of a run apart. Jobs with equal ones read the same log.
	LogID = scoring.LogID
)

const (
	// DefaultTolerance is how many cases a detection may lie from its change.
	DefaultTolerance = scoring.DefaultTolerance
	// Missed is the match of a change that was not found.
	Missed = scoring.Missed
)

// The metrics that a [Gate] guards.
var (
	F1             = scoring.F1
	Precision      = scoring.Precision
	Recall         = scoring.Recall
	FalseAlarmRate = scoring.FalseAlarmRate
	LocationError  = scoring.LocationError
	Delay          = scoring.Delay
	Explained      = scoring.Explained
)

// The regression gate.
type (
	// A Gate has a Rule and Floors. Its method Check takes the [Results] of a baseline
	// and of the current run, and returns a [Verdict].
	Gate = gate.Gate
	// Results give the Jobs of a run that are done and those that are Missing, as an
	// *experiments.Run does.
	Results = gate.Results
	// A Floor is the worst Value of a Metric that passes, whatever the baseline.
	Floor = gate.Floor
	// A Verdict passes if it has no Regressions.
	Verdict = gate.Verdict
	// A Comparison is one metric of one detector in the baseline and now.
	Comparison = gate.Comparison
)

// ParseFloors reads floors written as METRIC=VALUE[,scenario=NAME][,detector=SPEC].
func ParseFloors(texts ...string) ([]Floor, error) { return gate.ParseFloors(texts...) }
