package monitor

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// queues are the ranks of the delays that have a memory and differ across a finding, in
// cells of some size of its observations.
type queues struct {
	moved []*segment.Series
	size  int
}

// queuesMove reports whether a queue that may decide a finding's series moved with it.
// That is one of its own activities, or any if those race, as all on either branch may decide that.
func (f *finding) queuesMove() bool {
	if f.family.Queues != features.Swayed {
		return false
	} else if f.queues != nil {
		return len(f.queues.moved) > 0
	}
	n := len(f.history)
	f.queues = &queues{size: max(min(n/256, (n-f.split)/8), 2)}
	activities := f.words().Subject.Activities
	ofAll := activities == nil || f.races(activities)
	for s := range f.m.eachSeries {
		if s.family.Queues != features.IsQueue || s.score != adjust.Rank || s.track.scale == nil || s.track.Summary {
			continue
		}
		if slices.Contains(activities, s.track.Subject.Activities[0]) {
			f.addQueue(s, tuning.Congested/2)
		} else if ofAll {
			f.addQueue(s, tuning.Congested)
		}
	}
	return len(f.queues.moved) > 0
}

func (f *finding) addQueue(delay *series, shift float64) {
	// What a whole case does goes with its own delays, and an event with those of its time.
	key := func(o *observation) int64 { return int64(o.now) }
	if f.joint != nil {
		key = func(o *observation) int64 { return int64(o.index) }
	}
	g, r := segment.Grid{Span: f.all(), Size: f.queues.size}, &f.m.spare
	cells := make([]segment.Tally, g.Cells()+1)
	r.history, r.scores = delay.history(r.history, false), r.scores[:0]
	next, split := 0, 0 // the finding's first observation that is no earlier, and the delays before its change
	for i := range r.history {
		at := key(&r.history[i])
		for next > 0 && key(&f.history[next-1]) >= at {
			next--
		}
		for next < len(f.history) && key(&f.history[next]) < at {
			next++
		}
		if next == 0 || next == len(f.history) {
			continue
		}
		rank, _, _, _ := delay.track.scale.Of(r.history[i].grade)
		cell := &cells[next/g.Size+1]
		if cell.N, cell.Sum, r.scores = cell.N+1, cell.Sum+rank, append(r.scores, rank); next < f.split {
			split++
		}
	}
	if adjust.QueueMoves(r.scores, split, shift) {
		f.queues.moved = append(f.queues.moved, segment.NewSeries(g, false, cells))
	}
}

// spared returns the part of a finding's gain that remains when its observations are
// matched by the queues that moved.
func (f *finding) spared() float64 {
	if !f.queuesMove() {
		return 1
	}
	coarse := finding{series: f.series, room: &f.m.spare}
	coarse.tally(f.scores, f.queues.size)
	return adjust.NewLoad(f.queues.moved, len(f.queues.moved)).Spares(coarse.cells, f.at(), f.all(), []segment.Span{f.at()}, false)
}

// races reports whether one of a finding's activities has been seen on both sides of
// another, or that is still to be learnt.
func (f *finding) races(activities []string) bool {
	if f.m.joints.count <= tuning.Lesson {
		return true
	}
	for s := range f.m.eachSeries {
		if s.track != nil && s.track.Kind == features.Flag && s.family.Perspective == drift.ControlFlow &&
			slices.ContainsFunc(s.track.Subject.Activities, func(a string) bool { return slices.Contains(activities, a) }) {
			return true
		}
	}
	return false
}
