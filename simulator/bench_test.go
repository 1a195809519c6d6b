package simulator_test

import (
	"io"
	"testing"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/simulator"
)

type discard struct{}

func (discard) Write(*eventlog.Log) error { return nil }

func BenchmarkStream(b *testing.B) {
	s, err := simulator.Parse("steady.yaml", []byte("{model: insurance, cases: 100000}"))
	if err != nil {
		b.Fatal(err)
	}
	events := 0
	stream := func(w eventlog.Writer) error {
		result, err := s.Stream(b.Context(), simulator.Options{}, w)
		events += result.Events
		return err
	}
	for name, simulate := range map[string]func() error{
		"engine": func() error { return stream(discard{}) },
		"csv":    func() error { return logfile.Encode(io.Discard, logfile.CSV, stream) },
	} {
		b.Run(name, func(b *testing.B) {
			events = 0
			b.ReportAllocs()
			for b.Loop() {
				if err := simulate(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(events)/b.Elapsed().Seconds(), "events/s")
		})
	}
}
