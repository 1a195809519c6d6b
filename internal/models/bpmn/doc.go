// Package bpmn reads and writes process models as BPMN 2.0 XML. It is the first
// step from a user's file to a simulation.
//
// Reading makes implicit splits, starts and ends explicit, joins the pools of a
// collaboration into one case, and applies BIMP's QBP annotations. An element that would change
// the flow and cannot be simulated is refused by id and name. What has no
// bearing on the flow is listed in the model's notes.
//
// # Elements
//
// Elements are matched by local name. Once read, they are simulated so:
//
//   - A sub-process, a transaction or a call to a process in the file runs its
//     content, and ends once, with its last token. With no start event, all that
//     has no incoming flow starts at once.
//   - A parallel join needs a token on each flow. An inclusive join waits for the
//     tokens that can still come; of joins that wait for each other, one goes on.
//   - Of several flows out of a task, those with no condition are always taken, and
//     the others as at an inclusive gateway.
//   - A catching event is a wait, and a link event a jump. A terminate end event
//     ends its sub-process or pool.
//   - An error, escalation or cancel goes to the nearest event that catches its
//     code. An error always interrupts, and ends the pool if none catches it.
//   - Compensation runs the handlers of the activities that have completed, the
//     latest first, and the thrower waits.
//   - In a timer a month is 30 days, and a cycle with no bound fires up to 100
//     times. A warning names a timer that is too long to fire against a default
//     time. No timer starts an event sub-process once only others of those still
//     run.
//
// A model keeps its own diagram. One that has none, or that gained elements on
// reading, is laid out afresh, with sub-processes and boundary events as plain
// paths.
//
// # Messages
//
//   - A message is kept until it is taken. A signal reaches those who wait at that
//     moment: other processes, boundary events and event sub-processes.
//   - A pool begins with each message to its start event, or else as the case
//     arrives.
//   - A task with messages both ways receives, works and sends. If it would so wait
//     for the answer to its own message, it sends first.
//   - One message starts all the runs of a task with a marker. Each run needs its
//     own if the task answers, or the sender has a marker too.
//   - A message from a pool that is not simulated is a plain wait at an event, and
//     nothing at a task.
//   - A case whose message is never sent ends where it waits; in a loop of
//     reminders, after 100 of them.
//
// # QBP annotations
//
// They may be on the process, the collaboration or the definitions. A block with no
// time and no probability counts as absent, and a blank distribution keeps its
// default. A boundary event with a duration fires after it. A section that has
// content and is not simulated is refused by name.
//
// Values are seconds whatever timeUnit says, as in the conversions of
// pix-framework:
//
//	type              mean   arg1       arg2
//	FIXED             value
//	EXPONENTIAL              mean
//	NORMAL            mean   deviation
//	LOGNORMAL, GAMMA  mean   variance
//	UNIFORM                  low        high
//	TRIANGULAR        mode   low        high
//
// A triangular distribution whose fields are not in that order of size is refused.
package bpmn
