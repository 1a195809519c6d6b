package contrast

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/driftbench/driftbench/report/internal/words"
)

// The significant digits of a median, and of a value that bounds a row.
const rough, exact = 3, 10

func (m measure) quantity(x float64, digits int) string {
	if m.isTime {
		return words.Duration(x, min(digits, 4))
	}
	return words.Number(x, digits+1)
}

// isNamed reports whether a cause has a label in whole words, other than in the
// title or among its figures.
func (m measure) isNamed(label, cause string) bool {
	padded := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) }), " ") + " "
	}
	name := cause[:max(strings.LastIndex(cause, ": "), 0)]
	return strings.Contains(padded(name), padded(label)) && !strings.Contains(padded(m.title), padded(label))
}

// anyOther labels the row of the values that have none of their own.
const anyOther = "any other"

// categories gives a row to each value, or to those that differ most or are common.
func (m measure) categories(shares map[float64]Share, cause string) (labels []string, rowOf func(float64) int) {
	kept := slices.Sorted(maps.Keys(shares))
	if m.label != nil && !m.ordered {
		worth := map[float64]float64{}
		for x, s := range shares {
			worth[x] = s.gap() + s.greater()/4 + flag(s.Mark() != "" && m.isNamed(m.label(x), cause))
		}
		slices.SortStableFunc(kept, func(a, b float64) int { return cmp.Compare(worth[b], worth[a]) })
		if len(kept) > mostRows-2 {
			kept = kept[:mostRows-3]
		}
	}
	for _, x := range kept {
		if m.label != nil {
			labels = append(labels, m.label(x))
		} else {
			labels = append(labels, m.quantity(x, exact))
		}
	}
	if len(kept) < len(shares) {
		labels = append(labels, anyOther)
	}
	return labels, func(x float64) int {
		if i := slices.Index(kept, x); i >= 0 {
			return i
		}
		return len(kept)
	}
}

// ranges cuts sorted quantities at round numbers near the quantiles of both sides,
// which count alike whatever their size.
func (m measure) ranges(values [2][]float64) (labels []string, rowOf func(float64) int) {
	const points = 100
	var pooled, edges []float64
	for i := range points {
		for _, sorted := range values {
			pooled = append(pooled, sorted[(2*i+1)*len(sorted)/(2*points)])
		}
	}
	slices.Sort(pooled)
	slack := (quantile(pooled, 0.75) - quantile(pooled, 0.25)) / 100
	for _, near := range [][2]float64{{0.06, 0.14}, {0.24, 0.36}, {0.44, 0.56}, {0.64, 0.76}, {0.84, 0.92}, {0.96, 0.99}} {
		low, high, unit := quantile(pooled, near[0]), quantile(pooled, near[1])+slack, 1.0
		if m.isTime {
			_, unit = words.TimeUnit(high)
		}
		edges = append(edges, unit*words.Roundest(low/unit, high/unit))
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	labels = []string{"up to " + m.quantity(edges[0], exact)}
	for i, edge := range edges[1:] {
		from, to := m.quantity(edges[i], exact), m.quantity(edge, exact)
		labels = append(labels, strings.TrimSuffix(from, strings.TrimLeft(to, "0123456789.,"))+" to "+to) // with one unit, if they share it
	}
	return append(labels, "over "+m.quantity(edges[len(edges)-1], exact)), func(x float64) int {
		row, _ := slices.BinarySearch(edges, x)
		return row
	}
}
