package baseline_test

import (
	"context"
	"fmt"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/baseline"
	"github.com/driftbench/driftbench/detectors/detectortest"
)

// show runs a detector on 2,000 cases in which two activities swap places after 1,000.
func show(spec string) {
	detector, err := detectors.New(spec)
	if err != nil {
		panic(err)
	}
	found, _, err := detectors.Run(context.Background(), detector, detectortest.Log(1, 2000, 1000))
	if err != nil {
		panic(err)
	}
	fmt.Println(detector.Timing)
	for _, d := range found.Detections {
		fmt.Println("position", d.Position, "alarm", d.Alarm)
	}
}

func Example_jMeasure() {
	show("j-measure")
	// Output:
	// offline
	// position 1000 alarm 0
}

func Example_windowCount() {
	show("window-count:window=100")
	// Output:
	// offline
	// position 1000 alarm 0
}

func Example_martjushev() {
	show("martjushev")
	// Output:
	// windowed
	// position 995 alarm 1080
}

func Example_prodrift() {
	show("prodrift")
	// Output:
	// windowed
	// position 1015 alarm 1082
}

func Example_graphMetrics() {
	show("graph-metrics")
	// Output:
	// online
	// position 1014 alarm 1120
}

func Example_rinv() {
	show("rinv:mrid=400,epsilon=160")
	// Output:
	// offline
	// position 999 alarm 0
}

func Example_lcdd() {
	show("lcdd")
	// Output:
	// online
	// position 1000 alarm 1020
}

func Example_never() {
	show("never")
	// Output:
	// online
}

func Example_periodic() {
	show("periodic:every=800")
	// Output:
	// online
	// position 800 alarm 801
	// position 1600 alarm 1601
}
