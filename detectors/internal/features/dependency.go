package features

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// The families of the variables that are derived from others. They can change
// while every single frequency stays as it was.
var (
	conditional = &Family{Name: "conditional", Perspective: drift.Dependency}
	product     = &Family{Name: "product", Perspective: drift.Dependency}
	segmented   = &Family{Name: "segment", Perspective: drift.Dependency}
)

// The limits that keep their number in hand. Past one, the most even are kept.
const (
	mostOutcomes   = 40
	mostConditions = 120
	mostFactors    = 20 // of the products of three
)

// A trait is something that holds in some cases, and may sway what they do.
type trait struct {
	*Variable
	// phrase says that it holds, and opposite that it does not.
	phrase, opposite string
	cases, others    Set
	share            float64
}

func (t trait) evenness() float64 { return min(t.share, 1-t.share) }

func (t trait) equals(other trait) bool { return slices.Equal(t.cases, other.cases) }

func (t trait) isActivity() bool { return t.Kind == Mark }

// Dependencies derives from the variables of a log those that say what goes with
// what: an activity given a trait, the products of two and of three traits, and a
// number within a rare segment of the cases.
func Dependencies(variables []*Variable, played Set) []*Variable {
	var outcomes, conditions []trait
	var numbers []*Variable
	for _, v := range variables {
		if !v.Trait {
			continue
		}
		t, ok := traitOf(v, played)
		if ok && t.isActivity() {
			outcomes = append(outcomes, t)
		} else if ok {
			conditions = append(conditions, t)
		}
		if v.Kind == Number {
			numbers = append(numbers, v)
		}
	}
	slices.SortStableFunc(numbers, func(a, b *Variable) int { return len(b.Values) - len(a.Values) })
	outcomes = MostEven(outcomes, mostOutcomes, trait.evenness, trait.equals)
	conditions = append(slices.Clone(outcomes), MostEven(conditions, mostConditions, trait.evenness, trait.equals)...)
	return slices.Concat(
		weighed(conditionals(conditions, outcomes)),
		weighed(pairProducts(conditions, outcomes), tripleProducts(conditions, played)),
		weighed(segments(conditions, numbers[:min(len(numbers), mostOutcomes)])))
}

// weighed gives each group an equal part of its family.
func weighed(groups ...[]*Variable) []*Variable {
	for _, group := range groups {
		for _, v := range group {
			v.Weight = 1 / float64(len(group)*len(groups))
		}
	}
	return slices.Concat(groups...)
}

// traitOf returns the trait of a variable, if neither it nor its opposite is rare.
func traitOf(v *Variable, played Set) (t trait, ok bool) {
	t = trait{Variable: v, cases: v.Hits}
	t.phrase, t.opposite = v.Phrases(v.Words)
	if v.Kind == Number {
		t.cases, t.others = halves(v, len(played))
	} else {
		t.others = v.Among.without(v.Hits)
	}
	all, holds := played.Count(t.cases, 0, 64*len(played))
	_, fails := played.Count(t.others, 0, 64*len(played))
	t.share = float64(holds) / float64(holds+fails)
	return t, min(holds, fails) >= max(int(tuning.RarestTrait*float64(all)), 2*tuning.FewestCases)
}

// halves parts the cases of a number into high and low. The cut leaves the least
// variance within the two, and so falls between two modes.
func halves(v *Variable, words int) (high, low Set) {
	sorted := sample.Sorted(v.Values)
	least, most := sample.Fences(sorted)
	total := 0.0
	for i, x := range sorted {
		sorted[i] = min(max(x, least), most)
		total += float64(sorted[i])
	}
	cut, best, below := sorted[0], 0.0, 0.0
	for i, x := range sorted[:len(sorted)-1] {
		below += float64(x)
		n, rest := float64(i+1), float64(len(sorted)-i-1)
		step := (total-below)/rest - below/n
		if between := n * rest * step * step; between > best && x < sorted[i+1] {
			cut, best = x, between
		}
	}
	high, low = make(Set, words), make(Set, words)
	for i, c := range v.Cases {
		if v.Values[i] > cut {
			high.Add(int(c))
		} else {
			low.Add(int(c))
		}
	}
	return high, low.without(high)
}

func derived(family *Family, name string, parts ...*Variable) *Variable {
	f := &Feature{Family: family, Kind: Flag, Words: Words{Name: name}}
	for _, part := range parts {
		f.Subject.Activities = append(f.Subject.Activities, part.Subject.Activities...)
		f.Subject.Attributes = append(f.Subject.Attributes, part.Subject.Attributes...)
	}
	return &Variable{Feature: f, Words: f.Words, Parts: parts}
}

func conditionals(conditions, outcomes []trait) (all []*Variable) {
	for _, given := range conditions {
		for _, outcome := range outcomes {
			add := func(phrase string, among Set) {
				cases, hits := among.Count(outcome.cases, 0, 64*len(among))
				if min(hits, cases-hits) >= tuning.FewestCases {
					v := derived(conditional, outcome.Name+", when "+phrase, outcome.Variable, given.Variable)
					v.Among, v.Hits = among, outcome.cases
					all = append(all, v)
				}
			}
			if given.stage < outcome.stage {
				if add(given.phrase, given.cases); given.Kind != Label { // other labels are its opposite
					add(given.opposite, given.others)
				}
			}
		}
	}
	return all
}

// isEven reports whether a product with the trait has no long tails. A rarer one
// is tested on its own cases.
func (t trait) isEven() bool { return t.evenness() >= tuning.RareSegment }

func pairProducts(conditions, outcomes []trait) (all []*Variable) {
	for _, given := range conditions {
		known := make(Set, len(given.cases))
		for i := range known {
			known[i] = given.cases[i] | given.others[i]
		}
		for _, outcome := range outcomes {
			if given.stage < outcome.stage && given.isEven() && outcome.isEven() {
				v := derived(product, outcome.Name+", when "+given.phrase, outcome.Variable, given.Variable)
				v.Among, v.Factors = known, []Set{outcome.cases, given.cases}
				all = append(all, v)
			}
		}
	}
	return all
}

// tripleProducts finds an activity that comes to depend on an exclusive-or of two
// traits, though on neither alone.
func tripleProducts(conditions []trait, played Set) (all []*Variable) {
	factors := slices.DeleteFunc(slices.Clone(conditions), func(t trait) bool { return !t.isEven() || t.Unit == Seconds || t.Rate < 0.9 && !t.isActivity() })
	factors = factors[:min(len(factors), mostFactors)]
	slices.SortStableFunc(factors, func(a, b trait) int { return cmp.Compare(a.stage, b.stage) })
	for k, outcome := range factors {
		for j, b := range factors[:k] {
			for _, a := range factors[:j] {
				if outcome.isActivity() && hasAllFour(a, b) && hasAllFour(a, outcome) && hasAllFour(b, outcome) {
					v := derived(product, outcome.Name+", when "+a.phrase+" and "+b.phrase, outcome.Variable, a.Variable, b.Variable)
					v.Among, v.Factors = played, []Set{outcome.cases, a.cases, b.cases}
					all = append(all, v)
				}
			}
		}
	}
	return all
}

// hasAllFour reports whether two traits come in every combination, in a sample.
func hasAllFour(a, b trait) bool {
	var seen [4]uint64
	for i := 0; i < len(a.cases); i += 1 + len(a.cases)/64 {
		seen[0], seen[1] = seen[0]|a.cases[i]&b.cases[i], seen[1]|a.cases[i]&b.others[i]
		seen[2], seen[3] = seen[2]|a.others[i]&b.cases[i], seen[3]|a.others[i]&b.others[i]
	}
	return !slices.Contains(seen[:], 0)
}

func segments(conditions []trait, numbers []*Variable) (all []*Variable) {
	rare := slices.DeleteFunc(slices.Clone(conditions), func(t trait) bool { return t.share >= tuning.RareSegment || t.Kind == Number })
	for _, given := range rare[:min(len(rare), mostFactors)] {
		for _, number := range numbers {
			// A number that only the segment has is tested on those cases anyway.
			if number.Rate > 2*given.share && math.Min(number.Rate, 1)*given.share >= tuning.RarestTrait/2 {
				v := derived(segmented, number.Name+", when "+given.phrase, number, given.Variable)
				v.Kind, v.Unit, v.Among, v.Cases, v.Values, v.Origin = Number, number.Unit, given.cases, number.Cases, number.Values, number.Origin
				all = append(all, v)
			}
		}
	}
	return all
}
