package loader_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/modelfile"
	"github.com/driftbench/driftbench/simulator"
)

func simulate(t *testing.T, m *models.Model, cases int) *eventlog.Log {
	t.Helper()
	result, err := (&simulator.Scenario{Model: m, Cases: cases}).Run(t.Context(), simulator.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result.Log
}

func loadPublic(t *testing.T, name string, parameters ...string) (*models.Model, error) {
	t.Helper()
	folder := testenv.Shared(t, "data", "bpmn")
	for i, file := range parameters {
		parameters[i] = filepath.Join(folder, file)
	}
	return modelfile.Load(filepath.Join(folder, name+".bpmn"), parameters...)
}

func TestPublicModelsSimulateOrAreRefused(t *testing.T) {
	for files, refusal := range map[string]string{
		"bizagi_A.2.0": "", "bonita_A.2.0": "", "enterprise_architect_A.2.0": "", "miwg_ref_A.2.1": "",
		"signavio_qbp_insurance": "", "signavio_qbp_loanapp": "", "qbp_or_split_join": "",
		"prosimos_padua prosimos_padua.json": "", "prosimos_stock prosimos_stock.json": "", "prosimos_stock": "",
		"camunda_C.7.0": "", "miwg_ref_A.3.0": "", "miwg_ref_A.4.0": "", "miwg_ref_A.4.1": "", "miwg_ref_B.1.0": "",
		"miwg_ref_C.1.0": "", "miwg_ref_C.2.0": "", "miwg_ref_C.6.0": "", "miwg_ref_C.9.0": "", "miwg_ref_C.9.1": "",
		"miwg_ref_C.3.0": `"Analyse customer request" (_c73a5f4a-72f1-4e11-bb40-2f98da75fb9a): a start or completion quantity`,
	} {
		t.Run(files, func(t *testing.T) {
			names := strings.Fields(files)
			m, err := loadPublic(t, names[0], names[1:]...)
			if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
				t.Fatalf("got %v, want %q", err, refusal)
			}
			if err == nil {
				if seen := serviceTimes(simulate(t, m, 300)); len(seen) < len(m.Activities())-2 { // timers of days seldom fire
					t.Errorf("%d of %d activities happen", len(seen), len(m.Activities()))
				}
			}
		})
	}
}

func serviceTimes(log *eventlog.Log) map[string][]float64 {
	times := map[string][]float64{}
	for e, activity := range log.Activity {
		name := log.Activities.Name(activity)
		times[name] = append(times[name], log.Service(e))
	}
	return times
}

// An expectation is how often a case does an activity, and its mean seconds.
type expectation struct{ perCase, seconds float64 }

// measure allows four standard errors. It opens the calendars, since a pause
// would count as service time.
func measure(t *testing.T, m *models.Model, want map[string]expectation) {
	t.Helper()
	const cases = 10_000
	for i := range m.Pools {
		m.Pools[i].Calendar = models.Calendar{}
	}
	times := serviceTimes(simulate(t, m, cases))
	for name, w := range want {
		mean, sd := stat.MeanStdDev(times[name], nil)
		count := float64(len(times[name]))
		t.Logf("%s: %.4f a case (want %.4f), %.1f s (want %.1f)", name, count/cases, w.perCase, mean, w.seconds)
		if math.Abs(count/cases-w.perCase) > 4*math.Sqrt(w.perCase*(1-w.perCase)/cases) || !(math.Abs(mean-w.seconds) <= 4*sd/math.Sqrt(count)) {
			t.Errorf("%s differs from the file", name)
		}
	}
}

func TestAQBPModelBehavesAsItsFileSays(t *testing.T) {
	m, err := loadPublic(t, "signavio_qbp_insurance")
	if err != nil {
		t.Fatal(err)
	}
	measure(t, m, map[string]expectation{
		"Check if customer has all required information": {1, 60},
		"Register Claim":                   {0.9, 540},
		"Assess Claim":                     {0.9 * 0.85, 1200},
		"Advise Claimant on Reimbursement": {0.9 * 0.85 * 0.8, 240},
	})
}

func TestAProsimosModelBehavesAsItsFileSays(t *testing.T) {
	m, err := loadPublic(t, "prosimos_padua", "prosimos_padua.json")
	if err != nil {
		t.Fatal(err)
	}
	measure(t, m, map[string]expectation{
		"Create Purchase Requisition":           {0.73, 17396},
		"Print and Send Purchase Order (Paper)": {0.562, 5},
		"Receive Order Confirmation":            {0.641, 380721},
		"Clear Invoice":                         {1, 443893},
	})
}

func TestAParameterFileBehavesAsItSays(t *testing.T) {
	m, err := load(`{builtin: bose-4, parameters: {
		branches: {Claim size: {low: 70%}, Send Notification by Post: 0.6},
		durations: {Low Insurance Check: "gamma(5m, 3m)", Send Notification by Post: "uniform(1m, 3m)"}}}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	measure(t, m, map[string]expectation{"Low Insurance Check": {0.7, 300}, "Send Notification by Post": {0.6, 120}})
}

func TestAConcurrentSubProcessInALoopEndsOnceEachRound(t *testing.T) {
	m, err := load("nested.bpmn", 0)
	if err != nil {
		t.Fatal(err)
	}
	log := simulate(t, m, 200)
	for e, activity := range log.Activity {
		if (log.Activities.Name(activity) == "After") != (e%3 == 2) {
			t.Fatalf("event %d is %s; want X and Y, then After", e, log.Activities.Name(activity))
		}
	}
	if len(log.Activity) <= 3*200 {
		t.Error("no case takes the loop")
	}
}
