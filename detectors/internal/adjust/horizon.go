package adjust

import (
	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// A Horizon says how many observations of something are expected to lie beyond the
// end of the log, and so up to where it can be judged.
type Horizon struct {
	// Smear is how many cases begin before it is seen in a fairly slow one.
	Smear int
	cases segment.Span
	// unseen holds their number in the cases before each of the positions, which go
	// back from the end in ever longer steps.
	positions []int
	unseen    []float64
}

// Horizon takes a sample of the seconds into a case at which something is seen, and
// the share of the cases that have it.
func (p *Period) Horizon(lags []float32, rate float64) Horizon {
	h := Horizon{cases: p.Cases, positions: []int{p.log.Len()}, unseen: []float64{0}}
	if !p.HasTimes() {
		return h
	}
	n := len(p.began)
	if h.Smear = p.Overlap; len(lags) > 0 { // what has no time of its own may be set at any
		if lag := float64(sample.Quantile(sample.Sorted(lags), 0.9)) * float64(second); lag > 0 {
			h.Smear = int(min(lag/float64(max(p.longCycle, 1)), 1) * float64(p.Overlap))
		}
	}
	for back := 1; back < n; back += 1 + back/8 {
		h.positions = append(h.positions, n-back)
	}
	h.positions, h.unseen = append(h.positions, 0), make([]float64, len(h.positions)+1)
	for _, lag := range lags {
		t := p.end - eventlog.Time(tuning.LagMargin*lag*float32(second))
		if t >= p.began[n-1] {
			continue
		}
		// A long lag is rare in the sample, as only the earlier cases could show it.
		first, shown := p.Position(t+1), p.Position(p.end-eventlog.Time(lag*float32(second))+1)
		weight := rate / float64(len(lags)) * float64(n) / float64(max(shown, n/2))
		for i := 0; h.positions[i] > first; i++ {
			h.unseen[i] += weight * float64(h.positions[i]-first)
		}
	}
	return h
}

// Judged returns the cases in which what is missing cannot pass for a change, in a
// series whose sum gains so much variance with each case.
func (h Horizon) Judged(variance float64) segment.Span {
	for i, to := range h.positions {
		shows := false
		for j := i + 1; j < len(h.positions) && !shows && h.unseen[i] > tuning.Unseen; j++ {
			missing := h.unseen[i] - h.unseen[j]
			shows = missing > tuning.Unseen && missing*missing > tuning.Unseen*variance*float64(to-h.positions[j])
		}
		if !shows {
			return segment.Span{Start: h.cases.Start, End: max(min(to, h.cases.End), h.cases.Start)}
		}
	}
	return h.cases
}
