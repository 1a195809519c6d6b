// Package monitor is the statistical core for a live process. It sees each record
// once, and keeps a bounded history.
//
// The families of package features observe the cases. Each feature has a track
// (track.go, store.go) with a series for each score or label (series.go). What a whole
// case does, and what goes with what, are series too (joint.go). Then:
//
//  1. Page's CUSUM charts screen each series (screen.go).
//  2. A suspect gets a window-limited GLR test, less the calendar's pattern (test.go)
//     and under its own dependence (dependence.go). A number is also fitted by two-phase
//     regression (creep.go).
//  3. A finding is held while a habit could account for it (habits.go, queues.go,
//     attributes.go).
//  4. An alarm is placed and explained (alarm.go, figures.go).
//
// After 4,096 calm cases of a busy process, waits, queues, hours and staff are observed
// in a half to an eighth of the cases.
//
// # Habits
//
// A blatant change has a score of 2.
//
//   - Spell. A change in arrivals, working hours or a queue's discipline must last 100
//     cases and a week; in a young process that works round the clock, a quarter of
//     its age. One in waits or in who works must last the same or, where the process
//     keeps hours, 22 to 44 days, for leave; and must not have ended by then.
//   - Week. In the first three weeks a change must be blatant, be a route that comes or
//     goes altogether, differ from the same days a week before, or outlast a weekend;
//     a week, where the process keeps hours.
//   - Season. In the first three years a change in arrivals or waits must show within
//     five weeks on either side, or against the same weeks a year before.
//   - Cluster. A change in an attribute must last 100 cases and a day.
//   - Blip. A change in a number must be blatant, or have 24 values.
//   - Swing. A change in what a queue may decide, if that moved too, must be blatant and
//     follow 900 cases, or last a spell and 600 cases. It also needs a score of 1.6, as
//     does one that wanders itself.
//   - Load. It must also remain when cases are matched by that queue.
//   - Lag. A change must follow a state that was longer than its observations take.
//   - Batch. A change must show in the order of cases or of decisions, and not only in
//     that of records.
//
// # Sources
//
// Liang and Zeger, "Longitudinal Data Analysis Using Generalized Linear Models",
// Biometrika 73, 1986.
//
// Siegmund and Venkatraman, "Using the Generalized Likelihood Ratio Statistic for
// Sequential Detection of a Change-Point", The Annals of Statistics 23, 1995.
package monitor
