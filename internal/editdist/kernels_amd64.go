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

func extend(rows []row, events *[pass]event, rename uint16) {
	switch simd.Active() {
	case simd.AVX512:
		extendAVX512(rows, events, rename)
	case simd.AVX2:
		extendAVX2(rows, events, rename)
	default:
		extendGo(rows, events, rename)
	}
}

//go:noescape
func sweepAVX512(matches []words, text []int32, carries []deltas, last *deltas)

//go:noescape
func sweepAVX2(matches []words, text []int32, carries []deltas, last *deltas)

//go:noescape
func extendAVX512(rows []row, events *[pass]event, rename uint16)

//go:noescape
func extendAVX2(rows []row, events *[pass]event, rename uint16)
