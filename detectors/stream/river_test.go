package stream_test

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/internal/testenv"
)

// A riverStream is a stream with the indices at which river 0.13 alarms on it.
type riverStream struct {
	File      string
	Detectors map[string]struct {
		Class  string
		Drift  []int
		Params struct {
			Delta, Threshold, Alpha float64
			Mode                    stream.Direction
		}
	}
	values []float64
}

func riverStreams(t *testing.T) map[string]*riverStream {
	read := func(name string) []byte { return must(os.ReadFile(testenv.Shared(t, "reference", "streams", name))) }
	var reference struct{ Streams map[string]*riverStream }
	if err := json.Unmarshal(read("river_reference.json"), &reference); err != nil {
		t.Fatal(err)
	}
	for _, s := range reference.Streams {
		for _, field := range strings.Fields(string(read(s.File)))[1:] {
			s.values = append(s.values, must(strconv.ParseFloat(field, 64)))
		}
	}
	return reference.Streams
}

func TestRiversIndices(t *testing.T) {
	compared := 0
	for name, s := range riverStreams(t) {
		for variant, river := range s.Detectors {
			var d stream.Detector
			switch p := river.Params; river.Class {
			case "DDM":
				d = must(stream.NewSPC(stream.DefaultSPC()))
			case "PageHinkley":
				o := stream.DefaultPageHinkley()
				o.Raw, o.Delta, o.Threshold, o.Alpha, o.Mode = true, p.Delta, p.Threshold, p.Alpha, p.Mode
				d = must(stream.NewPageHinkley(o))
			default:
				continue
			}
			compared++
			if got, _ := watch(d, s.values); !slices.Equal(got, river.Drift) {
				t.Errorf("%s on %s: got %v, want %v", variant, name, got, river.Drift)
			}
		}
	}
	if compared != 27 {
		t.Errorf("compared %d runs, want 27", compared)
	}
}

func TestRiversStepsAreFoundInTime(t *testing.T) {
	streams := riverStreams(t)
	for _, s := range []*riverStream{streams["bernoulli_steps"], streams["gaussian_steps"]} {
		detectors := unitFree()
		detectors["adwin, raw"] = textbookADWIN(0.002, 32)
		for method, d := range detectors {
			alarms, _ := watch(d, s.values)
			noLater := slices.EqualFunc(alarms, s.Detectors["ADWIN"].Drift, func(ours, theirs int) bool { return ours <= theirs })
			if !follow(alarms, 0, 200, 2000, 4000) || strings.HasPrefix(method, "adwin") && !noLater {
				t.Errorf("%s on %s: alarms %v", method, s.File, alarms)
			}
		}
	}
}
