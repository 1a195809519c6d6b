package emd

import (
	"testing"

	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/eventlog"
)

// BenchmarkShapes times the detector on logs that strain one part of it each.
func BenchmarkShapes(b *testing.B) {
	random := func(cases, activities, length int) func() *eventlog.Log {
		return func() *eventlog.Log { return randomLog(1, cases, activities, length) }
	}
	timed := func(cases int) func() *eventlog.Log {
		return func() *eventlog.Log { return detectortest.Log(1, cases) }
	}
	for _, shape := range []struct {
		name, settings string
		log            func() *eventlog.Log
	}{
		{"one-variant/1e6", "", random(1e6, 1, 1)},
		{"few-variants/1e3", "", timed(1e3)},
		{"few-variants/1e5", "", timed(1e5)},
		{"few-variants/1e6", "", timed(1e6)},
		{"sojourn/1e4", "time=sojourn", timed(1e4)},
		{"sojourn/1e5", "time=sojourn", timed(1e5)},
		{"distinct/1e3", "", random(1e3, 20, 20)},
		{"distinct/1e4", "", random(1e4, 20, 20)},
		{"distinct/1e5", "", random(1e5, 20, 20)},
		{"stride-1", "stride=1", random(1e4, 20, 20)},
		{"stride-500", "stride=500", random(1e4, 20, 20)},
		{"500-activities", "", random(1e4, 500, 20)},
		{"1000-events", "", random(1e3, 20, 1000)},
		{"1000-events-weighted", "rename=2", random(400, 20, 1000)},
		{"largest-window", "windows=4000", random(1e4, 20, 20)},
	} {
		b.Run(shape.name, func(b *testing.B) {
			log := shape.log()
			for b.Loop() {
				curvesOf(b, "emd:"+shape.settings, log)
			}
		})
	}
}
