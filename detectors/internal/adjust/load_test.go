package adjust

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/driftbench/driftbench/detectors/internal/segment"
)

var loadGrid = segment.Grid{Span: segment.Span{End: 256}, Size: 1}

func seriesOf(mean func(cell int) float64) *segment.Series {
	cells := make([]segment.Tally, loadGrid.Cells()+1)
	for i := range loadGrid.Cells() {
		cells[i+1] = segment.Tally{N: 10, Sum: 10 * mean(i), Noise: 1}
	}
	return segment.NewSeries(loadGrid, false, cells)
}

func at(cell int) segment.Span { return segment.Span{Start: cell, End: cell} }

func TestAnEpisodeIsPutDownToManyQueuesThatSwellWithIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	late := func(cell int) float64 { return 0.3 + 0.5*float64(cell/230) + 0.1*random.Float64() }
	for queues, spared := range map[int]float64{1: 1, 4: 0} {
		var delays []*segment.Series
		for range queues {
			delays = append(delays, seriesOf(late))
		}
		if got := NewLoad(delays, 8).Spares(seriesOf(late), at(230), loadGrid.Span, []segment.Span{at(230)}, false); math.Abs(got-spared) > 0.2 {
			t.Errorf("%d of 8 queues spare %g, not %g", queues, got, spared)
		}
	}
}

func TestADelayThatRampsWithAChangeIsNoQueue(t *testing.T) {
	random, ramp := rand.New(rand.NewPCG(2, 2)), segment.Span{Start: 80, End: 170}
	rising := func(cell int) float64 {
		return 0.2 + 0.5*float64(min(max(cell-ramp.Start, 0), ramp.Length()))/float64(ramp.Length()) + 0.2*random.Float64()
	}
	if got := NewLoad([]*segment.Series{seriesOf(rising)}, 1).Spares(seriesOf(rising), ramp, loadGrid.Span, []segment.Span{ramp}, false); got != 1 {
		t.Errorf("it spares %g", got)
	}
}
