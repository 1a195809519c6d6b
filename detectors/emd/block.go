package emd

import (
	"context"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/editdist"
)

// maxVariants is the most distinct traces that two adjacent windows may hold
// between them. Memory grows with its square.
const maxVariants = 8000

// A block is a stretch of a sweep whose variants fit in one table. At step k the
// windows of every size begin at case k*stride, so they all share the block.
type block struct {
	first, steps int     // its first step in the sweep, and how many it has
	stride       int     // cases from one step to the next
	reach        int     // cases in the largest pair of windows
	cases        []int32 // those that its steps cover; points of the table, once it is loaded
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
func tableSize(size int) int { return min(max(5*size, 2048), maxVariants*5/4) }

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
	if min(sweep.reach, len(s.variants)) <= maxVariants {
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
		if distinct > maxVariants {
			return fmt.Errorf("the two windows of %d cases at position %d hold %d distinct traces, and the limit is %d; use windows of at most %d",
				sweep.reach/2, left+sweep.reach/2, distinct, maxVariants, maxVariants/2)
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
	n := s.number(b.reach / 2)
	b.cases = slices.Clone(b.cases)
	for step := range b.steps {
		from, to := b.entering(step)
		for c := from; c < to; c++ {
			b.cases[c] = n.point(b.cases[c], span{step, c / b.stride})
		}
	}
	return b, n.fill(ctx)
}

// loadPairs makes the table hold the costs within the first few pairs of windows, as many
// as fit. Each is a list of cases. It returns a block of one step for each.
func (s *space) loadPairs(ctx context.Context, pairs ...[]int32) ([]block, error) {
	size := len(slices.MaxFunc(pairs, func(a, b []int32) int { return len(a) - len(b) })) / 2
	n := s.number(size)
	var blocks []block
	for i, cases := range pairs {
		b := block{steps: 1, stride: 1, reach: len(cases), cases: cases}
		if err := s.checkLimit(b); err != nil {
			return nil, err
		}
		if i > 0 && !n.whole && len(n.variants)+len(cases) > tableSize(size) {
			break
		}
		b.cases = make([]int32, len(cases))
		for c, variant := range cases {
			b.cases[c] = n.point(variant, span{i, i})
		}
		blocks = append(blocks, b)
	}
	return blocks, n.fill(ctx)
}

// A numbering gives the points of the next table to variants.
type numbering struct {
	space    *space
	whole    bool // whether it has all the variants
	pointOf  map[int32]int32
	variants []int32 // by point
	spans    []span
}

// number starts a numbering for windows up to a size.
func (s *space) number(size int) *numbering {
	n := &numbering{space: s, whole: s.whole || len(s.variants) <= tableSize(size), pointOf: map[int32]int32{}}
	for v := 0; n.whole && v < len(s.variants); v++ {
		n.point(int32(v), never)
	}
	return n
}

// point returns that of a variant, which is in the windows during a span.
func (n *numbering) point(variant int32, during span) int32 {
	p, ok := n.pointOf[variant]
	if !ok {
		p, n.pointOf[variant] = int32(len(n.spans)), int32(len(n.spans))
		n.variants, n.spans = append(n.variants, variant), append(n.spans, never)
	}
	n.spans[p] = n.spans[p].union(during)
	return p
}

// fill makes the table hold the costs between the points whose spans meet.
func (n *numbering) fill(ctx context.Context) error {
	s := n.space
	if !s.whole {
		traces := make([]editdist.Trace, len(n.variants))
		for p, v := range n.variants {
			traces[p] = s.variants[v]
		}
		s.table.reset(traces)
	}
	s.whole, s.loaded = n.whole, n.variants
	return s.table.fill(ctx, s.metric, n.spans)
}
