package editdist

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A bitBatch computes Levenshtein distances by Myers's bit-parallel method. A
// column of the usual table is kept as the differences between neighbouring
// cells, one bit for each event of the loaded trace. Traces of more than 64
// events are cut into strips, which are swept one after the other, within a [band].
type bitBatch struct {
	unit    int     // the cost of any edit
	symbol  []int32 // by activity: from 1 for those in the batch, else 0
	present []int32 // the activities in the batch
	lengths []int
	strips  []strip
	isShort bool     // half a strip holds each trace
	band    band     // its slack is what the last traces needed
	text    []int32  // the other trace, in symbols
	carries []deltas // by event of a tile of text: the difference along the strip's last row
}

const (
	stripRows = 128
	// tileColumns is how much of the text all strips pass while its carries are in the cache.
	tileColumns = 256
)

// words holds 64 bits for each lane.
type words [Lanes]uint64

// deltas marks where a cell of the table is one more, or one less, than its neighbour.
type deltas struct{ plus, minus words }

// A strip is up to stripRows consecutive events of each loaded trace, in two halves.
type strip struct {
	events  [2]words   // those that exist
	matches [2][]words // by symbol: those of that activity
	column  [2]deltas  // the latest
}

func (b *bitBatch) Load(traces []Trace) {
	b.number(traces)
	count := (longest(traces) + stripRows - 1) / stripRows
	b.strips, b.lengths = append(b.strips, make([]strip, max(0, count-len(b.strips)))...)[:count], b.lengths[:0]
	for i := range b.strips {
		s := &b.strips[i]
		s.events, s.matches = [2]words{}, [2][]words{zeroed(s.matches[0], len(b.present)+1), zeroed(s.matches[1], len(b.present)+1)}
	}
	for lane, t := range traces {
		b.lengths = append(b.lengths, t.Len())
		for i, activity := range t.Activities {
			s, half, bit := &b.strips[i/stripRows], i/64%2, uint64(1)<<(i%64)
			s.events[half][lane] |= bit
			s.matches[half][b.symbol[activity]][lane] |= bit
		}
	}
	b.isShort = count == 1 && b.strips[0].events[1] == words{}
}

// number gives symbols to the activities of the traces, so that a strip's size
// does not depend on how many others the log has.
func (b *bitBatch) number(traces []Trace) {
	for _, activity := range b.present {
		b.symbol[activity] = 0
	}
	b.present = b.present[:0]
	for _, t := range traces {
		for _, activity := range t.Activities {
			b.symbol = append(b.symbol, make([]int32, max(0, int(activity)+1-len(b.symbol)))...)
			if b.symbol[activity] == 0 {
				b.present = append(b.present, activity)
				b.symbol[activity] = int32(len(b.present))
			}
		}
	}
}

func (b *bitBatch) Distances(t Trace, out *[Lanes]int) {
	b.text = zeroed(b.text, t.Len())
	for i, activity := range t.Activities {
		if int(activity) < len(b.symbol) {
			b.text[i] = b.symbol[activity]
		}
	}
	if b.isShort {
		s := &b.strips[0]
		sweepShort(s.matches[0], b.text, &s.column[0])
		for lane, events := range &s.events[0] {
			out[lane] = b.unit * (len(b.text) + s.column[0].sum(lane, events))
		}
		return
	}
	b.band.below, b.band.above = 0, 0
	for _, length := range b.lengths {
		b.band.below, b.band.above = max(b.band.below, length-len(b.text)), max(b.band.above, len(b.text)-length)
	}
	needed := b.band.widen(func() (needed int) {
		b.sweepBand()
		for lane, length := range b.lengths {
			edits := len(b.text)
			for i := range b.strips {
				s := &b.strips[i]
				edits += s.column[0].sum(lane, s.events[0][lane]) + s.column[1].sum(lane, s.events[1][lane])
			}
			out[lane], needed = b.unit*edits, max(needed, slackFor(edits, length, len(b.text)))
		}
		return needed
	})
	// The next text is likely to need about as much.
	b.band.slack = max(needed+needed/64+leastSlack/4, b.band.slack-b.band.slack/64, leastSlack)
}

// sum adds up the differences at some events of a lane.
func (d *deltas) sum(lane int, events uint64) int {
	return bits.OnesCount64(d.plus[lane]&events) - bits.OnesCount64(d.minus[lane]&events)
}

// sweepBand leaves in each strip its last column within the band.
func (b *bitBatch) sweepBand() {
	for i := range b.strips {
		b.strips[i].column[0], b.strips[i].column[1] = firstColumn, firstColumn
	}
	for tile := 0; tile < len(b.text); tile += tileColumns {
		end := min(tile+tileColumns, len(b.text))
		b.carries = append(b.carries[:0], topRow()[:end-tile]...)
		for i := range b.strips {
			from, to := b.band.columns(i*stripRows, stripRows, len(b.text))
			if from, to = max(from, tile), min(to, end); from < to {
				s := &b.strips[i]
				sweep(s.matches[0], s.matches[1], b.text[from:to], b.carries[from-tile:], &s.column)
			}
		}
	}
}

// Along the table's edges each cell is one more than the last.
var (
	firstColumn = deltas{plus: words(slices.Repeat([]uint64{math.MaxUint64}, Lanes))}
	topRow      = sync.OnceValue(func() []deltas {
		return slices.Repeat([]deltas{{plus: words(slices.Repeat([]uint64{1}, Lanes))}}, tileColumns)
	})
)

// sweepShortGo runs traces of up to 64 events along the text, and stores their last column.
func sweepShortGo(matches []words, text []int32, last *deltas) {
	*last = firstColumn
	for _, symbol := range text {
		last.advance(&matches[symbol])
	}
}

// sweepGo moves a strip's column along some text, which is not empty. It replaces
// the carries from the strip above with its own.
func sweepGo(upper, lower []words, text []int32, carries []deltas, column *[2]deltas) {
	for i, symbol := range text {
		column[0].advanceCarrying(&upper[symbol], &carries[i])
		column[1].advanceCarrying(&lower[symbol], &carries[i])
	}
}

func (d *deltas) advance(match *words) {
	for lane := range Lanes {
		same, rowPlus, rowMinus := across(match[lane], d.plus[lane], d.minus[lane])
		d.plus[lane], d.minus[lane] = down(same, rowPlus<<1|1, rowMinus<<1)
	}
}

func (d *deltas) advanceCarrying(match *words, carry *deltas) {
	for lane := range Lanes {
		same, rowPlus, rowMinus := across(match[lane]|carry.minus[lane], d.plus[lane], d.minus[lane])
		d.plus[lane], d.minus[lane] = down(same, rowPlus<<1|carry.plus[lane], rowMinus<<1|carry.minus[lane])
		carry.plus[lane], carry.minus[lane] = rowPlus>>63, rowMinus>>63
	}
}

// across finds the cells of the next column that equal their upper left
// neighbour, and from them the differences along the rows.
func across(match, plus, minus uint64) (same, rowPlus, rowMinus uint64) {
	x := match | minus
	same = ((x&plus + plus) ^ plus) | x
	return same, minus | ^(same | plus), same & plus
}

// down returns the next column, given the differences along the row above each cell.
func down(same, rowPlus, rowMinus uint64) (plus, minus uint64) {
	return rowMinus | ^(same | rowPlus), same & rowPlus
}
