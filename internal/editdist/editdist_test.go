package editdist

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/simd"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// textbook is the recurrence as the paper prints it.
func textbook(c Costs, a, b Trace) int {
	d := make([][]int, a.Len()+1)
	for i := range d {
		d[i] = make([]int, b.Len()+1)
		for j := range d[i] {
			var ways []int
			if i > 0 {
				ways = append(ways, d[i-1][j]+c.Indel+c.Bin*binOf(a.Bins, i-1))
			}
			if j > 0 {
				ways = append(ways, d[i][j-1]+c.Indel+c.Bin*binOf(b.Bins, j-1))
			}
			if i > 0 && j > 0 {
				cost := c.Bin * (max(binOf(a.Bins, i-1), binOf(b.Bins, j-1)) - min(binOf(a.Bins, i-1), binOf(b.Bins, j-1)))
				if a.Activities[i-1] != b.Activities[j-1] {
					cost += c.Rename
				}
				ways = append(ways, d[i-1][j-1]+cost)
			}
			if len(ways) > 0 {
				d[i][j] = slices.Min(ways)
			}
		}
	}
	return d[a.Len()][b.Len()]
}

// traces have lengths around the ends of strips, and codes around the end of 16 bits.
func traces(lengths ...int) *rapid.Generator[Trace] {
	return rapid.Custom(func(t *rapid.T) Trace {
		n := rapid.SampledFrom(lengths).Draw(t, "length")
		alphabet := rapid.SampledFrom([][]int32{{0, 1}, {0, 1, 2, 3, 4}, {1, 7}, {0, 1, 2}, {0, 65535, 65536}}).Draw(t, "alphabet")
		trace := Trace{Activities: rapid.SliceOfN(rapid.SampledFrom(alphabet), n, n).Draw(t, "activities")}
		if rapid.Bool().Draw(t, "timed") {
			trace.Bins = rapid.SliceOfN(rapid.Uint8Max(4), n, n).Draw(t, "bins")
		}
		return trace
	})
}

var costs = rapid.SampledFrom([]Costs{
	{1, 1, 0}, {3, 3, 0}, {1, 1, 1}, {2, 1, 0}, {1, 4, 2}, {9, 1, 1}, {500, 300, 100}, {70000, 1, 1}, {1, 1, 9000},
})

func TestBatchMatchesTheTextbookOnEveryPath(t *testing.T) {
	some := traces(0, 1, 2, 5, 9, 63, 64, 65, 130)
	rapid.Check(t, func(t *rapid.T) {
		c := costs.Draw(t, "costs")
		batch := NewBatch(c)
		for range 2 { // a second load must forget the first
			kinds := rapid.SliceOfN(some, 1, 3).Draw(t, "loaded")
			loaded := slices.Repeat(kinds, Lanes)[:rapid.SampledFrom([]int{3, 17, Lanes}).Draw(t, "lanes")]
			other := some.Draw(t, "other")
			var want []int
			for _, kind := range kinds {
				want = append(want, textbook(c, other, kind))
			}
			for path := range simd.Each() {
				var got [Lanes]int
				batch.Load(loaded)
				batch.Distances(other, &got)
				for lane := range loaded {
					if got[lane] != want[lane%len(kinds)] {
						t.Fatalf("%v, lane %d: got %d, want %d", path, lane, got[lane], want[lane%len(kinds)])
					}
				}
			}
		}
	})
}

// TestBandsLoseNothing has traces that are alike but far shifted, whose best edits leave a narrow band.
func TestBandsLoseNothing(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), Costs{Rename: 2, Indel: 2}
	source := make([]int32, 1000)
	for i := range source {
		source[i] = random.Int32N(30)
	}
	var all []Trace
	for i := range 14 {
		from, length := random.IntN(1+i*20), [...]int{600, 600, 640, 300, 70}[i%5]
		trace := Trace{Activities: slices.Clone(source[from:][:length])}
		for range i * i {
			trace.Activities[random.IntN(length)] = random.Int32N(30)
		}
		all = append(all, trace)
	}
	for i, a := range all {
		loaded := all[i/2:][:1+i%3]
		for lane, b := range loaded {
			want := c.weighted(t.Context(), a, b)
			if got := c.Distance(a, b); got != want {
				t.Errorf("trace %d: got %d, want %d", i, got, want)
			}
			for path := range simd.Each() {
				var got [Lanes]int
				batch := NewBatch(c)
				batch.Load(loaded)
				if batch.Distances(a, &got); got[lane] != want {
					t.Errorf("%v, trace %d, lane %d: got %d, want %d", path, i, lane, got[lane], want)
				}
			}
		}
	}
}

func TestAlignTurnsOneTraceIntoTheOtherAtTheLeastCost(t *testing.T) {
	some := traces(0, 1, 3, 4, 8)
	rapid.Check(t, func(t *rapid.T) {
		c, a, b := costs.Draw(t, "costs"), some.Draw(t, "a"), some.Draw(t, "b")
		total, edited := 0, [2]map[int]bool{{}, {}}
		for _, edit := range c.Align(a, b) {
			total += edit.Cost
			edited[0][edit.A], edited[1][edit.B] = true, true
		}
		distance := c.Distance(a, b)
		if want := textbook(c, a, b); total != want || distance != want {
			t.Fatalf("the edits cost %d and the distance is %d, want %d", total, distance, want)
		}
		var kept [2][][2]int
		for side, trace := range []Trace{a, b} {
			for i, activity := range trace.Activities {
				if !edited[side][i] {
					kept[side] = append(kept[side], [2]int{int(activity), binOf(trace.Bins, i)})
				}
			}
		}
		if !slices.Equal(kept[0], kept[1]) {
			t.Fatalf("the events without an edit differ: %v", kept)
		}
	})
}

func ExampleCosts_Align() {
	a := Trace{Activities: []int32{0, 1, 2}, Bins: []uint8{0, 0, 1}}
	b := Trace{Activities: []int32{0, 2}, Bins: []uint8{2, 1}}
	for _, edit := range (Costs{Rename: 3, Indel: 2, Bin: 1}).Align(a, b) {
		fmt.Println(edit.A, edit.B, edit.Cost)
	}
	// Output:
	// 0 0 2
	// 1 -1 2
}
