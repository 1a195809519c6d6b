package simulator_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/simulator"
)

func TestNoise(t *testing.T) {
	for name, c := range map[string]struct {
		mix            simulator.NoiseMix
		length, intact float64
	}{
		"missing": {simulator.NoiseMix{Missing: 1}, 3.6, 0.6561},
		"extra":   {simulator.NoiseMix{Extra: 1}, 4.4, 0.6561},
		"swapped": {simulator.NoiseMix{Swapped: 1}, 4, 0.729},
	} {
		s := &simulator.Scenario{Model: sketch(t, "start A B C D end", ""), Cases: 10_000, NoiseMix: c.mix}
		l := run(t, s, simulator.Options{Noise: new(0.1)}).Log
		intact := measure(func(l *eventlog.Log, c int) float64 { return indicator(trace(l, c) == "ABCD") })
		near(t, name+": events a case", float64(l.Events())/10_000, c.length, 0.025)
		near(t, name+": intact cases", intact.mean(l, 0, l.Len()), c.intact, 0.02)
	}
}

func TestCutOffLogIsAnExport(t *testing.T) {
	s := &simulator.Scenario{Model: sketch(t, "start A timer B end", "{arrivals: fixed(1h), timers: {timer: 150m}}"), Cases: 5, CutOff: true}
	l := run(t, s, simulator.Options{}).Log
	var got []string
	for c := range l.Len() {
		got = append(got, trace(l, c))
	}
	if want := []string{"AB", "B", "AB", "B", "AB", "A", "A"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The options below all make the order of the log differ from that of arrival.
// What counts is the file: read back, it must be in the order that it was
// written in, and the first changed case must stand at the true position.
func TestTruthHoldsForAReader(t *testing.T) {
	for name, configure := range map[string]func(*simulator.Scenario){
		"queues":        func(*simulator.Scenario) {},
		"complete only": func(s *simulator.Scenario) { s.CompleteOnly = true },
		"coarse":        func(s *simulator.Scenario) { s.Coarsen = 24 * time.Hour },
		"noise":         func(s *simulator.Scenario) { s.Noise = 0.3 },
		"cut off":       func(s *simulator.Scenario) { s.CutOff = true },
		"cut end":       func(s *simulator.Scenario) { s.Export = simulator.CutEnd },
		"completed":     func(s *simulator.Scenario) { s.Export = simulator.Completed },
		"closed":        func(s *simulator.Scenario) { s.Export = simulator.Closed },
		"filter":        func(s *simulator.Scenario) { s.Filter = eventlog.Filter{CasesWith: []string{"A"}, Drop: []string{"A"}} },
	} {
		t.Run(name, func(t *testing.T) {
			s := &simulator.Scenario{Cases: 6000, Model: sketch(t, "start xor A timer C end; xor B timer", `
pools: {a: 1, b: 1}
who: {A: a, B: b}
durations: {A: exponential(18m), B: exponential(18m)}
timers: {timer: exponential(5h)}
attributes: {era: {values: {old: 1}, visible: true}}`)}
			s.Drifts = []simulator.Drift{{At: at(3000), Edits: parseEdits(t, "set: {attributes: {era: {values: {new: 1}}}}")}}
			configure(s)
			var file bytes.Buffer
			var streamed simulator.Result
			err := logfile.Encode(&file, logfile.CSV, func(w eventlog.Writer) (err error) {
				streamed, err = s.Stream(t.Context(), simulator.Options{}, w)
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
			l, _, err := logfile.ReadFrom(t.Context(), &file, "log.csv", logfile.Options{})
			if err != nil {
				t.Fatal(err)
			}

			whole := run(t, s, simulator.Options{})
			if diff := cmp.Diff(whole.Truth, streamed.Truth); diff != "" || l.Len() != whole.Truth.Cases {
				t.Fatalf("the file has %d cases, and the truths differ by %s", l.Len(), diff)
			}
			for c := range l.Len() {
				if l.IDs[c] != whole.Log.IDs[c] || !slices.Equal(events(l, c), events(whole.Log, c)) {
					t.Fatalf("case %d is %v in the file and %v in memory", c, events(l, c), events(whole.Log, c))
				}
			}
			era := l.CaseAttributes[0]
			code, _ := era.Labels.Code("new")
			if first := slices.Index(era.Values, float64(code)); first != whole.Truth.Changes[0].Position {
				t.Errorf("the first new case is at %d, but the truth says %d", first, whole.Truth.Changes[0].Position)
			}
			if l.HasStarts() == s.CompleteOnly || s.Coarsen > 0 && l.Finished(0).UTC().Truncate(s.Coarsen) != l.Finished(0).UTC() {
				t.Errorf("the first case is %v", events(l, 0))
			}
		})
	}
}

func TestWarnsOfWhatTheLogLacks(t *testing.T) {
	s := &simulator.Scenario{Model: sketch(t, "start xor A end; xor end", ""), Cases: 100, Drifts: []simulator.Drift{
		{At: simulator.Place{Date: time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)}, Edits: parseEdits(t, "set: {arrivals: 1m}")},
	}}
	result := run(t, s, simulator.Options{})
	warnings := strings.Join(result.Warnings, "\n")
	if len(result.Truth.Changes) > 0 || result.Truth.Cases != result.Log.Events() ||
		!strings.Contains(warnings, "falls outside the log") || !strings.Contains(warnings, "ended without doing a task") {
		t.Errorf("the truth is %+v, and the warnings are %s", result.Truth, warnings)
	}
}
