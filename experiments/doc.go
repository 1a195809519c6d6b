// Package experiments crosses logs with detectors, and keeps the results.
//
// An [Experiment] is read from a YAML file or a built-in suite. [Experiment.Plan]
// expands it into jobs, each one detector on one log. [Plan.Execute] runs those
// that a run folder lacks, storing each result under a hash of all that
// determines it. [Load] reads run folders back as a [Run], whose jobs the eval
// package scores and the report package shows.
package experiments
