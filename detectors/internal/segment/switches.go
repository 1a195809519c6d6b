package segment

import "slices"

// Switches fits a series as going back and forth between two levels, of which a known
// change gives a first idea. A switch has no level of its own to be estimated, so it
// needs half the threshold of a step. The path comes from Viterbi training of a hidden
// Markov model with two states (Rabiner 1989, the segmental k-means procedure).
// It reports false unless the series switches again, and is independent otherwise.
func (t Test) Switches(s *Series, known, within Span) (f Fit, ok bool) {
	h := NewThreshold(t.Level)
	h.Base, h.Freedom = h.Base/2, s.freedom()
	levels := [2]float64{s.Over(Span{within.Start, known.Middle()}).Mean(), s.Over(Span{known.Middle(), within.End}).Mean()}
	var steps []int
	for range 4 {
		steps = s.viterbi(levels, h.needed(0))
		var states [2]Tally
		for i, from := range append([]int{0}, steps...) {
			to := s.cells()
			if i < len(steps) {
				to = steps[i]
			}
			states[i%2] = states[i%2].Plus(s.over(from, to))
		}
		if len(steps) == 0 {
			return f, false
		}
		levels = [2]float64{states[0].Mean(), states[1].Mean()}
	}
	spans := t.withoutSpells(s, stepSpans(steps), h)
	f = Fit{Series: s, Threshold: s.allowing(h, spans, t.evidence()), spans: spans}
	return f, len(spans) > 1 && f.Inflation == 1
}

// viterbi returns the cells at which the best path through two levels switches, if
// each switch costs so much.
func (s *Series) viterbi(levels [2]float64, penalty float64) (steps []int) {
	var costs [2]float64
	switched := make([][2]bool, s.cells())
	for i := range switched {
		cell, before := s.Cell(i), costs
		for state, level := range levels {
			switched[i][state] = before[1-state]+penalty < before[state]
			costs[state] = min(before[state], before[1-state]+penalty) + level*(cell.N*level-2*cell.Sum)/s.noise
		}
	}
	state := 0
	if costs[1] < costs[0] {
		state = 1
	}
	for i := len(switched) - 1; i > 0; i-- {
		if switched[i][state] {
			steps, state = append(steps, i), 1-state
		}
	}
	slices.Reverse(steps)
	return steps
}
