package window_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
)

func ExamplePositions() {
	fmt.Println(window.Positions(100, 40, 10), window.Positions(79, 40, 10))
	// Output: [40 50 60] []
}

func ExampleSizes() {
	defaults := []int{200, 400, 600, 800}
	for _, cases := range []int{6000, 1000, 400, 100, 39} {
		fmt.Println(window.Sizes(cases, nil, defaults))
	}
	fmt.Println(window.Sizes(1000, []int{500, 50, 50}, defaults))
	fmt.Println(window.Sizes(1000, []int{501}, defaults))
	// Output:
	// [200 400 600 800] <nil>
	// [200 400] <nil>
	// [100 200] <nil>
	// [25] <nil>
	// [] <nil>
	// [50 500] <nil>
	// [] two windows of 501 cases do not fit in a log of 1000; name a size of at most 500, or none
}

// tents is the curve of changes with the given heights, by position, cut off at ceiling.
func tents(size int, ceiling float64, changes map[int]float64) detectors.Curve {
	curve := detectors.Curve{Window: size, Positions: window.Positions(4000, size, 5)}
	for _, i := range curve.Positions {
		value := 0.0
		for at, height := range changes {
			value = max(value, height*(1-float64(max(i-at, at-i))/float64(size)))
		}
		curve.Values = append(curve.Values, min(value, ceiling))
	}
	return curve
}

func TestPeaks(t *testing.T) {
	type at = map[int]float64
	type curves = []detectors.Curve
	for name, c := range map[string]struct {
		curves curves
		want   []int
	}{
		"no curve":                {nil, nil},
		"at the threshold":        {curves{tents(200, 9, at{1000: 1})}, nil},
		"flat top":                {curves{tents(200, 2, at{1000: 8})}, []int{1000}},
		"at the curve's end":      {curves{tents(200, 9, at{150: 4})}, []int{200}},
		"weak beside strong":      {curves{tents(800, 9, at{1200: 8, 2400: 2})}, []int{1200, 2400}},
		"within one window":       {curves{tents(200, 9, at{1000: 3, 1180: 4})}, []int{1180}},
		"small window separates":  {curves{tents(800, 9, at{1200: 8}), tents(200, 9, at{1000: 2, 1300: 2})}, []int{1000, 1300}},
		"large window adds":       {curves{tents(200, 9, at{1000: 2}), tents(800, 9, at{2500: 2})}, []int{1000, 2500}},
		"higher peak places":      {curves{tents(200, 9, at{1050: 2}), tents(800, 9, at{1000: 3})}, []int{1000}},
		"far peak does not place": {curves{tents(200, 9, at{1500: 2}), tents(800, 9, at{1000: 3})}, []int{1500}},
	} {
		var got []int
		for _, peak := range window.Peaks(1, c.curves...) {
			got = append(got, peak.Position)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: peaks at %v, want %v", name, got, c.want)
		}
	}
}
