// Package stream detects changes in a stream of numbers, one value at a time
// and without allocating. It knows nothing of event logs: package signal feeds
// it from them, and package learners from a classifier's mistakes.
//
// With their default options [ADWIN], [CUSUM], [PageHinkley] and [Kifer] give
// the same alarms in any unit of the values, and ask for more evidence where
// neighbouring values depend on each other. [SPC] and [Klinkenberg] watch error
// rates, which have no unit. A constant stream raises no alarm in any of them.
//
// # Thresholds
//
//   - Unit. adwin scales its bound by the window's range and variance. cusum and
//     page-hinkley measure residuals in running standard deviations, and clip them at 3 so
//     that skew and rare events cannot set them off. kifer uses ranks.
//   - Rate. The thresholds of cusum, page-hinkley and kifer follow from rate, a bound
//     on false alarms per value (one in a million). adwin has delta, a bound per test.
//   - Dependence. Cases that share a queue are slow together. The detectors estimate
//     how many successive values are worth one, from the means of blocks of 8 to 4,096
//     values, and ask for that many times the evidence. They ask for more early in a
//     stream, whose slowest swings have not shown yet.
//   - Bursts. A plain column or an attribute may come from a queue. There, the sum
//     of cusum or page-hinkley must still be climbing after burst=80 values. burst=0
//     alarms sooner on a large step.
//
// # Differences from Gama's lecture "Change Detection"
//
//   - ADWIN's loop. The slide's condition is inverted: old values go while some cut
//     differs. Every bucket boundary is tried, every 32 values. All before the
//     clearest cut goes, with the bucket after it, so that one step gives one alarm.
//   - Page-Hinkley's tolerance. It is subtracted for rises and added for falls; the
//     slide's sign alarms on a steady stream.
//   - CUSUM's residual. It is the distance from the running mean. So measured, CUSUM
//     is Page-Hinkley with alpha=1, and the two differ only in their default
//     tolerance. Both are two-sided unless mode is up or down.
//   - SPC's comparisons. They are strict and begin after 30 values, so a constant
//     stream never alarms.
//   - Klinkenberg's band. The lecture gives no width. It is 5 standard errors of one
//     batch wide, taking the binomial error where the last batches varied less.
package stream
