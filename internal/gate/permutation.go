package gate

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/driftbench/driftbench/internal/scoring"
)

// permutations is how many relabellings the gate's test draws.
const permutations = 10_000

// A cell is one of the gate's comparisons. An empty scenario stands for all.
type cell struct {
	detector contestant
	scenario string
	metric   *scoring.Metric
}

// A permutationTest asks how often calling other results "current" would show
// as clear a loss. It takes the greatest standardised loss over all cells, as
// Westfall and Young do, so its level holds for all comparisons together and
// what did not change costs no power.
type permutationTest struct {
	detectors []contestant
	// scenarios begins with "", for all together.
	scenarios []string
	blocks    []block
	paired    bool
}

// A block is a set of results that are interchangeable if nothing got worse:
// the two on one log where the seeds agree, or else all those of a scenario.
// A result is one seed of one run. It moves whole, with all its detectors,
// magnitudes and noise levels, since those share their random numbers.
type block struct {
	scenario int
	// results has a row for each result, of which the first current are the
	// current run's, and a column for each detector and metric. Columns are
	// centred, and more is worse.
	results [][]float64
	current int
}

// A result holds a tally for each detector.
type result []scoring.Tally

func newPermutationTest(before, after map[contestant]side) *permutationTest {
	t := &permutationTest{detectors: contestants(before), scenarios: []string{""}, paired: true}
	was, is := t.results(before, before), t.results(after, before)
	for _, source := range slices.SortedFunc(maps.Keys(was), scoring.LogID.Compare) {
		if len(t.scenarios) == 1 || t.scenarios[len(t.scenarios)-1] != source.Scenario {
			t.scenarios = append(t.scenarios, source.Scenario)
		}
		oldSeeds, oldResults := bySeed(was[source])
		newSeeds, newResults := bySeed(is[source])
		if !slices.Equal(oldSeeds, newSeeds) {
			t.paired = false
			t.addBlock(newResults, oldResults)
			continue
		}
		for i := range oldSeeds {
			t.addBlock(newResults[i:i+1], oldResults[i:i+1])
		}
	}
	return t
}

// results groups what a run shares with the baseline by scenario and log, and then by seed.
func (t *permutationTest) results(run, baseline map[contestant]side) map[scoring.LogID]map[uint64]result {
	grouped := map[scoring.LogID]map[uint64]result{}
	for d, name := range t.detectors {
		kinds := baseline[name].kinds()
		for _, id := range run[name].logs() {
			if !kinds[unseeded(id)] {
				continue
			}
			source := scoring.LogID{Scenario: id.Scenario, Log: id.Log}
			if grouped[source] == nil {
				grouped[source] = map[uint64]result{}
			}
			if grouped[source][id.Seed] == nil {
				grouped[source][id.Seed] = make(result, len(t.detectors))
			}
			grouped[source][id.Seed][d].Add(run[name][id])
		}
	}
	return grouped
}

func bySeed(results map[uint64]result) (seeds []uint64, sorted []result) {
	seeds = slices.Sorted(maps.Keys(results))
	for _, seed := range seeds {
		sorted = append(sorted, results[seed])
	}
	return seeds, sorted
}

func (t *permutationTest) columns() int { return len(t.detectors) * len(gateMetrics) }

// addBlock adds a block to the latest scenario, unless its results are all alike.
func (t *permutationTest) addBlock(current, baseline []result) {
	results := slices.Concat(current, baseline)
	b := block{scenario: len(t.scenarios) - 1, current: len(current)}
	for range results {
		b.results = append(b.results, make([]float64, t.columns()))
	}
	varies := false
	for column := range t.columns() {
		m := gateMetrics[column%len(gateMetrics)]
		value := func(r result) float64 { return m.Badness(m.Of(r[column/len(gateMetrics)])) }
		var mean scoring.Mean
		for _, r := range results {
			if v := value(r); !math.IsNaN(v) {
				mean.Sum, mean.N = mean.Sum+v, mean.N+1
			}
		}
		for i, r := range results {
			// An undefined figure stays 0, like one that only rounding parts from the mean.
			if centred := value(r) - float64(mean.Value()); math.Abs(centred) > 1e-9 {
				b.results[i][column], varies = centred, true
			}
		}
	}
	if varies {
		t.blocks = append(t.blocks, b)
	}
}

// chances returns the p-value of each cell that shows a loss.
func (t *permutationTest) chances() map[cell]scoring.Figure {
	weights := t.weights()
	observed := t.losses(make([]float64, len(weights)), weights)
	if slices.Max(observed) <= 0 {
		return nil
	}
	random := rand.New(rand.NewPCG(1, 1))
	worst, scratch := make([]float64, permutations), make([]float64, len(weights))
	for i := range worst {
		for _, b := range t.blocks {
			random.Shuffle(len(b.results), func(x, y int) { b.results[x], b.results[y] = b.results[y], b.results[x] })
		}
		worst[i] = slices.Max(t.losses(scratch, weights))
	}
	slices.Sort(worst)
	chances := map[cell]scoring.Figure{}
	for i, loss := range observed {
		if loss > 0 {
			asBad := permutations - sort.SearchFloat64s(worst, loss-1e-9)
			column := i % t.columns()
			at := cell{t.detectors[column/len(gateMetrics)], t.scenarios[i/t.columns()], gateMetrics[column%len(gateMetrics)]}
			chances[at] = scoring.Figure(asBad+1) / (permutations + 1)
		}
	}
	return chances
}

// weights returns, for each cell, one over the standard deviation of its sum
// under relabelling, or 0 if it cannot vary.
func (t *permutationTest) weights() []float64 {
	weights := make([]float64, len(t.scenarios)*t.columns())
	for _, b := range t.blocks {
		n, k := float64(len(b.results)), float64(b.current)
		for _, row := range b.results {
			for column, v := range row {
				variance := v * v * k * (n - k) / (n * (n - 1))
				weights[column] += variance
				weights[b.scenario*t.columns()+column] += variance
			}
		}
	}
	for i, variance := range weights {
		if variance > 0 {
			weights[i] = 1 / math.Sqrt(variance)
		}
	}
	return weights
}

// losses fills sums with each cell's standardised loss, under the present labelling.
func (t *permutationTest) losses(sums, weights []float64) []float64 {
	clear(sums)
	columns := t.columns()
	for _, b := range t.blocks {
		own := sums[b.scenario*columns:][:columns]
		for _, row := range b.results[:b.current] {
			for column, v := range row {
				own[column] += v
			}
		}
	}
	for from := columns; from < len(sums); from += columns {
		for column, v := range sums[from : from+columns] {
			sums[column] += v
		}
	}
	for i := range sums {
		sums[i] *= weights[i]
	}
	return sums
}
