package scoring_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

func changesAt(positions ...int) (changes []drift.Change) {
	for _, p := range positions {
		changes = append(changes, drift.Change{Position: p, End: p})
	}
	return changes
}

func foundAt(positions ...int) (found []drift.Detection) {
	for _, p := range positions {
		found = append(found, drift.Detection{Position: p})
	}
	return found
}

// distance restates the rule from its definition.
func distance(r scoring.Rule, c drift.Change, d drift.Detection) (cases int, allowed bool) {
	if r.OnAlarms {
		return d.Alarm - c.Position, d.Alarm > 0 && c.Position <= d.Alarm && d.Alarm <= c.End+r.Tolerance
	}
	cases = max(c.Position-d.Position, d.Position-c.End, 0)
	return cases, cases <= r.Tolerance
}

func bruteForce(r scoring.Rule, changes []drift.Change, found []drift.Detection) (pairs, squares int) {
	if len(changes) == 0 {
		return 0, 0
	}
	pairs, squares = bruteForce(r, changes[1:], found)
	for k, d := range found {
		if cases, allowed := distance(r, changes[0], d); allowed {
			p, s := bruteForce(r, changes[1:], slices.Delete(slices.Clone(found), k, k+1))
			if p, s = p+1, s+cases*cases; p > pairs || p == pairs && s < squares {
				pairs, squares = p, s
			}
		}
	}
	return pairs, squares
}

func TestMatchAgreesWithBruteForce(t *testing.T) {
	place := rapid.IntRange(0, 40)
	change := rapid.Custom(func(t *rapid.T) drift.Change {
		p := place.Draw(t, "position")
		return drift.Change{Position: p, End: p + max(0, rapid.IntRange(-30, 30).Draw(t, "length"))}
	})
	detection := rapid.Custom(func(t *rapid.T) drift.Detection {
		return drift.Detection{Position: place.Draw(t, "position"), Alarm: place.Draw(t, "alarm")}
	})
	rapid.Check(t, func(t *rapid.T) {
		rule := scoring.Rule{Tolerance: rapid.IntRange(0, 25).Draw(t, "tolerance"), OnAlarms: rapid.Bool().Draw(t, "alarms")}
		changes := rapid.SliceOfN(change, 0, 5).Draw(t, "changes")
		found := rapid.SliceOfN(detection, 0, 6).Draw(t, "found")
		used, squares := map[int]bool{}, 0
		for i, k := range rule.Match(changes, found) {
			if k == scoring.Missed {
				continue
			}
			cases, allowed := distance(rule, changes[i], found[k])
			if !allowed || used[k] {
				t.Fatalf("change %d may not take detection %d", i, k)
			}
			used[k], squares = true, squares+cases*cases
		}
		if pairs, least := bruteForce(rule, changes, found); len(used) != pairs || squares != least {
			t.Fatalf("%d pairs at %d, want %d at %d", len(used), squares, pairs, least)
		}
	})
}

func TestMatch(t *testing.T) {
	for name, c := range map[string]struct {
		changes []drift.Change
		found   []drift.Detection
		want    []int
	}{
		"more matches beat a nearer one": {changesAt(1000, 1300), foundAt(1110, 820), []int{1, 0}},
		"the tolerance is inclusive":     {changesAt(1000, 2000), foundAt(800, 2201), []int{0, scoring.Missed}},
		"the earlier of equals":          {[]drift.Change{{Position: 500, End: 900}}, foundAt(800, 600), []int{1}},
		"a change inside another":        {[]drift.Change{{Position: 0, End: 2000}, {Position: 500}}, foundAt(500, 1500), []int{1, 0}},
	} {
		if got := (scoring.Rule{Tolerance: 200}).Match(c.changes, c.found); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAdmitsRefusesEndlessMatching(t *testing.T) {
	many := rand.New(rand.NewPCG(1, 1)).Perm(25_000)
	truth, found := drift.NewTruth(25_000, drift.TimeOrder, changesAt(many...)), drift.NewDetections(25_000, drift.TimeOrder, foundAt(many...))
	if err := (scoring.Rule{Tolerance: 200}).Admits(truth, found); err != nil {
		t.Error(err)
	}
	if err := (scoring.Rule{Tolerance: 25_000}).Admits(truth, found); err == nil {
		t.Error("625 million pairs are admitted")
	}
}

func BenchmarkMatch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	changes := changesAt(random.Perm(500_000)[:5000]...)
	found := foundAt(random.Perm(500_000)[:20_000]...)
	for b.Loop() {
		scoring.Rule{Tolerance: 200}.Match(changes, found)
	}
}
