package emd

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/eventlog"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestConformance(t *testing.T) { detectortest.Run(t, "emd") }

func TestSettingsOnTwoCases(t *testing.T) {
	event := func(activity string, start, complete int64) eventlog.Event {
		return eventlog.Event{Activity: activity, Start: time.Unix(start, 0), Complete: time.Unix(complete, 0)}
	}
	// In the second case a takes longer, b waits longer but works as long, d replaces c, and e is added.
	var log eventlog.Log
	log.Append("1", event("a", 0, 1), event("b", 1, 2), event("c", 2, 3))
	log.Append("2", event("a", 10, 15), event("b", 18, 19), event("d", 19, 20), event("e", 20, 21))
	for settings, want := range map[string]float64{
		"time=none":                           2.0 / 4,
		"rename=0.5,indel=2":                  2.5 / 4,
		"rename=5":                            3.0 / 4,
		"rename=2,indel=2,prom=true":          4.0 / 4 / 2,
		"time=service":                        3.0 / 4,
		"time=service,k=1":                    2.0 / 4,
		"time=sojourn,bins=kmeans++":          3.0 / 4,
		"time=sojourn,bins=percentile":        3.0 / 4,
		"time=sojourn,indel=2,k=4,prom=true":  4.0 / 4 / 5,
		"time=sojourn,rename=0.001,indel=100": 101.001 / 4,
	} {
		if got := curvesOf(t, "emd:windows=1,"+settings, &log)[0].Values[0]; math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
}

func TestAutoTimeFollowsTheLog(t *testing.T) {
	log := detectortest.Log(1, 100)
	values := func(time string) []float64 { return curvesOf(t, "emd:windows=20,time="+time, log)[0].Values }
	if !slices.Equal(values("auto"), values("service")) || slices.Equal(values("auto"), values("sojourn")) {
		t.Error("with start times, auto is not service")
	}
	for e := range log.Start {
		log.Start[e] = eventlog.NoTime
	}
	if !slices.Equal(values("auto"), values("sojourn")) {
		t.Error("without start times, auto is not sojourn")
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	untimed, completions := randomLog(1, 100, 3, 5), detectortest.Log(1, 100)
	for e := range completions.Start {
		completions.Start[e] = eventlog.NoTime
	}
	for _, test := range []struct {
		settings string
		log      *eventlog.Log
		want     string
	}{
		{"time=sojourn", untimed, "no times; use time=none"},
		{"time=service", completions, "no start times; use time=sojourn"},
		{"windows=51", untimed, "at most 50"},
		{"k=101", untimed, "at most 100"},
		{"percentiles=50", untimed, "add bins=percentile"},
		{"rename=0.3333", untimed, "three decimals"},
	} {
		if _, err := detect("emd:"+test.settings, test.log); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.settings, err, test.want)
		}
	}
}
