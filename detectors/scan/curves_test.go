package scan_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Each case closes 300 to 700 cases after it opens. From the hour of case 2000 on, Bo
// takes the place of Ann, also in the cases under way.
func TestACurveStepsWhereItsChangeIsMarked(t *testing.T) {
	random, log := rand.New(rand.NewPCG(1, 1)), &eventlog.Log{Order: drift.TimeOrder}
	for c := range 4000 {
		closes, closer := c+300+random.IntN(400), "Ann"
		if closes >= 2000 {
			closer = "Bo"
		}
		hour := func(n int) time.Time { return time.Unix(int64(n)*3600, 0) }
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "open", Resource: "Cy", Complete: hour(c)}, eventlog.Event{Activity: "close", Resource: closer, Complete: hour(closes)})
	}
	found, curves, err := detectors.Run(t.Context(), scan.Detector{}, log)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, found.Detections, 5, 2000)
	curve := curves[0]
	if !slices.Equal(curve.Explains, []int{found.Detections[0].Position}) || !strings.Contains(curve.Note, "under way") {
		t.Errorf("the curve explains %v, with the note %q", curve.Explains, curve.Note)
	}
	for i, position := range curve.Positions {
		if moved := math.Abs(curve.Values[i]-curve.Values[0]) > 0.8; moved != (position > 2000) {
			t.Errorf("%s is %g at %d", curve.Name, curve.Values[i], position)
		}
	}
}
