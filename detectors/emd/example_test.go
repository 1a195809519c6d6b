package emd_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/detectors/emd"
)

func Example() {
	detector, err := detectors.New("emd:windows=200+400")
	if err != nil {
		log.Fatal(err)
	}
	found, curves, err := detectors.Run(context.Background(), detector, detectortest.Log(1, 2000, 1000))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(curves), "curves")
	for _, d := range found.Detections {
		fmt.Println("change at", d.Position)
	}
	// Output:
	// 2 curves
	// change at 1000
}

// The paper's worked example: a rare variant changes in f2, and the common ones in f3.
func ExampleBetween() {
	variant := func(trace string, weight float64) emd.Variant {
		return emd.Variant{Activities: strings.Split(trace, ""), Weight: weight}
	}
	f1 := emd.Language{variant("abdf", 0.5), variant("acf", 0.4), variant("abef", 0.1)}
	f2 := emd.Language{variant("abdf", 0.5), variant("acf", 0.35), variant("abdef", 0.15)}
	f3 := emd.Language{variant("abdf", 0.2), variant("acf", 0.7), variant("abef", 0.1)}
	for _, other := range []emd.Language{f2, f3} {
		distance, err := emd.Between(context.Background(), f1, other, emd.Costs{Rename: 1, Indel: 1})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.12g\n", distance)
	}
	// Output:
	// 0.05
	// 0.15
}
