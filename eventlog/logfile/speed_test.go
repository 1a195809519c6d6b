package logfile_test

import (
	"bytes"
	"encoding/xml"
	"io"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// generated returns a log like a simulated one, of twelve events a case.
func generated(cases int) *eventlog.Log {
	random, log := rand.New(rand.NewPCG(1, 2)), &eventlog.Log{}
	events := make([]eventlog.Event, 12)
	for c := range cases {
		now := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(c) * 45 * time.Minute)
		for i := range events {
			start := now.Add(time.Duration(random.IntN(600_000)) * time.Millisecond)
			now = start.Add(time.Duration(random.IntN(1_800_000)) * time.Millisecond)
			events[i] = eventlog.Event{
				Activity: "Check claim " + strconv.Itoa(random.IntN(20)), Resource: "clerk-" + strconv.Itoa(random.IntN(8)),
				Start: start, Complete: now,
			}
		}
		log.Append(strconv.Itoa(c), events...)
	}
	return log
}

func BenchmarkRead(b *testing.B) {
	log := generated(20_000)
	for _, format := range formats {
		b.Run(string(format), func(b *testing.B) {
			data := encode(b, format, log)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, _, err := logfile.ReadFrom(b.Context(), bytes.NewReader(data), "log", logfile.Options{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*log.Events())/b.Elapsed().Seconds(), "events/s")
		})
	}
}

// BenchmarkRawToken is the yardstick for reading XES.
func BenchmarkRawToken(b *testing.B) {
	data := encode(b, logfile.XES, generated(2000))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		decoder := xml.NewDecoder(bytes.NewReader(data))
		for err := error(nil); err == nil; {
			_, err = decoder.RawToken()
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	log := generated(20_000)
	for _, format := range formats {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if err := logfile.Encode(io.Discard, format, func(w eventlog.Writer) error { return w.Write(log) }); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*log.Events())/b.Elapsed().Seconds(), "events/s")
		})
	}
}
