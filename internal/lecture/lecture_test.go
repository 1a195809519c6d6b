package lecture

import (
	"errors"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/simulator/streams"
)

func generate(t *testing.T, seed uint64, source streams.Source, noise float64, length int, levels ...float64) *eventlog.Log {
	t.Helper()
	plan := streams.Plan{Name: "test", Source: source, Noise: noise}
	for _, level := range levels {
		plan.Phases = append(plan.Phases, streams.Phase{Length: length, Level: level})
	}
	log, _, err := plan.Log(seed)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func errorCurve(t *testing.T, spec string, log *eventlog.Log) ([]float64, error) {
	learner, err := newLearner(spec)
	if err != nil {
		return nil, err
	}
	_, curves, err := detectors.Run(t.Context(), learner, log)
	if err != nil {
		return nil, err
	}
	return curves[0].Values, nil
}

func TestAdaptationLowersTheError(t *testing.T) {
	for seed := uint64(101); seed <= 103; seed++ {
		sea, stagger := generate(t, seed, streams.SEA, 0.1, 12_500, 8, 9, 7, 9.5), generate(t, seed, streams.STAGGER, 0, 1000, 1, 2, 3)
		overall, final := map[string]float64{}, map[string]float64{}
		for _, k := range kinds {
			log := sea
			if k.baseline == "flora" {
				log = stagger
			}
			curve, err := errorCurve(t, k.name, log)
			if err != nil {
				t.Fatal(err)
			}
			overall[k.name], final[k.name] = stat.Mean(curve, nil), stat.Mean(curve[90:], nil)
			if k.name != k.baseline && (overall[k.name] >= overall[k.baseline] || final[k.name] >= final[k.baseline]) {
				t.Errorf("seed %d: %s has error %.3f, finally %.3f; %s has %.3f and %.3f", seed,
					k.name, overall[k.name], final[k.name], k.baseline, overall[k.baseline], final[k.baseline])
			}
		}
	}
}

func TestMistakesAreExplained(t *testing.T) {
	sea := generate(t, 1, streams.SEA, 0, 10, 8)
	for _, test := range []struct {
		spec string
		log  *eventlog.Log
		want string
	}{
		{"bayes-fading:factor=0", sea, "above 0"},
		{"tree:margin=5", sea, `unknown parameter "margin"`},
		{"flora2", sea, "nominal features"},
		{"dwm", generate(t, 1, streams.Normal, 0, 10, 0), "needs labelled examples"},
	} {
		if _, err := errorCurve(t, test.spec, test.log); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want an error with %q", test.spec, err, test.want)
		}
	}
}

func newLearner(text string) (*detectors.Instance, error) {
	spec, _ := detectors.ParseSpec(text)
	for _, method := range Learners() {
		if method.Name == spec.Name {
			return method.Make(spec)
		}
	}
	return nil, errors.New("no such learner")
}
