package editdist

import "github.com/driftbench/driftbench/internal/simd"

func sweepShort(matches []words, text []int32, last *deltas) {
	switch simd.Active() {
	case simd.AVX512:
		sweepShortAVX512(matches, text, last)
	case simd.AVX2:
		sweepShortAVX2(matches, text, last)
	default:
		sweepShortGo(matches, text, last)
	}
}

//go:noescape
func sweepShortAVX512(matches []words, text []int32, last *deltas)

//go:noescape
func sweepShortAVX2(matches []words, text []int32, last *deltas)

func sweep(upper, lower []words, text []int32, carries []deltas, column *[2]deltas) {
	switch simd.Active() {
	case simd.AVX512:
		sweepAVX512(upper, lower, text, carries, column)
	case simd.AVX2:
		sweepAVX2(upper, lower, text, carries, column)
	default:
		sweepGo(upper, lower, text, carries, column)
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
func sweepAVX512(upper, lower []words, text []int32, carries []deltas, column *[2]deltas)

//go:noescape
func sweepAVX2(upper, lower []words, text []int32, carries []deltas, column *[2]deltas)

//go:noescape
func extendAVX512(rows []row, events *[pass]event, rename uint16)

//go:noescape
func extendAVX2(rows []row, events *[pass]event, rename uint16)
