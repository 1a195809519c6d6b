package editdist

import "github.com/driftbench/driftbench/internal/simd"

func sweep(matches []words, text []int32, carries []deltas, last *deltas) {
	switch simd.Active() {
	case simd.AVX512:
		sweepAVX512(matches, text, carries, last)
	case simd.AVX2:
		sweepAVX2(matches, text, carries, last)
	default:
		sweepGo(matches, text, carries, last)
	}
}

// extendRows does in every lane what [Costs.extend] does, for one event of the
// other trace. There is at least one row.
func extendRows(rows []row, activity, worth, rename uint16) {
	if simd.Active() == simd.AVX512 {
		extendAVX512(rows, activity, worth, rename)
	} else {
		extendAVX2(rows, activity, worth, rename)
	}
}

//go:noescape
func sweepAVX512(matches []words, text []int32, carries []deltas, last *deltas)

//go:noescape
func sweepAVX2(matches []words, text []int32, carries []deltas, last *deltas)

//go:noescape
func extendAVX512(rows []row, activity, worth, rename uint16)

//go:noescape
func extendAVX2(rows []row, activity, worth, rename uint16)
