package scan

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
)

// mostCurves is how many features a result shows along the log.
const mostCurves = 8

// result places, names and explains each accepted change, and gives the curve of
// its best witness.
func (s *scanner) result() detectors.Result {
	var result detectors.Result
	var shown []*feature
	for i, c := range s.changes {
		from, to := s.surroundings(c)
		witnesses := s.witnesses(from, c.span, to)
		if len(witnesses) == 0 {
			witnesses = []witness{c.finder}
		}
		best := witnesses[0].feature
		where, shape := s.shape(witnesses, from, c, to)
		d := explain(witnesses, from, span{min(c.start, where.start), max(c.end, where.end)}, to)
		if d.Position, d.Shape = s.offset+where.start, shape; shape != drift.Sudden {
			d.End = s.offset + where.end
		} else if i > 0 && s.undoes(best, s.changes[i-1], c) {
			d.Shape = drift.Recurring
		}
		result.Detections = append(result.Detections, d)
		if len(shown) < mostCurves && !slices.Contains(shown, best) {
			shown, result.Curves = append(shown, best), append(result.Curves, s.curve(best))
		}
	}
	return result
}

// shape returns where change c is, and how it unfolds. A span that the cases in
// progress can account for is the smear of a sudden change.
func (s *scanner) shape(witnesses []witness, from int, c change, to int) (span, drift.Shape) {
	if overlap := s.timeline.overlap; c.length() <= 3*overlap {
		if at, running := s.locate(witnesses, from, c, to); running || 2*c.length() <= 3*overlap {
			return span{at, at}, drift.Sudden
		}
	}
	if c.stepwise {
		return c.span, drift.Incremental
	}
	ramp := s.trim(witnesses[0], from, c.span, to)
	if witnesses[0].mixes(from, ramp, to) {
		return ramp, drift.Gradual
	}
	return ramp, drift.Incremental
}

// trim fits a slow change to its best witness, and returns the part of it that
// is fairly sure, since the ends of a ramp are vague.
func (s *scanner) trim(w witness, from int, c span, to int) span {
	const unlikely = 6 // the gain of a 95% region for two ends
	local := s.scratch.fill(w.feature, from, to, cellSize(to-from, 512))
	best := local.bestRamp(0, local.cells(), local.inCells(c))
	if best.length() == 0 {
		return c
	}
	sure := best
	for sure.length() > 2 {
		next := span{sure.start + 1, sure.end - 1}
		if local.advantage(0, local.cells(), best, next) > unlikely*w.inflation {
			break
		}
		sure = next
	}
	return local.inCases(sure)
}

// mixes tells a gradual change, in which old and new cases mix, from an
// incremental one, in which all move together: a mix is noisier than its parts.
// For a share the two are the same.
func (f *feature) mixes(from int, c span, to int) bool {
	if f.measure == nil {
		return true
	}
	noise := func(from, to int) float64 { return new(series).variance(f.total(from, to)) }
	step := f.total(c.middle(), to).mean() - f.total(from, c.middle()).mean()
	// Mixing in a straight line adds a sixth of the squared step; ask for half of that.
	return noise(c.start, c.end) > max(noise(from, c.start), noise(c.end, to))+step*step/12
}

// undoes reports whether change c takes f back to where it was before the previous change.
func (s *scanner) undoes(f *feature, previous, c change) bool {
	from, _ := s.surroundings(previous)
	_, to := s.surroundings(c)
	old, now := f.total(from, previous.start).mean(), f.total(c.end, to).mean()
	meanwhile := f.total(previous.end, max(c.start, previous.end)).mean()
	return math.Abs(now-old) < math.Abs(now-meanwhile)/4
}

// curve returns the mean of f in about a hundred equal parts of the log.
func (s *scanner) curve(f *feature) detectors.Curve {
	curve := detectors.Curve{Name: f.title() + f.valueUnit().axis}
	for from, size := 0, max(s.cases/100, 4); from < s.cases; from += size {
		to := min(from+size, s.cases)
		if mean := f.mean(from, to); !math.IsNaN(mean) {
			curve.Positions, curve.Values = append(curve.Positions, s.offset+(from+to)/2), append(curve.Values, mean)
		}
	}
	return curve
}
