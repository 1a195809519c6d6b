// Package paper checks a run of the paper suite against what Brockhoff, Uysal and
// van der Aalst report in section V of "Time-aware Concept Drift Detection Using
// the Earth Mover's Distance". It stands between the run and its report.
//
// The paper reads its findings off plots. Here each is a claim with a measure and
// a bound, judged on every seed.
//
// Found means a detection within the tolerance. A peak is the highest value of the curve
// of window 600 within 200 cases of a change, and a floor is that curve's mean where both
// windows lie between two changes. These are the claims, each with what makes it true on
// a seed and, if it was not true on all of the seeds 2001 to 2040, on how many it was:
//
//   - All four Bose changes are found: none is missed.
//   - The third peak is above the second.
//   - Small windows give a noisier curve: on steady, its standard deviation is greater
//     at window 200 than at 800.
//   - The long-term drift is found (37 of 40).
//   - The share of controlled cases stays the same: it moves by less than 3.5 points,
//     or three standard errors.
//   - With a case every 45 minutes, waits are short: an event waits for under a minute
//     on average.
//   - Slower arrivals leave no sojourn peak: neither end of the 60-minute period has a
//     detection, or a peak of twice the floor at 45 minutes (39 of 40).
//   - Faster arrivals leave sojourn peaks: the 30-minute and the 25-minute period each
//     have such a peak at one end or both (39 of 40).
//   - 25 minutes peaks higher than 30: its higher peak is above that of 30.
//   - Faster arrivals raise the floor: both fast floors are above that at 45.
//   - Queues add peaks where nothing changed: inside a fast period the curve reaches
//     twice the floor at 45.
//   - Longer sojourns bring more questionnaires back: 2.5 points more questionnaires
//     are answered at 25 minutes than at 45.
//   - Without questionnaires, control flow is steady: time=none detects nothing.
//   - The edit costs matter little: the curves at costs 1 and 2 have a correlation
//     above 0.95.
//   - The time-induced drift is found with time bins: it is, with three bins.
//   - It is not found without time bins: time=none detects nothing.
//   - It affects the process only slightly: its peak rises less above the floor than
//     the third Bose peak.
//   - Large windows make its peak clearer: peak over floor is greater at window 600
//     than at 200 (37 of 40).
package paper
