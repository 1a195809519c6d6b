// Package traces edits the cases of a real event log, as package edits changes
// a model. It is the "what" of a planted drift; the simulator deals the cases
// out over the weeks, and says which of them an edit reaches.
//
// A [Source] is the log. A [Trace] is one of its cases while it is edited, an
// [Editor] makes the edits, and a [Builder] moves traces to their new weeks.
//
// # Moving cases
//
// A case goes only to a week in which its time of the week lies within the period,
// so the first and last weeks stay partial. Its date attributes move with it. Local
// hours are kept if there is a zone, and else those of UTC. The period ends at
// Tukey's fences, 1.5 interquartile ranges beyond the quartiles; cases with stray
// dates move into it. Cases with no time are left out, with a warning.
//
// Fewer cases than the log has are a sample, over the same period. With more, or
// with a drift of the volume or the mix, each case comes in each week by chance
// until there are enough, in the twin too. Cases then recur, and their ids are
// numbers.
//
// # Edits
//
//   - remove and skippable take events out, but never all of a case. The others
//     keep their times.
//   - insert, duplicate and loopable put an event into the pause that is there. A
//     new activity is a copy of its neighbour, and a known one of a real event.
//   - swap and move take along the events' resources, attributes and service times.
//   - Texts that new shares do not list share the rest.
//   - A change of the mix brings all that its cases differ in.
//
// A case still begins when it arrived. Events move in the hours of the week in
// which the log has work, and by whole days, minutes or seconds if its times are
// such. Numbers land on values that the log has, within their range.
//
// An edit that changes no case after its position, or in one spell of a recurring
// drift, is an error; the suite planted then deals the log anew.
package traces
