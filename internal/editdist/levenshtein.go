package editdist

import "math/bits"

// A bitBatch computes Levenshtein distances by Myers's bit-parallel method. A
// column of the usual table is kept as the differences between neighbouring
// cells, one bit for each event of the loaded trace. Traces of more than 64
// events are cut into strips, which are swept one after the other.
type bitBatch struct {
	unit    int     // the cost of any edit
	symbol  []int32 // by activity: from 1 for those in the batch, else 0
	present []int32 // the activities in the batch
	strips  []strip
	text    []int32  // the other trace, in symbols
	carries []deltas // by event of text: the difference along the strip's last row
}

// words holds 64 bits for each lane.
type words [Lanes]uint64

// deltas marks where a cell of the table is one more, or one less, than its neighbour.
type deltas struct{ plus, minus words }

// A strip is up to 64 consecutive events of each loaded trace.
type strip struct {
	events  words   // those that exist
	matches []words // by symbol: those of that activity
}

func (b *bitBatch) Load(traces []Trace) {
	b.number(traces)
	count := (longest(traces) + 63) / 64
	b.strips = append(b.strips, make([]strip, max(0, count-len(b.strips)))...)[:count]
	for i, s := range b.strips {
		b.strips[i] = strip{matches: zeroed(s.matches, len(b.present)+1)}
	}
	for lane, t := range traces {
		for i, activity := range t.Activities {
			s, bit := &b.strips[i/64], uint64(1)<<(i%64)
			s.events[lane] |= bit
			s.matches[b.symbol[activity]][lane] |= bit
		}
	}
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
	var carries []deltas
	if len(b.strips) > 1 {
		carries = b.topRow(t.Len())
	}
	for lane := range out {
		out[lane] = b.unit * t.Len()
	}
	var last deltas
	for i := range b.strips {
		s := &b.strips[i]
		sweep(s.matches, b.text, carries, &last)
		for lane := range out {
			events := s.events[lane]
			out[lane] += b.unit * (bits.OnesCount64(last.plus[lane]&events) - bits.OnesCount64(last.minus[lane]&events))
		}
	}
}

// topRow returns the carries into the first strip: each cell is one more.
func (b *bitBatch) topRow(n int) []deltas {
	var rising deltas
	for lane := range rising.plus {
		rising.plus[lane] = 1
	}
	b.carries = b.carries[:0]
	for range n {
		b.carries = append(b.carries, rising)
	}
	return b.carries
}

// sweepGo runs one strip along the text and stores its last column. It replaces
// the carries from the strip above with its own; a lone strip has none.
func sweepGo(matches []words, text []int32, carries []deltas, last *deltas) {
	for lane := range Lanes {
		last.plus[lane], last.minus[lane] = ^uint64(0), 0
	}
	for i, symbol := range text {
		if len(carries) == 0 {
			last.advance(&matches[symbol])
		} else {
			last.advanceCarrying(&matches[symbol], &carries[i])
		}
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
