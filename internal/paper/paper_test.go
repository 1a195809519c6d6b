package paper

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/testenv"
)

func runSuite(t *testing.T, options experiments.Options) *experiments.Run {
	t.Helper()
	plan, err := experiments.NewPlan(t.Context(), "paper", options)
	if err != nil {
		t.Fatal(err)
	}
	run, err := plan.Execute(t.Context(), experiments.Execution{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// sortClaims returns the claims that hold on a run, and those that do not.
func sortClaims(t *testing.T, run *experiments.Run) (held, failed []string) {
	t.Helper()
	verdicts, err := Check(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range verdicts {
		if v.Holds() {
			held = append(held, v.Claim)
		} else {
			failed = append(failed, v.Claim+": "+v.Measured)
		}
	}
	return held, failed
}

func TestTheClaimsHoldOnTheSuite(t *testing.T) {
	testenv.Long(t)
	if held, failed := sortClaims(t, runSuite(t, experiments.Options{})); len(held) != len(claims) {
		t.Errorf("%d of %d claims hold; these fail: %q", len(held), len(claims), failed)
	}
}

func TestTheClaimsFollowTheEvidence(t *testing.T) {
	run := runSuite(t, experiments.Options{Seeds: 1})
	if held, failed := sortClaims(t, run); len(held) != len(claims) {
		t.Errorf("%d of %d claims hold; these fail: %q", len(held), len(claims), failed)
	}

	steps, err := Untuned(t.Context(), run)
	if err != nil || len(steps) != len(untuned) {
		t.Fatalf("%d of %d steps without tuning are judged: %v", len(steps), len(untuned), err)
	}
	tuned, limited := steps[0], steps[3]
	if !tuned.Holds() || !regexp.MustCompile(`8[2-4]% controlled`).MatchString(tuned.Measured) ||
		limited.Holds() || !regexp.MustCompile(`2[4-6]% controlled`).MatchString(limited.Measured) {
		t.Errorf("want the long-term drift found with 83%% controlled, and not with 25%%; got %+v and %+v", tuned, limited)
	}

	// A detector that sees nothing leaves only what is said of the logs, or of silence.
	for i := range run.Entries {
		job := &run.Entries[i]
		job.Detections = nil
		for _, curve := range job.Curves {
			for j := range curve.Values {
				curve.Values[j] = 0.5
			}
		}
	}
	want := []string{
		"The share of controlled cases stays the same", "With a case every 45 minutes, waits are short", "Slower arrivals leave no sojourn peak",
		"Longer sojourns bring more questionnaires back", "Without questionnaires, control flow is steady", "It is not found without time bins",
	}
	if held, _ := sortClaims(t, run); !slices.Equal(held, want) {
		t.Errorf("on flat curves %q hold, want %q", held, want)
	}
}

func TestClaimsWithoutTheirJobsAreLeftOut(t *testing.T) {
	run := runSuite(t, experiments.Options{Seeds: 1, Only: []string{"time-induced"}, Detectors: []string{"emd", "emd:time=service,windows=600", "never"}})
	if held, failed := sortClaims(t, run); !slices.Equal(held, []string{"It is not found without time bins"}) || failed != nil {
		t.Errorf("%q hold and %q fail, want only the claim about control flow", held, failed)
	}
}

func TestAClaimHoldsOnFourSeedsInFive(t *testing.T) {
	for v, want := range map[Verdict]bool{{Held: 4, Seeds: 5}: true, {Held: 3, Seeds: 5}: false, {Held: 3, Seeds: 4}: false} {
		if v.Holds() != want {
			t.Errorf("%d of %d: want %v", v.Held, v.Seeds, want)
		}
	}
}

func TestAFifthOfTheChecksAreDifficultAndSlow(t *testing.T) {
	easy, difficult, err := ServiceMinutes(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	share := float64(len(difficult)) / float64(len(easy)+len(difficult))
	fast, slow := stat.Mean(easy, nil), stat.Mean(difficult, nil)
	if math.Abs(share-0.2) > 0.03 || math.Abs(fast-17) > 0.5 || math.Abs(slow-40) > 0.5 {
		t.Errorf("%.3f of the checks take %.1f minutes and the rest %.1f, want 0.2, 40 and 17", share, slow, fast)
	}
}
