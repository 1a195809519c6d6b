package contrast_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/contrast"
)

func halves(log *eventlog.Log, causes ...drift.Cause) *contrast.Contrast {
	return contrast.New(log, [2][2]int{{0, log.Len() / 2}, {log.Len() / 2, log.Len()}}, drift.Detection{Causes: causes})
}

func TestMarks(t *testing.T) {
	for want, parts := range map[contrast.Mark][][2]int{
		"":                {{500, 540}, {0, 5}, {500, 570}}, // the last has G = 9.86
		contrast.Added:    {{0, 12}},
		contrast.Lost:     {{1000, 0}},
		contrast.Commoner: {{500, 575}, {10, 40}}, // the first has G = 11.3
		contrast.Rarer:    {{1000, 940}},
	} {
		for _, part := range parts {
			if got := (contrast.Share{Part: part, Whole: [2]int{1000, 1000}}).Mark(); got != want {
				t.Errorf("%v of 1000 is marked %q, want %q", part, got, want)
			}
		}
	}
}

// The paths of a map are counted again in the traces as text, with the hidden steps taken out.
func TestAFlowAgainstBruteForce(t *testing.T) {
	log := detectortest.Log(1, 600, 300)
	for steps := 2; steps <= 8; steps++ {
		flow := halves(log).Flow(steps, 0, 0)
		names := map[int]string{contrast.Outside: "|"}
		for i, step := range flow.Steps {
			names[i] = step.Name
		}
		entered, left := map[int]bool{}, map[int]bool{}
		for _, p := range flow.Paths {
			var want [2]int
			for c := range log.Len() {
				text := "|"
				for _, a := range log.Trace(c) {
					if name := log.Activities.Name(a); slices.ContainsFunc(flow.Steps, func(s contrast.Step) bool { return s.Name == name }) {
						text += " " + name
					}
				}
				if strings.Contains(text+" |", names[p.From]+" "+names[p.To]) {
					want[c/300]++
				}
			}
			if left[p.From], entered[p.To] = true, true; p.Part != want {
				t.Errorf("%s → %s is in %v cases, want %v", names[p.From], names[p.To], p.Part, want)
			}
		}
		if len(flow.Steps) != steps || flow.HiddenSteps != 8-steps || len(entered) != steps+1 || len(left) != steps+1 {
			t.Errorf("of %d steps, %d are drawn, %d entered and %d left", steps, len(flow.Steps), len(entered)-1, len(left)-1)
		}
	}
}

func TestOnlyWhatChangedIsMarked(t *testing.T) {
	for _, step := range halves(detectortest.Log(1, 2000, 1000)).Flow(8, 20, 0).Steps {
		if ratio := step.Seconds[contrast.After] / step.Seconds[contrast.Before]; step.Mark() != "" || step.Pace != contrast.Slower || math.Abs(ratio-2) > 0.25 {
			t.Errorf("all work takes twice as long, and yet %+v", step)
		}
	}
	steady := halves(detectortest.Log(1, 30_000))
	flow := steady.Flow(8, 20, 0)
	if slices.ContainsFunc(flow.Steps, func(s contrast.Step) bool { return s.Mark()+s.Pace != "" }) ||
		slices.ContainsFunc(flow.Paths, func(p contrast.Path) bool { return p.Mark() != "" }) || len(steady.Distributions()) != 1 {
		t.Errorf("nothing changed, and yet %+v", flow)
	}
	if steady.Read() != [2]int{10_000, 10_000} {
		t.Errorf("%v cases were read", steady.Read())
	}
}

// Of 40 clerks, number 7 leaves and number 8 does that work too.
func TestADistributionShowsWhatItsCauseNames(t *testing.T) {
	log := &eventlog.Log{}
	amounts := eventlog.Attribute{Name: "amount", Kind: eventlog.Number}
	for c := range 4000 {
		clerk, amount := c%40, float64(c%1000)
		if c >= 2000 {
			if amount *= 2; clerk == 7 {
				clerk = 8
			}
		}
		log.Append("", eventlog.Event{Activity: "pay", Resource: fmt.Sprint("clerk ", clerk)})
		amounts.Values = append(amounts.Values, amount)
	}
	log.CaseAttributes = []eventlog.Attribute{amounts}
	both := halves(log,
		drift.Cause{Text: "pay is done by clerk 7: 2% → 0%", Subject: drift.Subject{Activities: []string{"pay"}}},
		drift.Cause{Subject: drift.Subject{Attributes: []string{"amount"}}})
	shown := both.Distributions()
	if len(shown) != 2 || shown[0].Title != "Who does pay" || shown[0].Rows[0].Label != "clerk 7" || shown[0].Rows[0].Part != [2]int{50, 0} {
		t.Fatalf("got %+v", shown)
	}
	if first := shown[1].Rows[0]; first.Label != "up to 100" || first.Part != [2]int{202, 102} || shown[1].Medians != [2]string{"499", "998"} {
		t.Errorf("the amounts have the medians %v, and begin with %+v", shown[1].Medians, first)
	}
	for _, d := range shown {
		sum := 0.0
		for _, row := range d.Rows {
			sum += row.On(contrast.Before) + row.On(contrast.After)
		}
		if math.Abs(sum-2) > 1e-9 {
			t.Errorf("the shares of %s sum to %g", d.Title, sum)
		}
	}
	examples, trait := both.Examples(contrast.Before, shown)
	if len(examples) != 3 || trait != "The one who does pay is clerk 7" || slices.ContainsFunc(examples, func(e contrast.Example) bool { return e.Case%40 != 7 }) {
		t.Errorf("%q has the examples %+v", trait, examples)
	}
}
