// Package simulator runs a process model under a plan of drifts, and returns
// the event log together with its truth. It is the second stage of the data
// flow: models come from package models, and logs go to the detectors.
//
// A [Scenario] is read from YAML by [Parse], or written in Go. A run of it has
// three parts:
//
//   - The plan (plan.go) says which version of the model applies to each case.
//     Versions are made when first needed, and compiled (program.go).
//   - The engine (engine.go) is one continuous discrete-event simulation. It
//     moves tokens (tokens.go) within scopes that can be cancelled (scopes.go),
//     and gives work items to resources (work.go), which all versions share.
//   - The recorder (recorder.go) takes finished cases, adds noise, puts them in
//     the order in which a reader will count them, and notes where each change
//     falls in that order.
//
// A scenario may have a real log in place of the model. It has the same timelines
// and truth, and no engine (plant.go).
//
// # Time and chance
//
// Simulated time is whole milliseconds since 1970. Unlogged cases keep arriving
// until the last logged one ends, so that queues do not drain at the end of the
// log; they stop at as many again as the log has, or 1,000.
//
// Each draw has a random stream of its own, named by the seed, the case, the
// element and the visit. A drift therefore leaves unrelated choices, durations and
// arrivals as they were.
//
// For [AutoWarmUp], a trial run of 2,000 cases with no drifts finds how long cases
// last, and the warm-up outlasts 99.9% of them. It has at least 500 cases, and at
// most ten times the log's or 20,000, whichever is more; a warning says if that is
// too few.
//
// A change after which no case of the export begins has no position, and counts as
// outside the log.
//
// # Checks
//
// The tests hold mean waits to the Erlang C formula in M/M/1, M/M/3 and M/M/70
// queues; the first two moments of the wait to theory for each order of a queue;
// priorities to Cobham's formula; and eight kinds of batch to theirs. To see the
// figures for millions of cases each:
//
//	DRIFTBENCH_LONG=1 go test ./simulator -run 'ErlangCClosely|TheoryClosely' -v
package simulator
