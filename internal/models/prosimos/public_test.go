package prosimos_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/modelfile"
)

// stated is what a public file says, read apart from the package.
type stated struct {
	Tasks []struct {
		ID        string `json:"task_id"`
		Resources []statedTime
	} `json:"task_resource_distribution"`
	Gateways []struct {
		Probabilities []struct {
			Flow  string `json:"path_id"`
			Value json.Number
		}
	} `json:"gateway_branching_probabilities"`
}

type statedTime struct {
	Name   string                    `json:"distribution_name"`
	Params []struct{ Value float64 } `json:"distribution_params"`
}

// moments integrates over the quantiles within the bounds.
func (s statedTime) moments() (mean, variance float64) {
	p := make([]float64, len(s.Params))
	for i := range p {
		p[i] = s.Params[i].Value
	}
	var d interface {
		CDF(float64) float64
		Quantile(float64) float64
	}
	shift := 0.0
	switch n := len(p); {
	case s.Name == "fix":
		return p[0], 0
	case s.Name == "uniform":
		d = distuv.Uniform{Min: p[0], Max: p[1]}
	case s.Name == "norm":
		d = distuv.Normal{Mu: p[0], Sigma: p[1]}
	case s.Name == "expon" && n == 3:
		d, shift = distuv.Exponential{Rate: 1 / (p[0] - p[1])}, p[1]
	case s.Name == "expon":
		d, shift = distuv.Exponential{Rate: 1 / p[1]}, p[0]
	case s.Name == "gamma" && n == 4:
		d = distuv.Gamma{Alpha: p[0] * p[0] / p[1], Beta: p[0] / p[1]}
	case s.Name == "gamma":
		d, shift = distuv.Gamma{Alpha: p[0], Beta: 1 / p[2]}, p[1]
	case n == 4:
		spread := math.Log1p(p[1] / (p[0] * p[0]))
		d = distuv.LogNormal{Mu: math.Log(p[0]) - spread/2, Sigma: math.Sqrt(spread)}
	default:
		d, shift = distuv.LogNormal{Mu: math.Log(p[2]), Sigma: p[0]}, p[1]
	}
	low, high := d.CDF(max(p[len(p)-2]-shift, 0)), d.CDF(min(p[len(p)-1]-shift, 1e12))
	values := make([]float64, 500)
	for i := range values {
		values[i] = shift + d.Quantile(low+(high-low)*(float64(i)+0.5)/float64(len(values)))
	}
	return stat.MeanVariance(values, nil)
}

// visits solves the flow equations of a model with no inclusive or event-based gateway.
func (s stated) visits(m *models.Model) map[string]float64 {
	shares, g, visits := map[string]float64{}, m.Graph(), map[string]float64{}
	for _, gateway := range s.Gateways {
		for _, p := range gateway.Probabilities {
			shares[p.Flow], _ = p.Value.Float64()
		}
	}
	for range 2000 {
		for _, n := range m.Nodes {
			sum := 0.0
			for _, f := range g.In[n.ID] {
				if share, ok := shares[f.ID]; ok {
					sum += share * visits[f.From]
				} else {
					sum += visits[f.From]
				}
			}
			if visits[n.ID] = sum; n.Kind == models.Parallel {
				visits[n.ID] /= float64(len(g.In[n.ID]))
			}
			visits[g.Start.ID] = 1
		}
	}
	return visits
}

func TestPublicPairsBehaveAsTheirFilesSay(t *testing.T) {
	const cases = 1500
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data", "bpmn"), "*.json"))
	if len(files) == 0 {
		t.Fatal("there are no pairs")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, err := modelfile.Load(strings.TrimSuffix(file, "json")+"bpmn", file)
			if err != nil {
				t.Fatal(err)
			}
			run(t, m, 300)
			var s stated
			data, _ := os.ReadFile(file)
			if err := json.Unmarshal([]byte(strings.ReplaceAll(string(data), "Infinity", "1e300")), &s); err != nil {
				t.Fatal(err)
			}
			for i := range m.Pools { // a pause would count as service time
				m.Pools[i].Calendar = models.Calendar{}
			}
			s.check(t, m, cases)
		})
	}
}

// check allows four standard errors in each task's count and total time.
func (s stated) check(t *testing.T, m *models.Model, cases int) {
	log := run(t, m, cases)
	counts, seconds, byPool := map[string][]float64{}, map[string]float64{}, map[[2]string]float64{}
	for _, name := range m.Activities() {
		counts[name] = make([]float64, cases)
	}
	for c := range cases {
		for e, end := log.Span(c); e < end; e++ {
			name, resource := log.Activities.Name(log.Activity[e]), log.Resources.Name(log.Resource[e])
			if _, err := m.FindPool(resource); err != nil {
				resource = resource[:strings.LastIndex(resource, "-")]
			}
			counts[name][c]++
			seconds[name] += log.Service(e)
			byPool[[2]string{name, resource}]++
		}
	}
	solvable := !slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return n.Kind == models.Inclusive || n.Kind == models.EventBased })
	visits := s.visits(m)
	for _, task := range s.Tasks {
		n := m.Node(task.ID)
		var total, spread float64
		for i, entry := range task.Resources {
			if count := byPool[[2]string{n.Name, n.Pools[i]}]; count > 0 {
				mean, variance := entry.moments()
				total, spread = total+count*mean, spread+count*variance
			}
		}
		near(t, "the time of "+n.Name, seconds[n.Name], total, 4*math.Sqrt(spread)+0.002*total)
		if mean, sd := stat.MeanStdDev(counts[n.Name], nil); solvable {
			near(t, "the count of "+n.Name, mean, visits[n.ID], (4*sd+0.1)/math.Sqrt(float64(cases)))
		}
	}
}

func TestPublicCases(t *testing.T) {
	load := func(name string) *models.Model {
		path := testenv.Shared(t, "cases", "models", name+".json")
		m, err := modelfile.Load(strings.TrimSuffix(path, "json")+"bpmn", path)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	log := run(t, load("arrivals"), 100)
	near(t, "the days of 100 cases", log.Start[99].Since(log.Start[0])/24/hour, 139, 0)
	checkVariants(t, load("or"), map[string]float64{"A": 0.375, "B": 0.375, "AB": 0.25})
	checkVariants(t, load("novalue"), map[string]float64{"A": 0.7, "B": 0.3})
}
