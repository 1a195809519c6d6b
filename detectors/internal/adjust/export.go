package adjust

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// An export holds what happened in its period. So near its end it lacks whatever
// comes late in a case, or else the slow cases as a whole. Near its start it has the
// ends of older cases, or else only the slow ones of those. All of this follows from
// how long things take, which the rest of the log shows.

// Amid returns the cases of a range that had the usual company of others: none are
// missing that began before them, or while they ran.
func (p *Period) Amid(r segment.Span) segment.Span {
	start := min(max(r.Start, p.Cases.Start+2*p.Overlap), r.End)
	return segment.Span{Start: start, End: max(min(r.End, p.Cases.End-p.Overlap), start)}
}

func (p *Period) findExport() {
	n := len(p.began)
	cycles := func(r segment.Span) (seconds []float32) {
		for c := range p.sampled(r) {
			seconds = append(seconds, float32(p.finished[c].Since(p.began[c])))
		}
		return seconds
	}
	if from := p.firstUnpicked(cycles(p.Cases)); from > tuning.FewestCases {
		p.Cases.Start = from
		p.note(drift.ExportNote, "Of the cases that began before %s, the log seems to hold only those that closed later, so the first %d are not judged.", date(p.began[min(from, n-1)]), from)
	}
	p.skipCutStarts()
	horizon := p.Horizon(cycles(p.Cases), 1)
	whole, unfinished := horizon.Judged(0).End, horizon.unseen[0]
	if n-whole <= tuning.FewestCases {
		return
	}
	if to := horizon.Judged(1.0 / 4).End; n-to > tuning.FewestCases {
		p.Unfinished = n - to
	}
	closer := func(trace []int32) [2]int32 { return [2]int32{trace[max(len(trace)-2, 0)], trace[len(trace)-1]} }
	// An end that is odd gives a case away, and not every cut leaves one.
	if odd, usual := p.oddCases(segment.Span{Start: whole, End: n}, segment.Span{Start: p.Cases.Start, End: whole}, closer); float64(len(odd))-usual > unfinished/4 {
		p.note(drift.ExportNote, "The export has cut short some of the last %d cases, so each is judged only in the steps that it had time for.", n-whole)
	} else if to := n - p.Unfinished; to < n {
		p.Cases.End = to
		p.note(drift.ExportNote, "Of the cases that began from %s on, the log may lack the slow ones or their ends, so the last %d are not judged.", date(p.began[to]), n-to)
	}
}

// firstUnpicked returns the position from which hardly any case can be missing
// for having closed before the first one did.
func (p *Period) firstUnpicked(cycles []float32) int {
	opens := p.end
	for _, t := range p.finished {
		if t != eventlog.NoTime {
			opens = min(opens, t)
		}
	}
	slices.Sort(cycles)
	from := p.Position(opens)
	for unseen := 0.0; from > 0; from-- {
		quicker, _ := slices.BinarySearch(cycles, float32(opens.Since(p.began[from-1])))
		if unseen += float64(quicker) / float64(max(len(cycles)-quicker, 1)); unseen > 2*tuning.Unseen {
			break
		}
	}
	return from
}

// skipCutStarts skips the first cases that ran already as the export's period
// began. They start with an activity that later cases do, but seldom start with,
// and they show up before the longest pause within a case is over.
func (p *Period) skipCutStarts() {
	n := len(p.began)
	var pauses []eventlog.Time
	within := make([]bool, p.log.Activities.Len())
	for c := range p.sampled(p.Cases) {
		from, to := p.log.Span(c)
		for e := from + 1; e < to; e++ {
			if within[p.log.Activity[e]] = true; p.log.Complete[e-1] != eventlog.NoTime && p.log.Complete[e] != eventlog.NoTime {
				pauses = append(pauses, p.log.Complete[e]-p.log.Complete[e-1])
			}
		}
	}
	if slices.Sort(pauses); pauses == nil {
		return
	}
	head := min(p.Position(p.began[0]+sample.Quantile(pauses, 0.9995)+1), 3*n/4)
	odd, usual := p.oddCases(segment.Span{End: head}, segment.Span{Start: head, End: n}, func(trace []int32) [2]int32 { return [2]int32{trace[0]} })
	odd = slices.DeleteFunc(odd, func(c int) bool { return !within[p.log.Trace(c)[0]] })
	if float64(len(odd)) > 2*usual+1 {
		p.Skipped = append(p.Skipped, odd...)
		p.note(drift.ExportNote, "Left out %s among the first %d whose start the export seems to have cut off.", count(len(odd), "case"), odd[len(odd)-1]+1)
	}
}

// oddCases returns those in a range that have, at one end, activities that the
// usual cases seldom have there; and how many would by chance.
func (p *Period) oddCases(r, usual segment.Span, pick func(trace []int32) [2]int32) (odd []int, expected float64) {
	shares, cases, rare := map[[2]int32]float64{}, 0.0, 0.0
	for c := range p.sampled(usual) {
		shares[pick(p.log.Trace(c))]++
		cases++
	}
	for _, share := range shares {
		if share < tuning.RarestTrait*cases {
			rare += share
		}
	}
	for c := r.Start; c < r.End; c++ {
		if p.finished[c] != eventlog.NoTime && shares[pick(p.log.Trace(c))] < tuning.RarestTrait*cases {
			odd = append(odd, c)
		}
	}
	return odd, rare / max(cases, 1) * float64(r.Length())
}
