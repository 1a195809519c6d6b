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
// Simulated time is whole milliseconds since 1970.
package simulator
