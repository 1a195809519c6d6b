package emd

import (
	"context"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/editdist"
)

// MaxVariants is the most distinct traces that two adjacent windows may hold
// between them. Memory grows with its square.
const MaxVariants = 8000

// A block is a stretch of a sweep whose variants fit in one table. At step k the
// windows of every size begin at case k*stride, so they all share the block.
type block struct {
	first, steps int     // its first step in the sweep, and how many it has
	stride       int     // cases from one step to the next
	reach        int     // cases in the largest pair of windows
	cases        []int32 // those that its steps cover

	variants []int32 // by point of the table, once it is loaded; cases then holds points
}

// entering returns the cases that are in the windows at a step, and were not at
// the one before.
func (b block) entering(step int) (from, to int) {
	from = step * b.stride
	to = min(from+b.reach, len(b.cases))
	if step > 0 {
		from = min(max(from, from-b.stride+b.reach), to)
	}
	return from, to
}

// tableSize is the most points that a block for windows up to a size may have.
// Neighbouring blocks overlap by two windows, so a larger table repeats less work.
func tableSize(size int) int { return min(max(5*size, 2048), MaxVariants*5/4) }

// plan cuts a sweep, whose largest window has the given size, into blocks.
func (s *space) plan(cases []int32, size, stride, steps int) ([]block, error) {
	if err := s.checkLimit(block{stride: stride, reach: 2 * size, cases: cases, steps: steps}); err != nil {
		return nil, err
	}
	var blocks []block
	seenIn := make([]int32, len(s.variants)) // the last block, counting from 1
	for first := 0; first < steps; {
		b := block{first: first, stride: stride, reach: 2 * size, cases: cases[first*stride:]}
		for points := 0; first+b.steps < steps; b.steps++ {
			from, to := b.entering(b.steps)
			for _, v := range b.cases[from:to] {
				if number := int32(len(blocks) + 1); seenIn[v] != number {
					seenIn[v] = number
					points++
				}
			}
			if points > tableSize(size) {
				break
			}
		}
		_, end := b.entering(b.steps - 1)
		b.cases = b.cases[:end]
		blocks, first = append(blocks, b), first+b.steps
	}
	return blocks, nil
}

// checkLimit refuses a sweep that has too many variants at any step.
func (s *space) checkLimit(sweep block) error {
	if min(sweep.reach, len(s.variants)) <= MaxVariants {
		return nil
	}
	counts, distinct, left := make([]int32, len(s.variants)), 0, 0
	for step := range sweep.steps {
		from, to := sweep.entering(step)
		for _, v := range sweep.cases[from:to] {
			if counts[v]++; counts[v] == 1 {
				distinct++
			}
		}
		if distinct > MaxVariants {
			return fmt.Errorf("the two windows of %d cases at position %d hold %d distinct traces, and the limit is %d; use windows of at most %d",
				sweep.reach/2, left+sweep.reach/2, distinct, MaxVariants, MaxVariants/2)
		}
		for _, v := range sweep.cases[left:min(left+sweep.stride, to)] {
			if counts[v]--; counts[v] == 0 {
				distinct--
			}
		}
		left += sweep.stride
	}
	return nil
}

// load makes the table hold the costs that a block needs, and returns the block
// in the table's numbering.
func (s *space) load(ctx context.Context, b block) (block, error) {
	whole := s.whole || len(s.variants) <= tableSize(b.reach/2)
	var spans []span
	pointOf := map[int32]int32{}
	point := func(variant int32) int32 {
		p, ok := pointOf[variant]
		if !ok {
			p, pointOf[variant] = int32(len(spans)), int32(len(spans))
			b.variants, spans = append(b.variants, variant), append(spans, never)
		}
		return p
	}
	if whole {
		for v := range s.variants {
			point(int32(v))
		}
	}
	b.cases = slices.Clone(b.cases)
	for step := range b.steps {
		from, to := b.entering(step)
		for c := from; c < to; c++ {
			p := point(b.cases[c])
			b.cases[c], spans[p] = p, spans[p].union(span{step, c / b.stride})
		}
	}
	if !s.whole {
		traces := make([]editdist.Trace, len(b.variants))
		for p, v := range b.variants {
			traces[p] = s.variants[v]
		}
		s.table.reset(traces)
	}
	s.whole = whole
	return b, s.table.fill(ctx, s.metric, spans)
}
