package editdist

import (
	"context"
	"math/bits"
	"slices"
)

// Distance returns the least total cost of edits that turn a into b. Where all
// edits cost the same, it takes time for the length times the distance.
func (c Costs) Distance(a, b Trace) int {
	distance, _ := c.DistanceContext(context.Background(), a, b)
	return distance
}

// DistanceContext is [Costs.Distance], but gives up with ctx's error.
func (c Costs) DistanceContext(ctx context.Context, a, b Trace) (int, error) {
	if c.isUniform() && min(a.Len(), b.Len()) > leastSlack { // or else the band's tables cost more than they save
		return c.Indel * levenshtein(ctx, a.Activities, b.Activities), ctx.Err()
	}
	return c.weighted(ctx, a, b), ctx.Err()
}

func (c Costs) isUniform() bool { return c.Bin == 0 && c.Rename == c.Indel }

// levenshtein does for one pair what a bitBatch does for many. Neither trace is empty.
func levenshtein(ctx context.Context, rows, text []int32) (edits int) {
	matches := make([][2]uint64, 1+max(slices.Max(rows), slices.Max(text))) // by activity
	carries := make([][2]uint8, len(text))
	b := band{below: max(len(rows)-len(text), 0), above: max(len(text)-len(rows), 0), slack: leastSlack}
	b.widen(func() int {
		edits = len(text)
		for i := range carries {
			carries[i] = [2]uint8{1, 0}
		}
		for first := 0; first < len(rows) && ctx.Err() == nil; first += stripRows {
			var events [2]uint64
			strip := rows[first:min(first+stripRows, len(rows))]
			for i, activity := range strip {
				matches[activity][i/64] |= 1 << (i % 64)
				events[i/64] |= 1 << (i % 64)
			}
			from, to := b.columns(first, stripRows, len(text))
			plus, minus := sweepOne(matches, text[from:to], carries[from:to])
			for half, mask := range events {
				edits += bits.OnesCount64(plus[half]&mask) - bits.OnesCount64(minus[half]&mask)
			}
			for _, activity := range strip {
				matches[activity] = [2]uint64{}
			}
		}
		return slackFor(edits, len(rows), len(text))
	})
	return edits
}

// sweepOne is [sweepGo] for one lane, from the first column.
func sweepOne(matches [][2]uint64, text []int32, carries [][2]uint8) (plus, minus [2]uint64) {
	upperPlus, upperMinus, lowerPlus, lowerMinus := ^uint64(0), uint64(0), ^uint64(0), uint64(0)
	carries = carries[:len(text)]
	for i, activity := range text {
		match, carryPlus, carryMinus := &matches[activity], uint64(carries[i][0]), uint64(carries[i][1])
		same, rowPlus, rowMinus := across(match[0]|carryMinus, upperPlus, upperMinus)
		upperPlus, upperMinus = down(same, rowPlus<<1|carryPlus, rowMinus<<1|carryMinus)
		carryPlus, carryMinus = rowPlus>>63, rowMinus>>63
		same, rowPlus, rowMinus = across(match[1]|carryMinus, lowerPlus, lowerMinus)
		lowerPlus, lowerMinus = down(same, rowPlus<<1|carryPlus, rowMinus<<1|carryMinus)
		carries[i][0], carries[i][1] = uint8(rowPlus>>63), uint8(rowMinus>>63)
	}
	return [2]uint64{upperPlus, lowerPlus}, [2]uint64{upperMinus, lowerMinus}
}
