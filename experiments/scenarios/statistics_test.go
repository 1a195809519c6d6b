package scenarios_test

import (
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// A statistic gives each case of a log a score, or NaN. A change shows in the
// mean of the scores. Nothing here is shared with a detector.
type statistic func(l *eventlog.Log) []float64

// statistics names what shows each change of the suite hard. Times are in minutes.
var statistics = map[string]statistic{
	"hard-spread":  service("Triage").then(func(x float64) float64 { return (x - 15) * (x - 15) }),
	"hard-tail":    service("Admit").then(func(x float64) float64 { return indicator(x > 39) }),
	"hard-modes":   service("Admit").then(func(x float64) float64 { return math.Cos(math.Pi * (x - 30) / 3.7) }),
	"hard-segment": service("Close Ticket").then(math.Log).among("tier", "premium"),
	"hard-xor":     parity("Approve by Manager", "Request Quote", "Pay by Card"),
	"hard-order":   precedes("Scan", "Biopsy"),
	"hard-loops":   count("Check Documents").then(func(n float64) float64 { return (n - 2) * (n - 2) }),

	"hard-batching":     batched("Match Invoice"),
	"hard-queue":        overtakes("Triage"),
	"hard-hours":        endsAfter("Investigate", 15*time.Hour),
	"hard-handovers":    handedOn("Triage", "Close Ticket", 5),
	"hard-later-values": growth("amount", "Make Offer").then(math.Log),
	"hard-volume-hours": gaps(officeMinutes),
	"hard-volume-dates": shareOfDay,
	"hard-service-load": sinceFree("Triage"),

	"hard-ramp-duration": service("Register"),
	"hard-ramp-branch":   count("Request Quote"),
	"hard-episode-30":    service("Create Requisition").then(math.Log),
	"hard-episode-100":   count("Call Back"),
	"hard-alternation":   precedes("B", "A"),
	"hard-wear":          service("Admit"),
	"hard-near-start":    chosen("Approve by Manager", "Approve by Rule"),
	"hard-near-end":      service("Submit Application"),

	"hard-seasons-branch": count("Pay by Card"),
	"hard-seasons-volume": seasonalGaps,
	"hard-mixed-duration": serviceBy(officeMinutes, "Triage"),
	"hard-mixed-insert":   count("Check Budget"),
	"hard-mixed-boundary": count("Investigate Fraud"),
	"hard-wide":           count("B"),
}

var none = math.NaN()

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (s statistic) then(f func(float64) float64) statistic {
	return func(l *eventlog.Log) []float64 {
		scores := s(l)
		for c, x := range scores {
			if !math.IsNaN(x) {
				scores[c] = f(x)
			}
		}
		return scores
	}
}

// among leaves out the cases that lack a value of an attribute.
func (s statistic) among(name, value string) statistic {
	return func(l *eventlog.Log) []float64 {
		scores, a := s(l), column(l.CaseAttributes, name)
		code, _ := a.Labels.Code(value)
		for c := range scores {
			if a.Values[c] != float64(code) {
				scores[c] = none
			}
		}
		return scores
	}
}

func column(attributes []eventlog.Attribute, name string) *eventlog.Attribute {
	return &attributes[slices.IndexFunc(attributes, func(a eventlog.Attribute) bool { return a.Name == name })]
}

func eachCase(l *eventlog.Log, score func(c int) float64) []float64 {
	scores := make([]float64, l.Len())
	for c := range scores {
		scores[c] = score(c)
	}
	return scores
}

// firsts returns each case's first event of an activity, or -1.
func firsts(l *eventlog.Log, activity string) []int {
	code, known := l.Activities.Code(activity)
	events := make([]int, l.Len())
	for c := range events {
		if events[c] = slices.Index(l.Trace(c), code); known && events[c] >= 0 {
			from, _ := l.Span(c)
			events[c] += from
		} else {
			events[c] = -1
		}
	}
	return events
}

// atFirst scores each case by its first event of an activity.
func atFirst(l *eventlog.Log, activity string, score func(c, e int) float64) []float64 {
	events := firsts(l, activity)
	return eachCase(l, func(c int) float64 {
		if events[c] < 0 {
			return none
		}
		return score(c, events[c])
	})
}

// A clock counts minutes.
type clock func(eventlog.Time) float64

func allMinutes(t eventlog.Time) float64 { return t.Since(0) / 60 }

// officeMinutes runs from Monday to Friday, 8 to 18.
func officeMinutes(t eventlog.Time) float64 {
	const day = 24 * 60
	sinceMonday := allMinutes(t) - 4*day
	days := int(sinceMonday / day)
	open := float64(days/7*5+min(days%7, 5)) * 600
	if days%7 < 5 {
		open += min(max(math.Mod(sinceMonday, day)-8*60, 0), 600)
	}
	return open
}

func service(activity string) statistic { return serviceBy(allMinutes, activity) }

func serviceBy(minutes clock, activity string) statistic {
	return func(l *eventlog.Log) []float64 {
		return atFirst(l, activity, func(_, e int) float64 {
			if l.Start[e] == eventlog.NoTime {
				return none
			}
			return minutes(l.Complete[e]) - minutes(l.Start[e])
		})
	}
}

func sojourn(activity string) statistic {
	return func(l *eventlog.Log) []float64 { return atFirst(l, activity, l.Sojourn) }
}

func cycleTime(l *eventlog.Log) []float64 {
	return eachCase(l, func(c int) float64 { return l.Finished(c).Since(l.Began(c)) })
}

func count(activity string) statistic {
	return func(l *eventlog.Log) []float64 {
		code, known := l.Activities.Code(activity)
		return eachCase(l, func(c int) (n float64) {
			for _, a := range l.Trace(c) {
				n += indicator(known && a == code)
			}
			return n
		})
	}
}

// chosen is whether a case did a, among those that did a or b.
func chosen(a, b string) statistic {
	return func(l *eventlog.Log) []float64 {
		as, bs := count(a)(l), count(b)(l)
		return eachCase(l, func(c int) float64 { return as[c] / (as[c] + bs[c]) })
	}
}

// parity is whether a case did an odd number of the activities.
func parity(a, b, third string) statistic {
	return func(l *eventlog.Log) []float64 {
		as, bs, thirds := count(a)(l), count(b)(l), count(third)(l)
		return eachCase(l, func(c int) float64 { return math.Mod(as[c]+bs[c]+thirds[c], 2) })
	}
}

func precedes(a, b string) statistic {
	return func(l *eventlog.Log) []float64 {
		bs := firsts(l, b)
		return atFirst(l, a, func(c, e int) float64 { return indicator(e < bs[c]) })
	}
}

// batched is whether a task started together with another by the same resource.
func batched(activity string) statistic {
	return func(l *eventlog.Log) []float64 {
		batch := func(e int) [2]int64 { return [2]int64{int64(l.Start[e]), int64(l.Resource[e])} }
		sizes := map[[2]int64]int{}
		for _, e := range firsts(l, activity) {
			sizes[batch(e)]++
		}
		return atFirst(l, activity, func(_, e int) float64 { return indicator(sizes[batch(e)] > 1) })
	}
}

// overtakes is whether a task went before an older one, among the tasks that
// started while another waited. Every case must do the activity, and not first.
func overtakes(activity string) statistic {
	const reach = 80 // cases; more than ever wait
	return func(l *eventlog.Log) []float64 {
		events := firsts(l, activity)
		return atFirst(l, activity, func(c, e int) float64 {
			score := none
			for _, other := range events[max(c-reach, 0):min(c+reach, len(events))] {
				if ready := l.Complete[other-1]; ready < l.Start[e] && l.Start[e] < l.Start[other] {
					if ready < l.Complete[e-1] {
						return 1
					}
					score = 0
				}
			}
			return score
		})
	}
}

// sinceFree is the service time of a task that one resource does, from
// completions alone: the time since both the case and the resource were free.
func sinceFree(activity string) statistic {
	return func(l *eventlog.Log) []float64 {
		var ends []eventlog.Time
		for _, e := range firsts(l, activity) {
			ends = append(ends, l.Complete[e])
		}
		slices.Sort(ends)
		return atFirst(l, activity, func(_, e int) float64 {
			i, _ := slices.BinarySearch(ends, l.Complete[e])
			if i == 0 {
				return none
			}
			return l.Complete[e].Since(max(ends[i-1], l.Complete[e-1]))
		})
	}
}

func endsAfter(activity string, hour time.Duration) statistic {
	return func(l *eventlog.Log) []float64 {
		return atFirst(l, activity, func(_, e int) float64 {
			return indicator(math.Mod(allMinutes(l.Complete[e]), 24*60) > hour.Minutes())
		})
	}
}

// handedOn is 1 if a case went to the next of a pool's seats, which end the
// resources' names, -1 if it stayed, and else 0.
func handedOn(from, to string, seats int) statistic {
	return func(l *eventlog.Log) []float64 {
		seat := func(e int) int {
			name := l.Resources.Name(l.Resource[e])
			return int(name[len(name)-1])
		}
		givers := firsts(l, from)
		return atFirst(l, to, func(c, e int) float64 {
			step := (seat(e) - seat(givers[c]) + seats) % seats
			return indicator(step == 1) - indicator(step == 0)
		})
	}
}

// growth is the factor by which an activity changed an event attribute.
func growth(attribute, activity string) statistic {
	return func(l *eventlog.Log) []float64 {
		values := column(l.EventAttributes, attribute).Values
		return atFirst(l, activity, func(_, e int) float64 { return values[e] / values[e-1] })
	}
}

func gaps(minutes clock) statistic {
	return func(l *eventlog.Log) []float64 {
		return eachCase(l, func(c int) float64 {
			if c == 0 {
				return none
			}
			return minutes(l.Began(c)) - minutes(l.Began(c-1))
		})
	}
}

// seasonalGaps are the gaps between arrivals in units of their month's usual gap.
func seasonalGaps(l *eventlog.Log) []float64 {
	weights := []float64{1.4, 1.3, 1.1, 1, 0.9, 0.7, 0.6, 0.6, 0.9, 1.1, 1.3, 1.5} // those of the habit seasons
	plain := gaps(allMinutes)(l)
	return eachCase(l, func(c int) float64 { return plain[c] * weights[l.Began(c).UTC().Month()-1] })
}

// shareOfDay is the gap between arrivals where only dates are known: one day,
// divided among its cases. The first and last days are not whole, and have none.
func shareOfDay(l *eventlog.Log) []float64 {
	cases := map[eventlog.Time]float64{l.Began(0): none, l.Began(l.Len() - 1): none}
	for c := range l.Len() {
		cases[l.Began(c)]++
	}
	return eachCase(l, func(c int) float64 { return 1 / cases[l.Began(c)] })
}
