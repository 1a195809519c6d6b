// Package scenarios holds the built-in scenarios. They are ordinary files in
// the format that [simulator] reads, so a copy of one is a starting point.
//
// The figures that hold them to their purpose come from
//
//	DRIFTBENCH_LONG=1 go test ./experiments/scenarios -v
//
// # The bench- scenarios
//
// Each has 2,000 to 5,000 cases and a warm-up. On 30 seeds, each change moves some
// count, time or attribute of what it touches by at least four standard errors, and
// no pool is overloaded. On 100 seeds, cycle times have no trend in those with no
// drift.
//
// # The hard- scenarios
//
// A change's strength is measured on the mean of a statistic:
//
//   - spread: a service time's squared deviation. tail: whether it passes 39
//     minutes. modes: a cosine of it, with its troughs at the modes.
//   - segment: the logarithm of a service time, in the 5% of cases that change.
//   - xor: the parity of the three branches.
//   - order, alternation: whether the one activity precedes the other.
//   - loops: the squared deviation of the number of runs.
//   - batching: whether a task starts with another.
//   - queue: whether a task overtakes, if another waits.
//   - hours: whether a task ends after the old closing time.
//   - handovers: 1 for the favourite, −1 for the same person.
//   - later-values: the logarithm of the new value over the old.
//   - volume-hours: the gap between arrivals, in office hours. volume-dates: the
//     gap as a share of its day. seasons-volume: against the month's usual gap.
//   - service-load: the time since case and resource were both free.
//   - ramp-duration, wear, near-end: the service time. episode-30: its logarithm.
//     mixed-duration: that time in office hours.
//   - ramp-branch, episode-100, near-start, seasons-branch, mixed-insert,
//     mixed-boundary, wide: whether the activity is done.
//
// A slow change's shift is the slope of the statistic on how far the change has
// come, from 0 to 1. Where there are several changes, each is measured on the cases
// up to the next on each side. Under wear the statistic has its slope taken off. A
// reset must undo all of the wear, which a magnitude cannot say, so wear has a
// scenario for each strength.
//
// The tests use other seeds than the calibration did:
//
//   - On 200 seeds, each change is within 22% of its strength, and is placed within
//     the tolerance in 85% of the logs.
//   - On 60, no count, service time, sojourn time, cycle time or arrival gap shows
//     a change much better than its statistic. Changes of form, order, dependency,
//     queue and handover leave counts, service and cycle times put.
//   - On 100, a drift-free process has the same volume, length, cycle time and
//     waiting time in its first and last fifth, and no pool is overloaded.
//
// A -high scenario has fewer than 200 cases a day where its cycle is longer than a
// week.
package scenarios
