// Package experiments crosses logs with detectors, and keeps the results.
//
// [NewPlan] expands an experiment file or a built-in suite into jobs, each one
// detector on one log. [Plan.Execute] runs those that a run folder lacks, and
// stores each result under a hash of all that determines it. [Load] reads run
// folders back as a [Run], whose jobs eval scores and report shows.
package experiments
