package scan

import (
	"cmp"
	"slices"
)

// A group is the cases in which one key occurs.
type group struct {
	key   uint64
	cases bitset
}

// groups returns the cases of each key that keys yields for them. It keeps the
// most keys that are most frequent in the learnt cases, the earlier of equals.
func (v view) groups(most int, keys func(c int, into []uint64) []uint64) []group {
	type entry struct {
		group
		count int
	}
	var entries []entry
	var index keyIndex
	var buffer []uint64
	for c := range v.cases {
		buffer = keys(c, buffer[:0])
		for _, key := range buffer {
			i := index.of(key)
			if i == len(entries) {
				entries = append(entries, entry{group: group{key: key}})
			}
			if c < v.learnt {
				entries[i].count++
			}
		}
	}
	ranked := make([]*entry, len(entries))
	for i := range entries {
		ranked[i] = &entries[i]
	}
	slices.SortStableFunc(ranked, func(a, b *entry) int { return cmp.Compare(b.count, a.count) })
	kept := make([]group, min(most, len(ranked)))
	for i := range kept {
		ranked[i].cases = newBitset(v.cases)
		kept[i] = ranked[i].group
	}
	for c := range v.cases {
		buffer = keys(c, buffer[:0])
		for _, key := range buffer {
			if cases := entries[index.of(key)].cases; cases != nil {
				cases.add(c)
			}
		}
	}
	return kept
}

// A keyIndex numbers keys in order of first appearance. It is asked twice for
// every event, so a small direct-mapped cache stands before the map.
type keyIndex struct {
	numbers map[uint64]int
	recent  [1 << 11]struct {
		key    uint64
		number int // plus 1, so that 0 is an empty slot
	}
}

func (k *keyIndex) of(key uint64) int {
	slot := &k.recent[key*0x9e3779b97f4a7c15>>53]
	if slot.key != key || slot.number == 0 {
		if k.numbers == nil {
			k.numbers = map[uint64]int{}
		}
		if k.numbers[key] == 0 {
			k.numbers[key] = len(k.numbers) + 1
		}
		slot.key, slot.number = key, k.numbers[key]
	}
	return slot.number - 1
}

// link makes one key of two codes.
func link(a, b int32) uint64         { return uint64(uint32(a))<<32 | uint64(uint32(b)) }
func unlink(key uint64) (a, b int32) { return int32(key >> 32), int32(key) }
