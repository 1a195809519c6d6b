package detectors

import (
	"fmt"

	"github.com/driftbench/driftbench/drift"
)

// TooShort is the result of a detector that has fewer cases than it needs.
func TooShort(has, needs int) Result {
	text := fmt.Sprintf("The log is too short for this detector, which needs %d cases and can use %d.", needs, has)
	return Result{Analysed: &[2]int{}, Notes: []drift.Note{{Kind: drift.ShortNote, Text: text}}}
}

// Needing completes the result of a detector that can judge a position only with
// so many cases before it and after it, as windows and warm-ups ask. It narrows
// Analysed to those positions, and to the detections where they lie further out.
// If there are no such positions, it adds the note of [TooShort].
func (r Result) Needing(before, after, cases int) Result {
	usable := [2]int{0, cases}
	if r.Analysed != nil {
		usable = *r.Analysed
	}
	from, to := usable[0]+before, usable[1]-max(after-1, 0)
	if from >= to {
		r.Notes = append(r.Notes, TooShort(usable[1]-usable[0], before+max(after, 1)).Notes...)
		from, to = cases, 0
	}
	for _, d := range r.Detections {
		from, to = min(from, d.Position), max(to, min(d.Position+1, cases))
	}
	r.Analysed = &[2]int{min(from, to), to}
	return r
}
