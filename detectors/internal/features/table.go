package features

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// A Variable is what was observed of one feature, or of one of its labels, over a
// whole log. It is a share, a number, or a product of shares.
type Variable struct {
	*Feature
	// Words are those of the label, if it is one.
	Words
	// Code is that of the label, and else 1.
	Code int32
	// Weight is its part of its family. The weights of a family sum to 1.
	Weight float64

	// A share is observed in the cases Among, and holds in those that are Hits too.
	Among, Hits Set
	// A number has Values, in the order of their Cases. If Among is set, only those
	// of its cases count: see [Variable.Numbers].
	Cases  []int32
	Values []float32
	// Origin has been taken from the values, so that large ones keep their digits.
	Origin float64
	// A product is of two or three Factors, each centred, in the cases Among.
	Factors []Set

	// Lags is a sample of the seconds from a case's beginning to an observation,
	// and Rate the observations for each case.
	Lags []float32
	Rate float64
	// Parts are the variables that it is derived from. The first is the outcome.
	Parts []*Variable
	// stage is how many events a case has had, on average, at an observation.
	stage float64
}

// Numbers returns the cases and values of a number.
func (v *Variable) Numbers() (cases []int32, values []float32) {
	if v.Among == nil {
		return v.Cases, v.Values
	}
	most, _ := v.Among.Count(v.Among, 0, 64*len(v.Among))
	cases, values = make([]int32, 0, most), make([]float32, 0, most)
	for i, c := range v.Cases {
		if v.Among.Has(int(c)) {
			cases, values = append(cases, c), append(values, v.Values[i])
		}
	}
	return cases, values
}

// A Table is a sink that keeps what one family observes of a log.
type Table struct {
	cases   int
	columns []column // by Feature.ID
	index   pairIndex
	hits    []growingSet // by the number of a feature's id and a code
	shared  int          // how many shares it has given
}

// NewTable returns the table for a log of so many cases.
func NewTable(cases int) *Table { return &Table{cases: cases} }

// Observe keeps an observation.
func (t *Table) Observe(f *Feature, c *Case, _ eventlog.Time, value float64) {
	col := slot(&t.columns, int32(f.ID))
	if col.count&col.thinning == 0 {
		col.sample(f, c)
	}
	switch col.count++; f.Kind {
	case Number:
		col.add(int32(c.Index), value, t.cases)
	case Label:
		col.among.add(c.Index, 1, t.cases)
		slot(&t.hits, t.index.of(int32(f.ID), int32(value))).add(c.Index, 1, t.cases)
	default:
		col.among.add(c.Index, 1, t.cases)
		col.hits.add(c.Index, uint64(int(value)), t.cases)
	}
}

// Variables returns those that vary, given all the cases that were played. rare
// counts the labels that were left out as the rarest of too many.
func (t *Table) Variables(played Set, lists *CaseLists) (all []*Variable, rare int) {
	labels := make([][]label, len(t.columns))
	for number, pair := range t.index.pairs {
		labels[pair[0]] = append(labels[pair[0]], label{pair[1], &t.hits[number], t.hits[number].size()})
	}
	cases, _ := played.Count(played, 0, t.cases)
	features := 0.0
	for id := range t.columns {
		col := &t.columns[id]
		common := Variable{
			Words: col.feature.Words, Feature: col.feature, Code: 1,
			Lags: col.lags, Rate: min(float64(col.count)/float64(cases), 1), stage: col.stages / col.samples,
		}
		var own []*Variable
		if col.feature.Kind == Number {
			own = col.number(common, lists)
		} else {
			if common.Among = played; col.feature.Kind != Mark {
				common.Among = col.among.set(t.cases)
			}
			if col.feature.Kind != Label {
				labels[id] = []label{{1, &col.hits, col.hits.size()}}
			}
			own = t.shares(common, labels[id], &rare)
		}
		for _, v := range own {
			v.Weight = 1 / float64(len(own))
		}
		all, features = append(all, own...), features+min(float64(len(own)), 1)
	}
	for _, v := range all {
		v.Weight /= features
	}
	return all, rare
}

// A label is one value of a feature, with the cases that have it.
type label struct {
	code  int32
	cases *growingSet
	size  int
}

// shares returns a variable for each of a feature's commonest labels that varies.
func (t *Table) shares(common Variable, labels []label, rare *int) (shares []*Variable) {
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(b.size, a.size) })
	for i, l := range labels {
		if l.size < tuning.FewestCases {
			break
		} else if i == mostLabels || t.shared == mostFeatures {
			*rare += len(labels) - i
			break
		}
		v := common
		if v.Code, v.Hits = l.code, l.cases.set(t.cases); v.Kind == Label {
			v.Words = v.Label(v.Code)
		}
		if all, hits := v.Among.Count(v.Hits, 0, t.cases); min(hits, all-hits) >= tuning.FewestCases {
			shares, t.shared = append(shares, &v), t.shared+1
		}
	}
	return shares
}

// mostLabels is the limit on the variables of one feature.
const mostLabels = 500
