//go:build !amd64

package editdist

func sweep(matches []words, text []int32, carries []deltas, last *deltas) {
	sweepGo(matches, text, carries, last)
}

func extendRows([]row, uint16, uint16, uint16) { panic("editdist: no vector kernel") }
