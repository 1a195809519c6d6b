// Package baseline holds the published control-flow detectors that a new one is
// measured against, and two that know nothing and so show the floor. Like every
// detector, they read a log and give detections.
//
// Importing the package registers j-measure, window-count, martjushev,
// prodrift, graph-metrics, rinv, lcdd, never and periodic; make one with
// [detectors.New]. The first seven have two forms: ours, and with published=true
// that of the cdrift study. The sections below say where they differ.
//
// # j-measure and window-count
//
// Each case gets a value for every ordered pair of activities, looking span events ahead (by
// default the mean trace length). Two windows of 200 cases slide along the log, with an exact
// Kolmogorov-Smirnov test for each pair. Counts stop at 255. With more than 64 activities, only the
// 4,096 pairs that most often directly follow each other are measured; the study has neither limit.
//
//   - P-value. Published: the mean of all pairs' (pool=mean), in which a swap vanishes. Ours: the
//     least, times the number of pairs in the windows (pool=min).
//   - Change. Published: every dip at least 0.1 deep and 80 cases wide. Ours: a peak below p=0.001,
//     or with pool=mean such a dip; one in a window.
//   - J-measures. Published: exact. Ours: rounded to steps of 6%, for speed.
//
// # martjushev
//
// The same test of J-measures, in the same two forms. Both windows grow by step from min-window
// until they differ; at max-window the older is dropped and the newer split in two. A change is
// placed by repeated halving, and the search starts afresh after the newer window. Ours keeps the
// windows equal, where the study's can differ by a case. Neither form has the paper's handling of
// gradual and multi-order change.
//
// # prodrift
//
// A chi-square test compares the runs of two sliding windows, and a long streak of failed tests is
// a change. Two activities are concurrent if each directly follows the other. Where no run occurs
// twice, the detector is blind. Neither form has the paper's adaptive window.
//
//   - Concurrency holds. Published: over the whole log, which hides a swap. Ours: in three quarters
//     of the window-sized blocks in which the two meet.
//   - A run. Published: the set of pairs of activities in the transitive reduction of a case's
//     order, so loop counts are lost. Ours: the partial order of its events.
//   - Runs that occur once. Published: a row each. Ours: share one row, which keeps the test sharp
//     on a varied log.
//   - Streak. Published: a third of a window in tests: at stride 2, two thirds in cases. Ours: a
//     third of a window in cases.
//   - Position. Published: where the windows of its last test meet: at stride 2, a third of a
//     window before ours. Ours: the case whose arrival began it.
//
// # graph-metrics
//
// A test compares how often two windows take each edge of their graphs. The windows grow by a fifth
// until they differ, or reach max-window and move on. A difference counts once windows of half the
// size confirm it; the change is at the end of the first that do. Neither form has the paper's
// further metrics, such as degrees and density. Edges along one branch rise and fall together,
// which the test does not allow for, so lower p for a process with long alternative branches.
//
//   - Edges. Published: those of both windows, once PM4Py's Heuristics Miner has dropped the ones
//     below 5% of the busiest at each end. Ours: those that the dependency rule keeps in either
//     window.
//   - Activity counts. Published: must differ too, which hides a swap. Ours: play no part.
//   - Timing. Published: windowed: the last windows are cut to fit the log. Ours: online.
//
// The study's bugs: what it calls a G-test is Pearson's chi-square; its dependency threshold has no
// effect on the counts that it tests; and after max-window it goes on with 100 cases, whatever
// min-window is.
//
// # rinv
//
// For each relation, a stretch of mrid cases in which it always or never holds has two ends. Ends
// at most epsilon apart form a cluster, whose centre may be a change. It cannot see a change in
// frequencies alone.
//
//   - Relations. Published: directly follows. Ours: also eventually follows, for up to 4,096 pairs.
//   - An end. Published: any break, so every rare path (support=1); one for a case. Ours: needs
//     support of the mrid cases beyond it to break the rule; one for each relation.
//   - Changes. Published: every cluster from case mrid on. Ours: the largest clusters at least mrid
//     apart.
//
// The study's bugs: it never sets an eventually-follows relation, so those repeat the
// directly-follows ones; and its check that changes are mrid apart measures from indexes in a list,
// not from positions.
//
// # lcdd
//
// The first complete-window cases are taken to show every directly-follows relation. A change is a
// relation that is new, or that stays away for detection-window cases. A new complete window begins
// at the change. It cannot see a change in frequencies alone.
//
//   - A relation counts. Published: if one case shows it (support=1). Ours: if support cases of its
//     window do.
//   - Vanished relations. Published: at least two, in the first detection window. Ours: one, in
//     any; of those within stable-period cases of each other, the last places the change.
//
// The study's bug: a relation whose count has fallen to zero still passes for present. So nothing
// can vanish once the detection window slides, and stable-period has no effect.
package baseline
