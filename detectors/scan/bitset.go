package scan

import "math/bits"

// A bitset is a set of cases.
type bitset []uint64

func newBitset(cases int) bitset { return make(bitset, (cases+63)/64) }

func (b bitset) add(c int) { b[c>>6] |= 1 << (c & 63) }

// without returns the cases of b that are not in other.
func (b bitset) without(other bitset) bitset {
	rest := make(bitset, len(b))
	for i := range b {
		rest[i] = b[i] &^ other[i]
	}
	return rest
}

// count returns how many of the cases [from, to) are in b, and how many of
// those are in hits too.
func (b bitset) count(hits bitset, from, to int) (all, both int) {
	for from < to {
		word, next := from>>6, min(to, from|63+1)
		some := b[word] >> (from & 63) << (64 - (next - from))
		all += bits.OnesCount64(some)
		both += bits.OnesCount64(some & (hits[word] >> (from & 63) << (64 - (next - from))))
		from = next
	}
	return all, both
}
