package stream_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/driftbench/driftbench/detectors/stream"
)

// The share, taken just before an alarm, must foretell it: it is low while nothing
// changes, and near 1 at the last test before a slow rise sets the alarm off.
func TestTheShareOfTheThresholdForetellsAnAlarm(t *testing.T) {
	spc := stream.DefaultSPC()
	spc.Drift = 6
	klinkenberg := stream.DefaultKlinkenberg()
	klinkenberg.Batch, klinkenberg.History, klinkenberg.Band = 200, 1000, 4
	for name, make := range map[string]func() (stream.Detector, error){
		"adwin":       func() (stream.Detector, error) { return stream.NewADWIN(stream.DefaultADWIN()) },
		"cusum":       func() (stream.Detector, error) { return stream.NewCUSUM(stream.DefaultCUSUM()) },
		"kifer":       func() (stream.Detector, error) { return stream.NewKifer(stream.DefaultKifer()) },
		"spc":         func() (stream.Detector, error) { return stream.NewSPC(spc) },
		"klinkenberg": func() (stream.Detector, error) { return stream.NewKlinkenberg(klinkenberg) },
	} {
		d, err := make()
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		var steady, rising float64
		alarm := false
		for i := 0; i < 20_000 && !alarm; i++ {
			if share := d.(stream.Gauge).Share(); i < 5000 {
				steady = max(steady, share)
			} else {
				rising = max(rising, share)
			}
			alarm, _ = d.Add(math.Floor(random.Float64() + min(0.2+float64(max(i-5000, 0))/6000, 0.99)))
		}
		if !alarm || steady <= 0 || steady >= 1 || rising < 0.75 || rising > 1.3 {
			t.Errorf("%s: alarm %v; the share reached %.2f before the rise, and %.2f in it", name, alarm, steady, rising)
		}
	}
}
