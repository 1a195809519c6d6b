//go:build !amd64

package editdist

func sweep(matches []words, text []int32, carries []deltas, last *deltas) {
	sweepGo(matches, text, carries, last)
}

func extend(rows []row, events *[pass]event, rename uint16) { extendGo(rows, events, rename) }
