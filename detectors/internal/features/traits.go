package features

import (
	"cmp"
	"slices"
)

// Phrases says that the trait of a feature holds, and that it does not. w are the
// feature's words, or those of one of its labels.
func (f *Feature) Phrases(w Words) (holds, fails string) {
	switch {
	case f.Kind == Mark:
		return w.Name + " occurs", w.Name + " does not occur"
	case f.Kind == Number && f.Unit == Seconds:
		return w.Subject.Activities[0] + " is slow", w.Subject.Activities[0] + " is quick"
	case f.Kind == Number:
		return w.Name + " is high", w.Name + " is low"
	}
	return w.Name, "not " + w.Name
}

// MostEven returns the traits that split the cases most evenly, but for those that
// split them as an earlier one does.
func MostEven[T any](traits []T, most int, evenness func(T) float64, same func(a, b T) bool) (kept []T) {
	slices.SortStableFunc(traits, func(a, b T) int { return cmp.Compare(evenness(b), evenness(a)) })
	for _, t := range traits {
		if len(kept) < most && !slices.ContainsFunc(kept, func(k T) bool { return same(k, t) }) {
			kept = append(kept, t)
		}
	}
	return kept
}
