package features

import (
	"iter"
	"math/bits"
)

// A Set is some cases of a log, a bit for each.
type Set []uint64

// NewSet returns the empty set for a log of so many cases.
func NewSet(cases int) Set { return make(Set, (cases+63)/64) }

// Add puts case c in the set.
func (s Set) Add(c int) { s[c>>6] |= 1 << (c & 63) }

// Has reports whether case c is in the set.
func (s Set) Has(c int) bool { return s[c>>6]>>(c&63)&1 != 0 }

// Count returns how many of the cases [from, to) are in s, and how many of those
// are in hits too.
func (s Set) Count(hits Set, from, to int) (all, both int) {
	for word, mask := range Words64(from, to) {
		some := s[word] & mask
		all, both = all+bits.OnesCount64(some), both+bits.OnesCount64(some&hits[word])
	}
	return all, both
}

// Words64 yields the words of a set that hold the cases [from, to), each with the
// mask of those cases.
func Words64(from, to int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for next := 0; from < to; from = next {
			if next = min(to, from|63+1); !yield(from>>6, ^uint64(0)>>(64-(next-from))<<(from&63)) {
				return
			}
		}
	}
}

// Both returns the cases that are in a and in b.
func Both(a, b Set) Set { return a.without(a.without(b)) }

func (s Set) without(other Set) Set {
	rest := make(Set, len(s))
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

// A growingSet is a list of words until that is larger than a [Set] would be, so far
// or in all. Cases come nearly in order, so the latest word is held back, which spares the cache.
type growingSet struct {
	latest word
	few    []word
	many   Set
}

type word struct {
	index int
	bits  uint64
}

// add puts case c in the set if the bit is 1, which takes no branch that is hard to predict.
func (g *growingSet) add(c int, bit uint64, cases int) {
	if c>>6 != g.latest.index {
		g.moveTo(c>>6, cases)
	}
	g.latest.bits |= bit << (c & 63)
}

func (g *growingSet) moveTo(index, cases int) {
	if g.many != nil {
		g.many[g.latest.index] |= g.latest.bits
	} else if g.few = append(g.few, g.latest); len(g.few) > min(cases/128, 64+index/2) {
		g.many, g.few = g.set(cases), nil
	}
	g.latest = word{index: index}
}

// size may count a case more than once.
func (g *growingSet) size() int {
	size, _ := g.many.Count(g.many, 0, 64*len(g.many))
	for _, w := range g.few {
		size += bits.OnesCount64(w.bits)
	}
	return size + bits.OnesCount64(g.latest.bits)
}

func (g *growingSet) set(cases int) Set {
	s := g.many
	if s == nil {
		s = NewSet(cases)
	}
	for _, w := range g.few {
		s[w.index] |= w.bits
	}
	s[g.latest.index] |= g.latest.bits
	return s
}
