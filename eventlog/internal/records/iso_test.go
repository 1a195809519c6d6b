package records

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

func TestISOAgreesWithPackageTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var w TimeWriter
	for range 20_000 {
		moment := time.Date(random.IntN(9000)+2, 1, 1, 0, 0, random.IntN(366*86400), random.IntN(1e6)*1000, time.UTC)
		layout := "2006-01-02T15:04:05.000000-07:00"
		if random.IntN(2) == 0 || moment.Nanosecond()%1e6 == 0 {
			moment, layout = moment.Truncate(time.Millisecond), "2006-01-02T15:04:05.000-07:00"
		}
		if got, want := string(w.Append(nil, eventlog.TimeOf(moment))), moment.Format(layout); got != want {
			t.Fatalf("wrote %s, want %s", got, want)
		}
		text := moment.In(time.FixedZone("", (random.IntN(1600)-800)*60)).Format(time.RFC3339Nano)
		if got, ok := parseISO(text); !ok || got.time != eventlog.TimeOf(moment) {
			t.Fatalf("read %s as %v", text, got.time.UTC())
		}
	}
}

func FuzzISO(f *testing.F) {
	f.Add("2024-02-29T23:59:59.5+05:30")
	f.Fuzz(func(t *testing.T, text string) {
		got, ok := parseISO(text)
		if !ok {
			return
		}
		text = strings.NewReplacer("/", "-", " ", "T").Replace(text)
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
			if want, err := time.Parse(layout, text); err == nil && want.UnixMicro() == int64(got.time) {
				return
			}
		}
		t.Errorf("read %s as %v", text, got.time.UTC())
	})
}

// FuzzISOReader holds the reader, whatever it read before, to parseISO.
func FuzzISOReader(f *testing.F) {
	f.Add("2024-01-02T03:04:05.678+01:00", "2024-01-02T23:59:59+01:00")
	f.Add("2024-01-02 03:04:05-07", "2024-01-02 03:04:5a-07")
	f.Fuzz(func(t *testing.T, first, second string) {
		var r isoReader
		for _, text := range []string{first, second} {
			want, fits := parseISO(text)
			if n := len(text) - len("+01"); !fits && n >= len("2006-01-02T15:04:05") && (text[n] == '+' || text[n] == '-') {
				want, fits = parseISO(text + ":00")
			}
			if got, ok := r.read(text); ok != fits || ok && got != want {
				t.Errorf("%q is %v (%t), want %v (%t)", text, got, ok, want, fits)
			}
		}
	})
}
