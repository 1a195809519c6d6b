package simulator

import "math/rand/v2"

// A NoiseMix says in which proportions disturbed events go wrong in each way.
// The zero NoiseMix is an even one. Noise is drawn apart from the process, so
// it changes no queue and no choice.
type NoiseMix struct {
	// Missing events are lost, although no case loses them all.
	Missing float64 `most:"1" doc:"Events that are lost, but never all of a case."`
	// Extra events, which never happened, follow the disturbed ones.
	Extra float64 `most:"1" doc:"Events that are followed by one that takes no time, with a random activity of the first model."`
	// Swapped events exchange their times with the next.
	Swapped float64 `most:"1" doc:"Events that exchange their times with the next."`
}

func (n NoiseMix) total() float64 { return n.Missing + n.Extra + n.Swapped }

// chances returns the mix as chances for each event, which sum to level.
func (n NoiseMix) chances(level float64) NoiseMix {
	if n.total() == 0 {
		n = NoiseMix{1, 1, 1}
	}
	scale := level / n.total()
	return NoiseMix{n.Missing * scale, n.Extra * scale, n.Swapped * scale}
}

// disturb appends to into the events with noise at these chances, still in
// order of completion. An extra event takes no time, and has one of the given
// activities.
func (n NoiseMix) disturb(into, events []record, activities []int32, r *rand.Rand) []record {
	for i := 0; i < len(events); i++ {
		last := i == len(events)-1
		event, next := events[i], events[min(i+1, len(events)-1)]
		switch u := r.Float64(); {
		case u < n.Missing:
			if last && len(into) == 0 {
				into = append(into, event)
			}
		case u < n.Missing+n.Extra:
			at := event.complete + int64(r.Float64()*float64(next.complete-event.complete))
			into = append(into, event, record{
				activity: activities[r.IntN(len(activities))], resource: event.resource, start: at, complete: at, revisions: event.revisions,
			})
		case u < n.total() && !last:
			event.start, next.start = next.start, event.start
			event.complete, next.complete = next.complete, event.complete
			into = append(into, next, event)
			i++
		default:
			into = append(into, event)
		}
	}
	return into
}
