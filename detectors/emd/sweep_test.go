package emd

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/simd"
)

// randomLog has traces of up to length events, drawn evenly from the activities.
func randomLog(seed uint64, cases, activities, length int) *eventlog.Log {
	random := rand.New(rand.NewPCG(seed, 0))
	log := &eventlog.Log{}
	for c := range cases {
		events := make([]eventlog.Event, length-random.IntN(length/2+1))
		for i := range events {
			events[i].Activity = strconv.Itoa(random.IntN(activities))
		}
		log.Append(strconv.Itoa(c), events...)
	}
	return log
}

func detect(spec string, log *eventlog.Log) (detectors.Result, error) {
	d, err := detectors.New(spec)
	if err != nil {
		return detectors.Result{}, err
	}
	return d.Detect(context.Background(), log)
}

func curvesOf(t rapid.TB, spec string, log *eventlog.Log) []detectors.Curve {
	result, err := detect(spec, log)
	if err != nil {
		t.Fatal(err)
	}
	return result.Curves
}

// checkAfresh compares every so many points of the curves with the distance
// between the languages of their two windows.
func checkAfresh(t rapid.TB, log *eventlog.Log, curves []detectors.Curve, every int) {
	for _, curve := range curves {
		for i := 0; i < len(curve.Values); i += every {
			at := curve.Positions[i]
			left, right := LanguageOf(log.Slice(at-curve.Window, at)), LanguageOf(log.Slice(at, at+curve.Window))
			want, err := Between(context.Background(), left, right, Costs{1, 1})
			if err != nil || math.Abs(curve.Values[i]-want) > 1e-9 {
				t.Fatalf("window %d at %d: got %v, want %v, %v", curve.Window, at, curve.Values[i], want, err)
			}
		}
	}
}

func TestSlidingMatchesFreshStarts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, from, to int) int { return rapid.IntRange(from, to).Draw(t, name) }
		log := randomLog(rapid.Uint64().Draw(t, "seed"), number("cases", 80, 150), number("activities", 1, 4), number("length", 0, 9))
		spec := fmt.Sprintf("emd:windows=%d+%d,stride=%d", number("small", 1, 15), number("large", 10, 40), number("stride", 1, 90))
		checkAfresh(t, log, curvesOf(t, spec, log), 3)
	})
}

func TestCurvesAreTheSameAcrossBlocksCoresAndPaths(t *testing.T) {
	log := randomLog(1, 3*tableSize(40), 6, 30)
	for _, spec := range []string{"emd:windows=15+40,stride=7", "emd:windows=15+40,stride=100"} {
		want := curvesOf(t, spec, log)
		checkAfresh(t, log, want, 5)
		for path := range simd.Each() {
			cores := runtime.GOMAXPROCS(1 + 2*int(path))
			if diff := cmp.Diff(want, curvesOf(t, spec, log)); diff != "" {
				t.Errorf("%s, %v: %s", spec, path, diff)
			}
			runtime.GOMAXPROCS(cores)
		}
	}
}

func TestASpaceServesAnyOrderOfCases(t *testing.T) {
	for _, length := range []int{6, 20} { // one table for all variants, and several
		log := randomLog(2, 2500, 3, length)
		variants, cases := variantsOf(log, nil)
		s := newSpace(variants, Costs{1, 1}, 1)
		for seed := range uint64(3) {
			order := rand.New(rand.NewPCG(seed, 0)).Perm(log.Len())[:300]
			var picked []int32
			for _, c := range order {
				picked = append(picked, cases[c])
			}
			curves, err := s.sweep(t.Context(), picked, []int{30}, 10)
			if err != nil {
				t.Fatal(err)
			}
			checkAfresh(t, log.Select(order, nil), curves, 1)
			checkFlow(t, s, picked[:30], picked[30:60], curves[0].Values[0])
		}
	}
}

func checkFlow(t *testing.T, s *space, left, right []int32, want float64) {
	moves, err := s.flow(t.Context(), slices.Concat(left, right))
	if err != nil {
		t.Fatal(err)
	}
	var from, to []int32
	total := 0.0
	for _, m := range moves {
		from, to = append(from, slices.Repeat([]int32{m.from}, m.cases)...), append(to, slices.Repeat([]int32{m.to}, m.cases)...)
		total += m.distance * float64(m.cases) / float64(len(left))
	}
	anyOrder := cmpopts.SortSlices(func(a, b int32) bool { return a < b })
	if !cmp.Equal(from, left, anyOrder) || !cmp.Equal(to, right, anyOrder) || math.Abs(total-want) > 1e-12 {
		t.Errorf("moves %v cost %v; want %v from %v to %v", moves, total, want, left, right)
	}
}

func TestTheLimitIsOnVariantsNotOnCases(t *testing.T) {
	_, err := detect("emd:windows=4100", randomLog(1, 8200, 20, 12))
	if err == nil || !strings.Contains(err.Error(), "use windows of at most 4000") {
		t.Errorf("got %v, want the limit", err)
	}
	log := detectortest.Log(1, 20_000, 10_000)
	checkAfresh(t, log, curvesOf(t, "emd:windows=9000,stride=1000", log), 1)
}
