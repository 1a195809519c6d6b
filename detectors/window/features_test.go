package window_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

// logOf returns a log of traces whose letters are their activities.
func logOf(traces ...string) *eventlog.Log {
	log := &eventlog.Log{}
	for _, trace := range traces {
		var events []eventlog.Event
		for _, activity := range trace {
			events = append(events, eventlog.Event{Activity: string(activity)})
		}
		log.Append(trace, events...)
	}
	return log
}

// randomLog has traces of up to 30 events over a, b and c, coded 0, 1 and 2.
func randomLog(random *rand.Rand, cases int) *eventlog.Log {
	traces := []string{"abc"}
	for len(traces) < cases {
		trace := make([]byte, random.IntN(1+random.IntN(31)))
		for i := range trace {
			trace[i] = "abc"[random.IntN(3)]
		}
		traces = append(traces, string(trace))
	}
	return logOf(traces...)
}

func ExamplePair_Slide() {
	log := logOf("ab", "ab", "ab", "ba", "ba", "ba")
	pair := window.NewPair(log, window.DirectlyFollows(log))
	ab := pair.Items(0)[0]
	curve, err := pair.Slide(context.Background(), "loss of a→b", 2, 1, func(int) float64 {
		return float64(pair.Count(ab).Left - pair.Count(ab).Right)
	})
	fmt.Println(curve.Positions, curve.Values, window.Peaks(0, curve), err)
	// Output: [2 3 4] [1 2 1] [{3 2 2}] <nil>
}

func TestPairAgainstCountingAfresh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	log := randomLog(random, 40)
	feature := window.JMeasure(log, 0).Feature
	pair := window.NewPair(log, feature)
	anywhere := func() window.Range {
		from := random.IntN(40)
		return window.Range{From: from, To: min(40, from+random.IntN(15))}
	}
	for range 300 {
		pair.Set(anywhere(), anywhere())
		left, right := anywhere(), anywhere()
		pair.Set(left, right)
		want := map[int32]window.Count{}
		for c := range log.Len() {
			for _, item := range feature(nil, c) {
				if left.From <= c && c < left.To {
					want[item] = window.Count{Left: want[item].Left + 1, Right: want[item].Right}
				}
				if right.From <= c && c < right.To {
					want[item] = window.Count{Left: want[item].Left, Right: want[item].Right + 1}
				}
			}
		}
		if got := pair.Present(); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("%v and %v hold %v, want %v", left, right, got, want)
		}
		for item, count := range want {
			if got := pair.Count(item); got != count {
				t.Fatalf("%v and %v hold item %d %v times, want %v", left, right, item, got, count)
			}
		}
	}
}

func TestMeasuresAgainstTheirDefinitions(t *testing.T) {
	const span = 3
	log := randomLog(rand.New(rand.NewPCG(2, 0)), 300)
	counts, js := window.FollowCount(log, span), window.JMeasure(log, span)
	levels := func(m window.Measure, c int) (byPair [9]float64) {
		for _, item := range m.Feature(nil, c) {
			byPair[window.PairOf(item)] = float64(item % 256)
		}
		return byPair
	}
	for c, trace := range log.IDs {
		gotCounts, gotJs := levels(counts, c), levels(js, c)
		for pair := range 9 {
			a, b := "abc"[pair/3:][:1], "abc"[pair%3:][:1]
			followed := 0.0
			for i := range trace {
				if trace[i] == a[0] && strings.Contains(trace[i+1:min(i+span, len(trace))], b) {
					followed++
				}
			}
			if gotCounts[pair] != followed {
				t.Errorf("%s, %s then %s: count %v, want %v", trace, a, b, gotCounts[pair], followed)
			}
			as, pb := float64(strings.Count(trace, a)), float64(strings.Count(trace, b))/float64(len(trace))
			if as == 0 || pb == 1 {
				continue
			}
			p := followed / as
			want := as / float64(len(trace)) * stat.KullbackLeibler([]float64{p, 1 - p}, []float64{pb, 1 - pb}) / math.Ln2
			if got := math.Exp2(1 + (gotJs[pair]-255)/12); math.Abs(got-want) > 0.03*want+1e-6 {
				t.Errorf("%s, %s then %s: J is %v, want %v", trace, a, b, got, want)
			}
		}
	}
}

func TestRuns(t *testing.T) {
	for name, c := range map[string]struct {
		traces string
		block  int
		want   []int32
	}{
		"concurrent":         {"abcd acbd acbd abcd", 2, []int32{0, 0, 0, 0}},
		"swapped once":       {"abcd abcd abcd acbd acbd acbd", 2, []int32{0, 0, 0, 1, 1, 1}},
		"beside a sequence":  {"xab axb abx xabx ab", 5, []int32{0, 0, 0, 1, 2}},
		"order still counts": {"xab axb abx byax", 4, []int32{0, 0, 0, 1}},
	} {
		log := logOf(strings.Fields(c.traces)...)
		runs, err := window.Runs(t.Context(), log, c.block)
		if err != nil {
			t.Fatal(err)
		}
		var got []int32
		for c := range log.Len() {
			got = runs(got, c)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: runs %v, want %v", name, got, c.want)
		}
	}
}
