package signal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/detectors/signal"
)

// After 1,000 cases, two activities swap places and all work takes twice as long.
func Example() {
	events := detectortest.Log(1, 2000, 1000)
	for _, spec := range []string{"adwin", "cusum:signal=service,activity=check", "page-hinkley:signal=cycle-time", "kifer", "spc", "klinkenberg"} {
		d, err := detectors.New(spec)
		if err != nil {
			log.Fatal(err)
		}
		result, err := d.Detect(context.Background(), events)
		if err != nil {
			log.Fatal(err)
		}
		for _, found := range result.Detections {
			fmt.Printf("%s at %d, alarm %d. %s\n", d.Spec.Name, found.Position, found.Alarm, found.Causes[0].Text)
		}
	}
	// Output:
	// adwin at 1002, alarm 1036. Mean next-activity error: 10% → 45%
	// cusum at 998, alarm 1014. Mean service time of check: 9m48s → 18m47s
	// page-hinkley at 994, alarm 1112. Mean cycle time: 1h2m20s → 2h3m9s
	// kifer at 1000, alarm 1051. Mean next-activity error: 10% → 45%
	// spc at 1018, alarm 1051. Mean next-activity error: 11% → 45%
	// klinkenberg at 1010, alarm 1061. Mean next-activity error: 10% → 44%
}

func ExampleSignal_Values() {
	lengths, err := signal.Signal{Kind: signal.Length}.Values(detectortest.Log(1, 8))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lengths)
	// Output:
	// [6 6 6 7 7 6 6 6]
}
