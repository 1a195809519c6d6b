// Package prosimos gives a model the simulation parameters in a Prosimos JSON
// file, such as Simod learns from a log. It stands between package bpmn, which
// reads the graph, and the simulator.
//
// Entries for elements that the model lacks are ignored. If the model also has a
// task with no entry, the two files do not belong together, and are refused.
//
// # Sections
//
//   - Arrivals: the gap counts on the clock. A case that falls outside the calendar
//     comes at the next opening.
//   - Resources: each is a pool, however many profiles list it. One with no hours
//     or an amount of 0 is left out.
//   - Gateways: paths with no value share the rest equally. An inclusive split
//     draws each flow on its own and, if it took none, picks one in proportion.
//     Default flows are ordinary flows.
//   - branch_rules: of the flows whose rules hold, an inclusive split takes all,
//     and an exclusive one draws one in proportion. If none holds, the
//     probabilities decide. A text is neither less nor greater than a number.
//   - event_attributes are set when their task completes: by a draw, a Markov
//     chain, a formula or a regression tree. A formula must be linear in its own
//     attribute and one draw; others are ignored.
//   - prioritisation_rules: the lowest level goes first, in every queue.
//   - batch_processing: a batch closes when the first of its firing rules holds, or
//     at its size if it has none. Its times are multiplied by the factor for the
//     nearest size and, in a parallel batch, by the size.
//
// # Differences from Prosimos
//
//   - A fuzzy calendar is one week's granules, sampled systematically by their
//     probabilities, and repeated. It has the average open hours, and at least one
//     granule.
//   - Under multitask, a resource takes a fixed number of tasks at once: the mean
//     that its probabilities give, rounded.
//   - Each case has its own copy of a global attribute.
//   - Of a firing rule's terms, one counts: the weekday and hours, else the least
//     wait, else the size. ready_wt counts from the first item.
//   - Several batch sizes become their mean, apart from the items that go alone.
//   - Branch rules in a loop give way to the probabilities after
//     gateway_execution_limit tasks (1,000), counted in the hidden attribute
//     tasks_in_loops. Prosimos abandons the case.
//   - With more than six rules at one split, only the first few of those that hold
//     count.
//   - A number attribute may be negative, if its bounds allow. A formula takes an
//     absent one for 0.
//
// # Distributions
//
// They have had two layouts, which the number of parameters tells apart:
//
//	name            newer                     older, as in SciPy
//	uniform         min, max                  loc, scale, min, max
//	norm            mean, sd, min, max        the same
//	expon           mean, min, max            loc, scale, min, max
//	lognorm, gamma  mean, variance, min, max  shape, loc, scale, min, max
//	triang                                    shape, loc, scale, min, max
//	exponnorm                                 shape, loc, scale, min, max
//
// exponnorm is drawn from a gamma distribution with its first three moments. fix
// and histogram_sampling are read too. A value outside min and max is drawn again,
// and Infinity or NaN is no bound. If hardly any value is within them, the mean is
// used or, if that is outside too, their middle.
package prosimos
