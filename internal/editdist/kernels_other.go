//go:build !amd64

package editdist

func sweepShort(matches []words, text []int32, last *deltas) { sweepShortGo(matches, text, last) }

func sweep(upper, lower []words, text []int32, carries []deltas, column *[2]deltas) {
	sweepGo(upper, lower, text, carries, column)
}

func extend(rows []row, events *[pass]event, rename uint16) { extendGo(rows, events, rename) }
