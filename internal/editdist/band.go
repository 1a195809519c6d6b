package editdist

// A band is the diagonals of the table that are computed, after Ukkonen: those between the
// first cell's and the last cell's, and so many more on either side. The cells beyond it count as
// too dear, so the result is that of some edits. It is the least if leaving the band costs more.
type band struct {
	below, above int // by how much a loaded trace may be longer than the text, and shorter
	slack        int
}

// leastSlack is the width below which a band saves next to nothing.
const leastSlack = 32

// columns returns those of a text of n events that some rows need.
func (b band) columns(firstRow, rows, n int) (from, to int) {
	return min(max(firstRow-b.below-b.slack, 0), n), min(firstRow+rows+b.above+b.slack, n)
}

// slackFor returns the slack that proves a number of edits between two lengths to be the least.
func slackFor(edits, m, n int) int { return (edits - max(m-n, n-m)) / 2 }

// widen calls try until it returns no more slack than it had.
func (b *band) widen(try func() (needed int)) (needed int) {
	for needed = try(); needed > b.slack; needed = try() {
		b.slack = min(needed, 8*b.slack)
	}
	return needed
}
