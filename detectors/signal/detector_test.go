package signal_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

var methods = []string{"adwin", "cusum", "page-hinkley", "kifer", "spc", "klinkenberg"}

func detect(spec string, log *eventlog.Log) ([]drift.Detection, error) {
	d, err := detectors.New(spec)
	if err != nil {
		return nil, err
	}
	found, _, err := detectors.Run(context.Background(), d, log)
	return found.Detections, err
}

// column returns a plain column of numbers as a log.
func column(values []float64) *eventlog.Log {
	log := &eventlog.Log{}
	for range values {
		log.Append("")
	}
	log.CaseAttributes = []eventlog.Attribute{{Name: "value", Kind: eventlog.Number, Values: values}}
	return log
}

func TestConformance(t *testing.T) {
	for _, spec := range append([]string{"adwin:signal=prediction-error", "cusum:signal=service", "kifer:signal=inter-arrival"}, methods...) {
		t.Run(spec, func(t *testing.T) { detectortest.Run(t, spec) })
	}
}

func TestBlatantChangesAreFoundOnce(t *testing.T) {
	for seed := range uint64(3) {
		log := detectortest.Log(seed, 3000, 1000, 2000)
		for _, spec := range append([]string{"adwin:signal=prediction-error", "cusum:signal=sojourn,activity=notify"}, methods...) {
			found, err := detect(spec, log)
			near := func(d drift.Detection, change int) bool { return max(d.Position-change, change-d.Position) <= 200 }
			if err != nil || !slices.EqualFunc(found, []int{1000, 2000}, near) {
				t.Errorf("%s, seed %d: %+v, %v", spec, seed, found, err)
			}
		}
	}
}

// relay returns a log in which a case begins each hour, and does one activity of
// its trace a day. Events outside the hours [from, to) are cut off.
func relay(cases, from, to int, trace func(c int) string) *eventlog.Log {
	log := &eventlog.Log{}
	for c := range cases {
		var events []eventlog.Event
		for day, activity := range trace(c) {
			if hour := c + 24*day; from <= hour && hour < to {
				events = append(events, eventlog.Event{Activity: string(activity), Complete: time.Unix(int64(hour)*3600, 0)})
			}
		}
		if events != nil {
			log.Append(strconv.Itoa(c), events...)
		}
	}
	log.SortByTime()
	return log
}

func changeAt(position int, before, after string) func(c int) string {
	return func(c int) string {
		if c < position {
			return before
		}
		return after
	}
}

func TestDefaultsFindASwapThatLeavesTimesAlone(t *testing.T) {
	log := relay(2000, 0, 9999, changeAt(1000, "abcdef", "acbdef"))
	for _, method := range methods {
		found, err := detect(method, log)
		if err != nil || len(found) != 1 || max(found[0].Position-1000, 1000-found[0].Position) > 40 {
			t.Errorf("%s: %+v, %v", method, found, err)
		}
	}
}

func TestAnExportsEndIsNoChangeButAShorterProcessIs(t *testing.T) {
	for _, method := range methods {
		if found, err := detect(method, relay(2000, 0, 2000, changeAt(0, "", "abcdefgh"))); err != nil || len(found) > 0 {
			t.Errorf("%s on a cut-off log: %+v, %v", method, found, err)
		}
		found, err := detect(method, relay(2000, 0, 2000, changeAt(1000, "abcdefgh", "abcd")))
		if err != nil || len(found) != 1 || found[0].Alarm < 1000+7*24-50 {
			t.Errorf("%s on a shorter process: %+v, %v", method, found, err)
		}
	}
}

func TestAnExportsStartIsNoChange(t *testing.T) {
	log := relay(3000, 300, 9999, changeAt(0, "", "abcdefgh"))
	for _, method := range []string{"adwin", "cusum", "page-hinkley"} {
		if found, err := detect(method, log); err != nil || len(found) > 0 {
			t.Errorf("%s: %+v, %v", method, found, err)
		}
	}
}

func TestConcurrencyDoesNotUnsettleThePredictor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	log := relay(20_000, 0, 99_999, func(int) string { return []string{"abcd", "acbd"}[random.IntN(2)] })
	if found, err := detect("kifer:signal=prediction-error", log); err != nil || len(found) > 0 {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestCasesWithoutAValueKeepTheirPlace(t *testing.T) {
	nan := math.NaN()
	found, err := detect("cusum", column(slices.Concat(slices.Repeat([]float64{1, nan, nan}, 200), slices.Repeat([]float64{4, nan}, 200))))
	if err != nil || len(found) != 1 || found[0].Position != 600 || found[0].Causes[0].Text != "Mean value: 1 → 4" {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestCloseMeansAreToldApart(t *testing.T) {
	found, err := detect("cusum", column(slices.Concat(slices.Repeat([]float64{5000001}, 200), slices.Repeat([]float64{5000003}, 200))))
	if err != nil || len(found) != 1 || found[0].Causes[0].Text != "Mean value: 5000001 → 5000003" {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestALogWithoutTimesIsWatchedByItsControlFlow(t *testing.T) {
	log := detectortest.Log(1, 1000, 500)
	for e := range log.Events() {
		log.Start[e], log.Complete[e] = eventlog.NoTime, eventlog.NoTime
	}
	if found, err := detect("adwin", log); err != nil || len(found) != 1 || found[0].Perspective != drift.ControlFlow {
		t.Errorf("%+v, %v", found, err)
	}
}

// Loose settings alarm at the very first values, where no side of a change may be empty.
func TestLooseSettingsStillExplain(t *testing.T) {
	log := detectortest.Log(1, 600, 300)
	for _, spec := range []string{
		"cusum:threshold=0.01,delta=0,warmup=0", "page-hinkley:raw=true,threshold=1e-9,warmup=0,alpha=0.1", "spc:warmup=0,warning=1,drift=1",
		"adwin:raw=true,delta=0.9,clock=1,buckets=2", "kifer:window=20,rate=0.9", "klinkenberg:batch=1,band=0.01",
	} {
		found, err := detect(spec, log)
		if err != nil || len(found) == 0 {
			t.Errorf("%s: %d detections, %v", spec, len(found), err)
		}
		for _, d := range found {
			if c := d.Causes[0]; math.IsNaN(c.Before + c.After) {
				t.Fatalf("%s: %+v", spec, d)
			}
		}
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for spec, want := range map[string]string{
		"adwin:signal=presence":           "add activity=NAME",
		"adwin:signal=attribute":          "add attribute=NAME",
		"adwin:activity=check":            "set one of those",
		"adwin:signal=length,attribute=x": "takes no attribute",
		"adwin:signal=length":             "needs events",
		"adwin:delta=1":                   "below 1",
		"page-hinkley:raw=true":           "need a threshold",
		"spc":                             "case 2: value is 7: a value must be from 0 to 1",
	} {
		if _, err := detect(spec, column([]float64{1, 7})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", spec, err, want)
		}
	}
}
