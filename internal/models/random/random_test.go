package random_test

import (
	"fmt"
	"log"
	"math"
	"reflect"
	"testing"

	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/models"
)

func ExampleModel() {
	m, err := random.Model(random.Options{Activities: 12, Load: 0.8}, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Activities())
	// Output: [A B C D E F G H I J K L]
}

// visits solves the flow equations by iteration.
func visits(m *models.Model) map[string]float64 {
	g, rate := m.Graph(), map[string]float64{"start": 1}
	for range 200 {
		for _, n := range m.Nodes[1:] {
			sum := 0.0
			for _, f := range g.In[n.ID] {
				sum += rate[f.From] * f.Probability
			}
			if rate[n.ID] = sum; n.Kind == models.Parallel {
				rate[n.ID] /= float64(len(g.In[n.ID]))
			}
		}
	}
	return rate
}

func TestPoolsHaveTheStatedLoad(t *testing.T) {
	for seed := range uint64(20) {
		options := random.Options{Activities: 10 + 3*int(seed), Load: 0.3 + 0.03*float64(seed)}
		m, err := random.Model(options, seed)
		if err != nil || len(m.Activities()) != options.Activities {
			t.Fatalf("seed %d: %v, %v", seed, m.Activities(), err)
		}
		rate, busy := visits(m), map[string]float64{}
		for _, n := range m.Nodes {
			mean := n.Duration.Mean()
			if n.Name == "A" {
				mean = 0.75*mean + 0.25*n.Durations[0].Duration.Mean()
			}
			if n.Kind == models.Task {
				busy[n.Pools[0]] += rate[n.ID] * mean / m.Arrivals.Gap.Mean()
			}
			if rate[n.ID] < 0.15-1e-9 {
				t.Errorf("seed %d: only %g of the cases reach %s", seed, rate[n.ID], n)
			}
		}
		for _, p := range m.Pools {
			if load := busy[p.Name] / float64(p.Size); math.Abs(load-options.Load) > 1e-6 {
				t.Errorf("seed %d: %s has load %g, want %g", seed, p.Name, load, options.Load)
			}
		}
	}
}

func TestTheSeedDecidesTheModel(t *testing.T) {
	a, _ := random.Model(random.Options{}, 1)
	again, _ := random.Model(random.Options{}, 1)
	b, _ := random.Model(random.Options{}, 2)
	if !reflect.DeepEqual(a, again) || reflect.DeepEqual(a.Flows, b.Flows) {
		t.Error("the same seed gives another model, or another seed the same")
	}
	for _, options := range []random.Options{{Activities: 3}, {Activities: 1e6}, {Load: -1}} {
		if _, err := random.Model(options, 1); err == nil {
			t.Errorf("%+v is accepted", options)
		}
	}
}
