package monitor

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A floor is a sign of dependence that batch means miss, as those need many of the runs
// or swings that they measure. It gives the zero threshold where it says nothing.
type floor struct {
	name  string
	shown func(*finding) segment.Threshold
}

// floors each have a log in the tests, as habits do.
var floors = []floor{
	{"level", (*finding).dependenceOfLevel},
	{"runs", (*finding).dependenceOfRuns},
	{"cases", (*finding).dependenceWithinCases},
}

// allowForDependence sets a finding's inflation by batch means, or by the highest floor.
func (f *finding) allowForDependence() {
	f.Threshold = f.asTest().Threshold(f.cells, f.span())
	for _, floor := range floors {
		if h := floor.shown(f); h.Inflation > f.Inflation {
			f.Inflation, f.Freedom = h.Inflation, h.Freedom
		}
	}
}

// dependenceOfLevel returns that of a delay's rank. A queue that is seldom long has had
// few tails, but its level has swung all along.
func (f *finding) dependenceOfLevel() (h segment.Threshold) {
	if f.family.Queues != features.IsQueue || f.score == adjust.Rank {
		return h
	}
	r := &f.m.spare
	level := finding{series: f.track.series[0], room: r}
	r.scores = level.series.scores(r.scores, f.history)
	level.tally(r.scores, f.cells.Size)
	return f.asTest().Threshold(level.cells, f.span())
}

// dependenceOfRuns returns that of a share, or of the attributes that a series is made of.
func (f *finding) dependenceOfRuns() segment.Threshold {
	h := segment.Threshold{Freedom: f.Freedom}
	for _, t := range f.tracks() {
		if t.isAttribute() || !f.isNumber() && f.joint == nil {
			h.Inflation = max(h.Inflation, f.runs(t))
		}
	}
	return h
}

// dependenceWithinCases returns that of the observations of one case, such as those of a
// long loop, by the cluster-robust variance of the difference in means (Liang and Zeger 1986).
func (f *finding) dependenceWithinCases() segment.Threshold {
	n := len(f.history)
	byCase, mean := make(map[int]float64, n), f.mean(0, n)
	var together, apart float64
	for i, x := range f.scores {
		part := (x - mean) / float64(n-f.split)
		if i < f.split {
			part = (mean - x) / float64(f.split)
		}
		earlier := byCase[f.history[i].index]
		byCase[f.history[i].index] += part
		together, apart = together+part*(part+2*earlier), apart+part*part
	}
	return segment.Threshold{Freedom: f.Freedom, Inflation: together / apart}
}

// runs returns the inflation of the variance by runs of like values, as in a cluster of
// cases or a batch. One label may have had only one. So it takes Cohen's kappa between
// neighbours over all of a track's grades, on each side of the change, as the
// correlation of a Markov chain.
func (f *finding) runs(t *track) float64 {
	history, split := f.history, f.split
	if f.joint != nil {
		f.m.spare.history = t.series[0].history(f.m.spare.history, false)
		history = f.m.spare.history
		split = firstAt(history, f.changed())
	}
	var same, chance, pairs float64
	for _, side := range [...][]observation{history[:split], history[split:]} {
		var counts [256]int
		repeats, equals := 0, 0
		for i := 1; i < len(side); i++ {
			counts[side[i-1].grade]++
			repeats, equals = repeats+b2i(side[i].grade == side[i-1].grade), equals+counts[side[i].grade]
		}
		same, chance, pairs = same+float64(repeats), chance+2*float64(equals)/float64(max(len(side), 1)), pairs+float64(max(len(side)-1, 0))
	}
	kappa := (same - chance) / (pairs - chance + 1)
	if kappa*math.Sqrt(pairs) < tuning.DependenceEvidence {
		return 1
	}
	return (1 + kappa) / (1 - kappa)
}
