// Package window holds what the detectors that compare two adjacent windows of
// cases share, between the log and their detections: where the windows stand
// ([Positions], [Sizes]), what is counted in them ([Feature]), how they slide
// ([Pair]) and how curves become changes ([Peaks]).
//
// At position i, with windows of size w, the left window holds the cases
// [i-w, i) and the right one [i, i+w).
package window

import (
	"fmt"
	"slices"
)

// smallest is the least size that [Sizes] chooses by itself. Fewer cases say
// too little about a process.
const smallest = 10

// FewestCases is the length of the shortest log for which [Sizes] chooses a size.
const FewestCases = 4 * smallest

// Positions returns where two windows of that size can meet in a log: from
// size to cases-size inclusive, in steps of stride. It is empty if they do not fit.
func Positions(cases, size, stride int) []int {
	positions := make([]int, 0, max(0, (cases-2*size)/stride+1))
	for i := size; i <= cases-size; i += stride {
		positions = append(positions, i)
	}
	return positions
}

// Sizes returns the window sizes to use on a log, ascending and without repeats.
//
// Sizes that the user named are kept, and one that the log cannot fill twice is
// an error. With none named, the defaults that fit twice are used. Where even
// the smallest default leaves the windows less than its own size to move in, a
// quarter of the log is added, unless that is below 10 cases. So a tiny log
// has no sizes.
func Sizes(cases int, named, defaults []int) ([]int, error) {
	sizes := slices.Clone(named)
	for _, size := range named {
		if size > cases/2 {
			return nil, fmt.Errorf("two windows of %d cases do not fit in a log of %d; name a size of at most %d, or none", size, cases, cases/2)
		}
	}
	if len(named) == 0 {
		sizes = slices.DeleteFunc(slices.Clone(defaults), func(size int) bool { return size > cases/2 })
		if cases < 3*slices.Min(defaults) && cases >= FewestCases {
			sizes = append(sizes, cases/4)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}
