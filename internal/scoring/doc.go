// Package scoring compares detections with the truth. It is the stage between
// the detectors and the report, and holds every statistic that driftbench shows.
//
// A [Rule] matches the detections in one log to its changes, and a [Tally]
// pools the outcome over logs. A [Job] is the stored record of one detector on
// one log; it keeps the detections, so any tolerance can be scored later.
// [Rule.Rank] turns a run's jobs into a [Ranking], from which come intervals,
// breakdowns, curves and tests. Package eval gives users a part of this.
//
// Every result is a function of the set of jobs alone: their order does not
// matter, and resampling is seeded.
package scoring
