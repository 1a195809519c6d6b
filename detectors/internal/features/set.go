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

// A growingSet is a list of cases until that is larger than a [Set] would be.
type growingSet struct {
	few  []int32
	many Set
}

func (g *growingSet) add(c, cases int) {
	if g.many != nil {
		g.many.Add(c)
	} else if g.few = append(g.few, int32(c)); len(g.few) > cases/32 {
		g.many, g.few = g.set(cases), nil
	}
}

// size may count a case of a small set more than once.
func (g *growingSet) size() int {
	size, _ := g.many.Count(g.many, 0, 64*len(g.many))
	return size + len(g.few)
}

func (g *growingSet) set(cases int) Set {
	if g.many != nil {
		return g.many
	}
	s := NewSet(cases)
	for _, c := range g.few {
		s.Add(int(c))
	}
	return s
}
