package simulator_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

func cellText(a eventlog.Attribute, row int) string {
	switch x := a.Values[row]; {
	case math.IsNaN(x):
		return "-"
	case a.Kind == eventlog.Text:
		return a.Labels.Name(int32(x))
	default:
		return fmt.Sprint(x)
	}
}

// story returns a case's events with their attributes, such as "A:1:new B:2:new".
func story(l *eventlog.Log, c int) string {
	var words []string
	for e, to := l.Span(c); e < to; e++ {
		word := l.Activities.Name(l.Activity[e])
		for _, a := range l.EventAttributes {
			word += ":" + cellText(a, e)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func tells(part string) measure {
	return func(l *eventlog.Log, c int) float64 { return indicator(strings.Contains(story(l, c), part)) }
}

// valueAt measures the first event attribute at an activity.
func valueAt(activity string) measure {
	return ofEvent(activity, func(l *eventlog.Log, _, e int) float64 { return l.EventAttributes[0].Values[e] })
}

func labelled(text string) measure {
	return func(l *eventlog.Log, c int) float64 { return indicator(cellText(l.CaseAttributes[0], c) == text) }
}

func TestAttributesChangeAlongACase(t *testing.T) {
	s := &simulator.Scenario{Cases: 3, Model: sketch(t, "start A xor1 B xor2 C D end; xor2 xor1", `
attributes:
  due:
    number: 10
    visible: true
    after: {B: {times: 2}, C: {add: -5}, D: {keep: 0.2, number: 1}}
  state:
    visible: true
    after:
      B:
        - {when: state == "late", values: {lost: 1}}
        - {when: due > 30, values: {late: 1}}
        - values: {open: 1}
branches: {C: [{when: state == "lost", then: 1}, 0]}`)}
	var file bytes.Buffer
	if err := logfile.Encode(&file, logfile.CSV, func(w eventlog.Writer) error {
		_, err := s.Stream(t.Context(), simulator.Options{}, w)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	read, _, err := logfile.ReadFrom(t.Context(), &file, "log.csv", logfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range []*eventlog.Log{run(t, s, simulator.Options{}).Log, read} {
		if got, want := story(l, 2), "A:10:- B:20:open B:40:late B:80:lost C:75:lost D:16:lost"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNoiseAndFiltersLeaveEventsTheirValues(t *testing.T) {
	s := &simulator.Scenario{
		Cases: 200, Noise: 0.4, NoiseMix: simulator.NoiseMix{Missing: 1, Swapped: 1}, Filter: eventlog.Filter{Drop: []string{"B"}},
		Model: sketch(t, "start A B C D end", `attributes: {step: {visible: true, after: {"*": {add: 1}}}}`),
	}
	l := run(t, s, simulator.Options{}).Log
	for activity, want := range map[string]float64{"A": 1, "C": 3, "D": 4} {
		near(t, activity, valueAt(activity).mean(l, 0, l.Len()), want, 0)
	}
}

func TestAttributesDrift(t *testing.T) {
	const (
		due   = `due: {number: "gamma(100, 10)", visible: true, after: {B: {add: "gamma(20, 2)"}}}`
		state = `state: {values: {new: 1}, visible: true, after: {B: {values: {ok: 0.8, bad: 0.2}}}}`
	)
	harmonic := 0.0
	for k := 1.0; k <= 5000; k++ {
		harmonic += 1 / k
	}
	for _, c := range []struct {
		attribute, change        string
		magnitude                float64
		measure                  measure
		before, after, tolerance float64
		activities               string
	}{
		{due, "due: x1.5", 1, valueAt("B"), 120, 170, 1, ""},
		{due, "due: {after: {B: x2}}", 1, valueAt("A"), 100, 100, 1, "B"},
		{due, "due: {after: {B: x2}}", 1, valueAt("C"), 120, 140, 1, "B"},
		{due, "due: {after: {B: x2}}", 2.5, valueAt("B"), 120, 170, 1, "B"},
		{due, "due: {after: {B: []}}", 0.25, valueAt("B"), 120, 115, 1, "B"},
		{due, "due: {after: {C: {times: 1.5}}}", 2, valueAt("C"), 120, 240, 2, "C"},
		{due, "due: {after: {B: {number: 20, keep: 0.5}}}", 0.5, valueAt("B"), 120, 95, 1, "B"},
		{due, "due: {after: {C: 0}}", 0.25, tells("C:0"), 0, 0.25, 0.03, "C"},
		{`due: {number: 5, visible: true}`, "due: {after: {B: {add: 4}}}", 0.5, valueAt("B"), 5, 7, 0.2, "B"},
		{state, "state: {after: {B: {values: {ok: 0.4, lost: 0.6}}}}", 0.5, tells("A:new B:lost C:lost"), 0, 0.3, 0.03, "B"},
		{state, `state: {after: {C: {when: state == "bad", values: {ok: 1}}}}`, 0.5, tells("C:bad"), 0.2, 0.1, 0.03, "C"},
		{"who: {labels: 5000, visible: true}", "who: {labels: {count: 5000, skew: 1}}", 1, labelled("who-1"), 0, 1 / harmonic, 0.02, ""},
		{"who: {labels: {count: 5000, skew: 1, prefix: C}, visible: true}", "who: {labels: {count: 2, prefix: C}}", 0.5, labelled("C2"), 0.5 / harmonic, 0.25 + 0.25/harmonic, 0.03, ""},
	} {
		s := &simulator.Scenario{Cases: 4000, Model: sketch(t, "start A B C end", "attributes: {"+c.attribute+"}"), Drifts: []simulator.Drift{
			{At: at(2000), Magnitude: c.magnitude, Edits: parseEdits(t, "set: {attributes: {"+c.change+"}}")},
		}}
		result := run(t, s, simulator.Options{})
		near(t, "before "+c.change, c.measure.mean(result.Log, 0, 2000), c.before, c.tolerance)
		near(t, "after "+c.change, c.measure.mean(result.Log, 2000, 4000), c.after, c.tolerance)
		name, _, _ := strings.Cut(c.change, ":")
		if got := result.Truth.Changes[0]; got.Position != 2000 || !slices.Equal(got.Perspectives, []drift.Perspective{drift.Data}) ||
			!slices.Equal(got.Attributes, []string{name}) || strings.Join(got.Activities, " ") != c.activities || len(got.Description) > 200 {
			t.Errorf("%s: the truth is %+v", c.change, got)
		}
		if twin := run(t, s, simulator.Options{Twin: true}).Log; story(twin, 1999) != story(result.Log, 1999) {
			t.Errorf("%s: the twin has %s for %s", c.change, story(twin, 1999), story(result.Log, 1999))
		}
	}
}

func TestUpdatesDriftInEveryShape(t *testing.T) {
	for name, c := range map[string]struct {
		drift simulator.Drift
		want  [4]float64 // by quarter of the log
	}{
		"gradual":     {simulator.Drift{Shape: drift.Gradual, Over: simulator.Length{Cases: 1000}}, [4]float64{10, 12.5, 17.5, 20}},
		"incremental": {simulator.Drift{Shape: drift.Incremental, Over: simulator.Length{Cases: 1000}}, [4]float64{10, 12.5, 17.5, 20}},
		"recurring":   {simulator.Drift{Shape: drift.Recurring, Every: simulator.Length{Cases: 500}}, [4]float64{10, 20, 10, 20}},
		"running":     {simulator.Drift{Running: true}, [4]float64{15, 20, 20, 20}},
	} {
		c.drift.At, c.drift.Edits = at(500), parseEdits(t, "set: {attributes: {due: {after: {B: 20}}}}")
		s := &simulator.Scenario{Cases: 2000, Drifts: []simulator.Drift{c.drift}, Model: sketch(t, "start A timer B end",
			"{arrivals: fixed(1h), timers: {timer: 250h}, attributes: {due: {visible: true, after: {B: 10}}}}")}
		l := run(t, s, simulator.Options{}).Log
		for i, want := range c.want {
			near(t, fmt.Sprint(name, " in quarter ", i), valueAt("B").mean(l, 500*i, 500*(i+1)), want, 0.6)
		}
	}
}

func TestASubstituteMakesTheUpdates(t *testing.T) {
	s := halfway(t, "start A B end", `attributes: {n: {visible: true, after: {A: 1, B: {when: done("A"), add: 1}}}}`, "substitute: {activity: A, with: X}")
	if got := story(run(t, s, simulator.Options{}).Log, 150); got != "X:1 B:2" {
		t.Errorf("got %s", got)
	}
}

func TestEvenLabelsFillTheirRange(t *testing.T) {
	s := &simulator.Scenario{Cases: 5000, Model: sketch(t, "start A end", "attributes: {who: {labels: 5000, visible: true}}")}
	seen := run(t, s, simulator.Options{}).Log.CaseAttributes[0].Labels.Len()
	near(t, "distinct labels", float64(seen), 5000*(1-1/math.E), 70)
}

func TestBookkeepingCountsAndDatesTheCases(t *testing.T) {
	s := &simulator.Scenario{Cases: 200, Start: time.Date(2024, time.December, 29, 12, 0, 0, 0, time.UTC), Model: sketch(t, "start A end", `
arrivals: fixed(1d)
attributes:
  lot: {every: 30 cases}
  day: {every: day}
  week: {every: week}
  month: {every: Month, prefix: P}
  quarter: {every: quarter}
  year: {every: year}`)}
	s.Model.Zone = time.FixedZone("east", 13*3600)
	s.Drifts = []simulator.Drift{{At: at(90), Magnitude: 0.5, Edits: parseEdits(t, "set: {attributes: {lot: {every: 10}, year: {every: month}}}")}}
	result := run(t, s, simulator.Options{})
	for c, want := range map[int]string{
		0:   "lot-1 2024-12-30 2025-W01 P2024-12 2024-Q4 2024",
		89:  "lot-3 2025-03-29 2025-W13 P2025-03 2025-Q1 2025",
		109: "lot-4 2025-04-18 2025-W16 P2025-04 2025-Q2 2025-04",
		110: "lot-5 2025-04-19 2025-W16 P2025-04 2025-Q2 2025-04",
	} {
		var got []string
		for _, a := range result.Log.CaseAttributes {
			got = append(got, cellText(a, c))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("case %d has %v, want %s", c, got, want)
		}
	}
	if len(result.Truth.Changes) > 0 || !strings.Contains(fmt.Sprint(result.Warnings), "only bookkeeping") {
		t.Errorf("the truth is %+v, and the warnings are %q", result.Truth, result.Warnings)
	}
}

func TestFaultyAttributesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a: {after: {Z: 1}}":                          `activity "Z"`,
		"a: {after: {A: x2}}":                         "has no update",
		"a: {after: {A: {add: 1, times: 2}}}":         "one of values",
		"a: {after: {A: {add: 1, keep: 2}}}":          "keep goes with number",
		"a: {after: {A: [1, 2]}}":                     "put it last",
		"a: {after: {A: {when: b > 1, add: 1}}}":      `attribute "b"`,
		"a: {values: {x: 1}, after: {A: {add: 1}}}":   "between texts and numbers",
		"a: {number: 1, after: {A: {labels: 3}}}":     "between texts and numbers",
		"a: {after: {A: {values: {x: 0.5}}}}":         "after A: the probabilities sum",
		"a: {labels: 0}":                              "use 1 to",
		"a: {labels: {count: 9, skew: -1}}":           "skew is -1",
		"a: {every: fortnight}":                       "every fortnight",
		"a: {every: 0}":                               "every 0 cases",
		"a: {every: 5, after: {A: {values: {x: 1}}}}": "no values or updates",
		"a: {labels: 5, prefix: C}":                   "prefix goes with",
	} {
		p, err := edits.ParseParameters("file", []byte("attributes: {"+text+"}"))
		if err == nil {
			err = p.Apply(sketch(t, "start A end", ""))
		}
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "file:1") || !strings.Contains(got, want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestEventsOfOneBatchShareItsLabel(t *testing.T) {
	s := &simulator.Scenario{Cases: 6, Model: sketch(t, "start A B end", "{batches: {B: {size: 3}}, attributes: {run: {every: batch}}}")}
	l := run(t, s, simulator.Options{}).Log
	for c := range l.Len() {
		if got, want := story(l, c), fmt.Sprint("A:- B:run-", c/3+1); got != want {
			t.Errorf("case %d is %s, want %s", c, got, want)
		}
	}
}
