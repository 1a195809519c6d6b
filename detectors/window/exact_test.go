package window_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/detectors/window"
)

func TestExactJMeasureRefinesTheRoundedOne(t *testing.T) {
	log := randomLog(rand.New(rand.NewPCG(3, 0)), 300)
	exact, err := window.ExactJMeasure(t.Context(), log, 0)
	if err != nil {
		t.Fatal(err)
	}
	rounded := window.JMeasure(log, 0)
	var both [][2]int32 // the exact item and the rounded one, of every value
	for c := range log.Len() {
		fine, coarse := exact.Feature(nil, c), rounded.Feature(nil, c)
		if len(fine) != len(coarse) {
			t.Fatalf("case %d has %d exact values and %d rounded ones", c, len(fine), len(coarse))
		}
		for i := range fine {
			both = append(both, [2]int32{fine[i], coarse[i]})
		}
	}
	slices.SortFunc(both, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	both, split := slices.Compact(both), 0
	for i := 1; i < len(both); i++ {
		a, b := both[i-1], both[i]
		if a[0] == b[0] || a[1] > b[1] || (exact.First(a[0]) == exact.First(b[0])) != (window.PairOf(a[1]) == window.PairOf(b[1])) {
			t.Fatalf("exact and rounded items disagree: %v, then %v", a, b)
		}
		if a[1] == b[1] {
			split++
		}
	}
	if split == 0 {
		t.Error("the exact measure tells no more values apart")
	}
}

// reduce returns the steps of a trace's run by the definition, as text.
func reduce(trace string, follows map[string]bool) string {
	before := func(i, j int) bool {
		a, b := trace[i:i+1], trace[j:j+1]
		return !follows[a+b] || !follows[b+a]
	}
	var edges []string
	for i := range len(trace) {
		reached := make([]bool, len(trace))
		for j := i + 1; j < len(trace); j++ {
			for k := i + 1; k < j; k++ {
				reached[j] = reached[j] || reached[k] && before(k, j)
			}
			if !reached[j] && before(i, j) {
				reached[j], edges = true, append(edges, trace[i:i+1]+trace[j:j+1])
			}
		}
	}
	slices.Sort(edges)
	return fmt.Sprint(slices.Compact(edges))
}

func TestAlphaRunsAgainstTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	var wide []byte // fills more than one word of bits, and sorts before the letters
	for activity := range byte(62) {
		wide = append(wide, '!'+activity)
	}
	for round := range 60 {
		// Traces walk along a few allowed steps, so that not all is concurrent.
		var next [5][2]byte
		for i := range next {
			next[i] = [2]byte{byte(random.IntN(5)), byte(random.IntN(5))}
		}
		traces, follows := make([]string, 30), map[string]bool{}
		for c := range traces {
			trace := slices.Clone(wide[:round%10/9*len(wide)])
			for at, left := byte(0), random.IntN(10); left >= 0; at, left = next[at][random.IntN(2)], left-1 {
				trace = append(trace, 'a'+at)
			}
			traces[c] = string(trace)
			for i := 1; i < len(trace); i++ {
				follows[traces[c][i-1:i+1]] = true
			}
		}
		runs, err := window.AlphaRuns(t.Context(), logOf(traces...))
		if err != nil {
			t.Fatal(err)
		}
		numbers := map[string]int32{}
		for c, trace := range traces {
			run := reduce(trace, follows)
			if _, met := numbers[run]; !met {
				numbers[run] = int32(len(numbers))
			}
			if got := runs(nil, c)[0]; got != numbers[run] {
				t.Fatalf("%q is run %d, want %d, in %q", trace, got, numbers[run], traces)
			}
		}
	}
}
