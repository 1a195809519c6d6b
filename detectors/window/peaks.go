package window

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors"
)

// A Peak is a point of a curve that stands for one change.
type Peak struct {
	Position int
	// Window is the window size of the curve that the peak is on.
	Window int
	// Height is the curve's value there.
	Height float64
}

// Peaks turns curves into changes, in order of position. The curves must share
// one scale, on which higher means stronger evidence: where the threshold
// depends on window size or position, divide the values by it first. Values
// must not be NaN.
//
// A peak is above the threshold and highest within half a window; a flat top
// counts as its middle. One change lifts a curve for a window to either side,
// so of two peaks less than a window apart only the higher stays.
//
// Small windows tell close changes apart, and large ones see weak changes. So a
// larger window adds a peak only if it has none of the smaller windows' in its
// reach. If it has just one, and is the higher and within that one's window, it
// takes its place.
func Peaks(threshold float64, curves ...detectors.Curve) []Peak {
	curves = slices.Clone(curves)
	slices.SortStableFunc(curves, func(a, b detectors.Curve) int { return a.Window - b.Window })
	var peaks []Peak
	for _, curve := range curves {
		peaks = merge(peaks, thin(summits(curve, threshold)))
	}
	return peaks
}

// summits returns the points above the threshold that are highest within half
// a window. Of equal points that do not touch, the first counts.
func summits(curve detectors.Curve, threshold float64) []Peak {
	at, values := curve.Positions, curve.Values
	var found []Peak
	for first, last := 0, 0; first < len(values); first = last + 1 {
		height := values[first]
		for last = first; last+1 < len(values) && values[last+1] == height; {
			last++
		}
		// Looking both ways in step ends at the nearest higher point, which
		// keeps long slopes cheap.
		highest := height > threshold
		for step := 1; highest; step++ {
			before, after := first-step, last+step
			seesBefore := before >= 0 && (step == 1 || at[first]-at[before] <= curve.Window/2)
			seesAfter := after < len(values) && (step == 1 || at[after]-at[last] <= curve.Window/2)
			if !seesBefore && !seesAfter {
				found = append(found, Peak{at[(first+last)/2], curve.Window, height})
				break
			}
			highest = (!seesBefore || values[before] < height) && (!seesAfter || values[after] <= height)
		}
	}
	return found
}

// thin drops, from the highest peak down, the others within its window.
func thin(peaks []Peak) []Peak {
	byHeight := slices.Clone(peaks)
	slices.SortStableFunc(byHeight, func(a, b Peak) int { return cmp.Compare(b.Height, a.Height) })
	var kept []Peak
	covered := map[int]bool{}
	for _, peak := range byHeight {
		if covered[peak.Position] {
			continue
		}
		kept = append(kept, peak)
		for _, other := range peak.reach(peaks) {
			covered[other.Position] = true
		}
	}
	return inOrder(kept)
}

// merge adds the peaks of a larger window to those of the smaller ones.
func merge(smaller, larger []Peak) []Peak {
	var added []Peak
	for _, peak := range larger {
		switch near := peak.reach(smaller); {
		case len(near) == 0:
			added = append(added, peak)
		case len(near) == 1 && peak.Height > near[0].Height && len(near[0].reach([]Peak{peak})) == 1:
			near[0] = peak
		}
	}
	return inOrder(append(smaller, added...))
}

// reach returns the part of sorted that is less than a window from p.
func (p Peak) reach(sorted []Peak) []Peak {
	compare := func(other Peak, position int) int { return other.Position - position }
	from, _ := slices.BinarySearchFunc(sorted, p.Position-p.Window+1, compare)
	to, _ := slices.BinarySearchFunc(sorted[from:], p.Position+p.Window, compare)
	return sorted[from : from+to]
}

func inOrder(peaks []Peak) []Peak {
	slices.SortFunc(peaks, func(a, b Peak) int { return a.Position - b.Position })
	return peaks
}
