// Package detectortest is the conformance suite that every detector passes.
package detectortest

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// An Option relaxes one check.
type Option int

// Blind is for a detector that reports changes whatever the log holds.
const Blind Option = iota

// Run checks the registered detector that spec describes against the contract
// of [detectors.Detector] and of its [detectors.Timing].
func Run(t *testing.T, spec string, options ...Option) {
	t.Helper()
	d, err := detectors.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	s := suite{d, slices.Contains(options, Blind)}
	t.Run("quiet on nothing", s.quietOnNothing)
	t.Run("bare logs", s.bareLogs)
	t.Run("deterministic", s.deterministic)
	t.Run("cancellation", s.cancellation)
	t.Run("timing", s.timing)
}

type suite struct {
	detector *detectors.Instance
	blind    bool
}

func drifting() *eventlog.Log { return Log(1, 1500, 500, 1000) }

func (s suite) detect(t *testing.T, log *eventlog.Log) []drift.Detection {
	t.Helper()
	found, _, err := detectors.Run(t.Context(), s.detector, log)
	if err != nil {
		t.Errorf("on %d cases: %v", log.Len(), err)
	}
	return found.Detections
}

func (s suite) quietOnNothing(t *testing.T) {
	for name, log := range map[string]*eventlog.Log{
		"no cases": {}, "one case": Log(1, 1), "two cases": Log(1, 2), "five cases": Log(1, 5),
		"constant": repeated(1000, "register", "check", "decide"), "one activity": repeated(300, "register"),
	} {
		if found := s.detect(t, log); len(found) > 0 && !s.blind {
			t.Errorf("%s: found %+v", name, found)
		}
	}
}

// bareLogs lets a detector refuse a log that lacks what it needs, but not panic.
func (s suite) bareLogs(t *testing.T) {
	untimed := Log(1, 300)
	for e := range untimed.Events() {
		untimed.Start[e], untimed.Complete[e], untimed.Resource[e] = eventlog.NoTime, eventlog.NoTime, eventlog.NoName
	}
	for name, log := range map[string]*eventlog.Log{"no events": repeated(300), "no times": untimed} {
		if _, err := s.detector.Detect(t.Context(), log); err != nil {
			t.Logf("%s: refused: %v", name, err)
		} else {
			s.detect(t, log)
		}
	}
}

func (s suite) deterministic(t *testing.T) {
	log := drifting()
	var found [2][]drift.Detection
	var runs sync.WaitGroup
	for i := range found {
		runs.Go(func() { found[i] = s.detect(t, log) })
	}
	runs.Wait()
	if !reflect.DeepEqual(found[0], found[1]) {
		t.Errorf("one run found %+v, another %+v", found[0], found[1])
	}
	if !reflect.DeepEqual(log, drifting()) {
		t.Error("the log was modified")
	}
}

func (s suite) cancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.detector.Detect(ctx, drifting()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}

func (s suite) timing(t *testing.T) {
	log := drifting()
	whole := s.detect(t, log)
	for _, d := range whole {
		if (d.Alarm == 0) != (s.detector.Timing == detectors.Offline) || d.Alarm != 0 && d.Alarm < d.Position {
			t.Errorf("the detector is %s, yet has position %d with alarm %d", s.detector.Timing, d.Position, d.Alarm)
		}
	}
	if s.detector.Timing != detectors.Online {
		return
	}
	if _, live := s.detector.Live(); live {
		s.cuts(t, Slow(log, 12))
		return
	}
	prefixes := []int{450, 777, 1200}
	for _, d := range whole[:min(len(whole), 3)] {
		prefixes = append(prefixes, d.Alarm-1, d.Alarm)
	}
	for _, n := range prefixes {
		if got, want := alarms(s.detect(t, log.Slice(0, n)), n), alarms(whole, n); !slices.Equal(got, want) {
			t.Errorf("the first %d cases give (position, alarm) %v; within the whole log, %v", n, got, want)
		}
	}
}

// cuts ends a log at some moments, with cases unfinished, and wants the same alarms
// up to each. Those just before and at an alarm are the hardest.
func (s suite) cuts(t *testing.T, log *eventlog.Log) {
	whole := s.detect(t, log)
	moments := []eventlog.Time{log.Began(450), log.Began(777), log.Began(1200)}
	for _, d := range whole[:min(len(whole), 3)] {
		moments = append(moments, eventlog.TimeOf(d.AlarmTime)-1, eventlog.TimeOf(d.AlarmTime))
	}
	upTo := func(found []drift.Detection, moment eventlog.Time) (kept []drift.Detection) {
		for _, d := range found {
			if eventlog.TimeOf(d.AlarmTime) <= moment {
				// A cut log lacks the cases whose first event is still under way.
				d.Begun, d.Time = 0, time.Time{}
				kept = append(kept, d)
			}
		}
		return kept
	}
	for _, moment := range moments {
		if got, want := upTo(s.detect(t, Cut(log, moment)), moment), upTo(whole, moment); !reflect.DeepEqual(got, want) {
			t.Errorf("the log up to %v gives %+v; within the whole log, %+v", moment.UTC(), got, want)
		}
	}
}

func alarms(found []drift.Detection, upTo int) (pairs [][2]int) {
	for _, d := range found {
		if d.Alarm <= upTo {
			pairs = append(pairs, [2]int{d.Position, d.Alarm})
		}
	}
	return pairs
}
