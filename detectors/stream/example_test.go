package stream_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/driftbench/driftbench/detectors/stream"
)

// report feeds d an error rate that rises from 10% to 50% after 1,000 values.
func report(d stream.Detector) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		x := 0.0
		if random.Float64() < []float64{0.1, 0.5}[i/1000] {
			x = 1
		}
		alarm, err := d.Add(x)
		if err != nil {
			log.Fatal(err)
		}
		if alarm {
			fmt.Printf("position %d, alarm after %d values\n", d.Position(), i+1)
		}
	}
}

func ExampleADWIN() {
	d, err := stream.NewADWIN(stream.DefaultADWIN())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	fmt.Printf("the last %d values have mean %.2f\n", d.Width(), d.Mean())
	// Output:
	// position 1000, alarm after 1056 values
	// the last 992 values have mean 0.50
}

func ExampleCUSUM() {
	d, err := stream.NewCUSUM(stream.DefaultCUSUM())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	// Output:
	// position 1001, alarm after 1084 values
}

func ExamplePageHinkley() {
	d, err := stream.NewPageHinkley(stream.DefaultPageHinkley())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	// Output:
	// position 996, alarm after 1078 values
}

func ExampleSPC() {
	d, err := stream.NewSPC(stream.DefaultSPC())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	// Output:
	// position 1026, alarm after 1045 values
}

func ExampleKifer() {
	d, err := stream.NewKifer(stream.DefaultKifer())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	// Output:
	// position 1001, alarm after 1130 values
}

func ExampleKlinkenberg() {
	d, err := stream.NewKlinkenberg(stream.DefaultKlinkenberg())
	if err != nil {
		log.Fatal(err)
	}
	report(d)
	// Output:
	// position 1000, alarm after 1050 values
}
