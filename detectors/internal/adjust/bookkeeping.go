package adjust

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Bookkeeping returns the names of the attributes that only count, date or name
// the cases, with a note on each. Those shift through any log.
func Bookkeeping(log *eventlog.Log) (names map[string]bool, notes []drift.Note) {
	names = map[string]bool{}
	check := func(a *eventlog.Attribute, value func(c int) float64) {
		var col column
		// Runs of neighbours show a label that lasts, and their spacing one that comes back.
		const run = 64
		for from := 0; from < log.Len(); from += run * (1 + log.Len()/tuning.Sample/4) {
			for c := from; c < min(from+run, log.Len()); c++ {
				if x := value(c); !math.IsNaN(x) {
					col.cases, col.values = append(col.cases, c), append(col.values, x)
				}
			}
		}
		if reason := col.bookkeeping(log, a); reason != "" {
			names[a.Name] = true
			notes = append(notes, drift.Note{Kind: drift.IgnoredNote, Text: fmt.Sprintf("The attribute %s is left out: it %s.", a.Name, reason)})
		}
	}
	for i := range log.CaseAttributes {
		check(&log.CaseAttributes[i], func(c int) float64 { return log.CaseAttributes[i].Values[c] })
	}
	for i := range log.EventAttributes {
		check(&log.EventAttributes[i], func(c int) float64 {
			from, to := log.Span(c)
			for _, x := range log.EventAttributes[i].Values[from:to] {
				if !math.IsNaN(x) {
					return x
				}
			}
			return math.NaN()
		})
	}
	return names, notes
}

// A column is an attribute's first value in some cases.
type column struct {
	cases  []int
	values []float64
}

// fewestLabels is how many it takes to count or date cases. Two that follow each
// other are a change.
const fewestLabels = 3

// bookkeeping says what the column does in place of describing the cases, or "".
func (col column) bookkeeping(log *eventlog.Log, a *eventlog.Attribute) string {
	switch kind := a.Kind; {
	case kind == eventlog.Date:
		return "is a date"
	case kind == eventlog.Boolean || len(col.values) == 0 || log.Events() == 0:
		return ""
	case kind != eventlog.Number && col.numbersVariants(log, len(col.cases)/10):
		return "only numbers the variants"
	case kind != eventlog.Number && col.holdsTheYear(log, a):
		return "only dates the cases"
	case kind == eventlog.Text && col.comesAndGoes():
		return "only names the cases, or lots, batches or periods of them"
	case kind == eventlog.Integer && col.counts():
		return "only counts or dates the cases"
	}
	return ""
}

// holdsTheYear reports whether nearly all values have their case's year written in
// them, as 2024-W09 and 202403 do.
func (col column) holdsTheYear(log *eventlog.Log, a *eventlog.Attribute) bool {
	const tries = 64
	misses := 0
	for try := range tries {
		i := try * len(col.values) / tries
		text := strconv.FormatFloat(col.values[i], 'f', 0, 64)
		if a.Kind == eventlog.Text {
			text = a.Labels.Name(int32(col.values[i]))
		}
		if !strings.Contains(text, log.Began(col.cases[i]).UTC().Format("2006")) {
			misses++
		}
	}
	return misses < tries/8
}

// numbersVariants reports whether the cases that share a value share their trace,
// more than so many repeat one, and the values are about as many as the traces.
func (col column) numbersVariants(log *eventlog.Log, repeats int) bool {
	firstWith := map[float64]int{}
	var firsts []int
	for i, c := range col.cases {
		if first, seen := firstWith[col.values[i]]; !seen {
			firstWith[col.values[i]], firsts = c, append(firsts, c)
		} else if !slices.Equal(log.Trace(c), log.Trace(first)) {
			return false
		}
	}
	_, variants := eventlog.Distinct(len(firsts), func(i int) []int32 { return log.Trace(firsts[i]) })
	return len(firsts) >= fewestLabels && len(col.cases)-len(firsts) > repeats && 2*len(variants) > len(firsts)
}

// comesAndGoes reports whether nearly every label is used in a small part of the
// log only, or the labels take over from each other in a few long runs.
func (col column) comesAndGoes() bool {
	const parts = 32
	type use struct {
		cases int
		parts uint32
	}
	uses, runs := map[float64]use{}, 0
	for i, x := range col.values {
		uses[x] = use{uses[x].cases + 1, uses[x].parts | 1<<(i*parts/len(col.values))}
		if i == 0 || x != col.values[i-1] {
			runs++
		}
	}
	local := 0
	for _, u := range uses {
		if bits.OnesCount32(u.parts) <= parts/3 {
			local += u.cases
		}
	}
	isOneByOne := runs <= fewestLabels*len(uses) && runs*tuning.FewestCases < len(col.values)
	return len(uses) >= fewestLabels && (isOneByOne || 10*local > 9*len(col.values))
}

// counts reports whether whole numbers go one way with hardly any noise, as a
// running number or a period does, and a quantity that trends does not.
func (col column) counts() bool {
	var rises, falls, compared int
	lag := max(len(col.values)/64, 1)
	for i, later := range col.values[min(lag, len(col.values)):] {
		if compared++; later > col.values[i] {
			rises++
		} else if later < col.values[i] {
			falls++
		}
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(col.values))))
	return distinct >= fewestLabels && (rises+falls > 8*min(rises, falls) || col.comesAndGoes() && distinct*tuning.FewestCases < compared)
}
