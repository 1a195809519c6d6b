package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/table"
)

// A Selection picks what a report shows, as for a paper. The zero Selection picks the usual.
type Selection struct {
	// Rows are the detectors to show, in order, as [experiments.Run.Find] takes them.
	// One text may list several, with commas.
	Rows []string
	// Tables are the only ones to print, of [TableNames].
	Tables []string
	// Columns are the keys of the only columns to print, in order, beside those that
	// name the rows. Without Tables, they are the ranking's.
	Columns []string
	// Intervals are the keys of the metrics that the ranking and the perspectives
	// are printed with an interval of, or "all" or "none".
	Intervals []string
}

// rankedMetrics are all that the ranking can show.
var rankedMetrics = slices.Concat(allMetrics, []*scoring.Metric{scoring.FalsePositives}, costMetrics)

// namedTables makes each table that can be selected. Only the ranking depends on the columns.
var namedTables = map[string]func(r *Report, columns []string) *table.Table{
	"ranking": func(r *Report, columns []string) *table.Table {
		if columns == nil {
			return r.printedRanking(printedMetrics).DropBlankColumns()
		}
		return r.printedRanking(slices.DeleteFunc(slices.Clone(rankedMetrics), func(m *scoring.Metric) bool { return !slices.Contains(columns, m.Key) }))
	},
	"settings":     func(r *Report, _ []string) *table.Table { return r.choiceTable() },
	"perspectives": func(r *Report, _ []string) *table.Table { return r.perspectiveTable(r.intervals) },
	"strengths":    func(r *Report, _ []string) *table.Table { return r.strengthTable(r.sensitivities()) },
	"weakest":      func(r *Report, _ []string) *table.Table { return append(r.limitTables(), &table.Table{})[0] },
	"shapes":       func(r *Report, _ []string) *table.Table { return r.shapeTable() },
	"scenarios":    func(r *Report, _ []string) *table.Table { return r.scenarioTable() },
	"changes":      func(r *Report, _ []string) *table.Table { return r.changeTable(r.names.cell, strings.TrimSpace) },
	"differences":  func(r *Report, _ []string) *table.Table { behind, _ := r.differenceTables(); return behind },
	"times":        func(r *Report, _ []string) *table.Table { return r.timeTable() },
}

// TableNames returns the names of the tables that can be selected, sorted.
func TableNames() []string { return slices.Sorted(maps.Keys(namedTables)) }

// printedRanking has an interval for F1, unless others were selected.
func (r *Report) printedRanking(metrics []*scoring.Metric) *table.Table {
	intervals := r.intervals
	if intervals == nil {
		intervals = []*scoring.Metric{scoring.F1}
	}
	return r.rankingTable(metrics, slices.DeleteFunc(slices.Clone(intervals), func(m *scoring.Metric) bool { return !slices.Contains(metrics, m) }))
}

// Check refuses what can be seen to be wrong before a run has any results.
func (s Selection) Check(run *experiments.Run) error {
	for _, name := range keysOf(s.Tables) {
		if namedTables[name] == nil {
			return suggest.Unknown("table", name, TableNames())
		}
	}
	_, badRow := s.rows(run)
	_, badInterval := s.intervals()
	return cmp.Or(badRow, badInterval)
}

// Select returns the report of a selection. Its rows are those of the printed tables,
// the figures and the page; the CSV files in the folder always have all.
func (r *Report) Select(s Selection) (*Report, error) {
	if err := s.Check(r.run); err != nil {
		return nil, err
	}
	part := *r
	part.intervals, _ = s.intervals() // Check has seen both
	if rows, _ := s.rows(r.run); rows != nil {
		part.ranking = nil
		for _, name := range rows {
			part.ranking = append(part.ranking, slices.DeleteFunc(slices.Clone(r.ranking), func(e *scoring.Entry) bool { return e.Name != name })...)
		}
	}
	tables, columns := keysOf(s.Tables), keysOf(s.Columns)
	if tables == nil && columns != nil {
		tables = []string{"ranking"}
	}
	for _, name := range tables {
		t := namedTables[name](&part, columns)
		if len(t.Rows) == 0 {
			return nil, fmt.Errorf("this run has nothing to put in the table %s; leave it out", name)
		}
		part.selected = append(part.selected, t)
	}
	return &part, part.selectColumns(tables, columns)
}

// selectColumns leaves alone a table that has none of them.
func (r *Report) selectColumns(tables, columns []string) error {
	var known []string
	if slices.Contains(tables, "ranking") {
		known = metricKeys(rankedMetrics)
	}
	for i, t := range r.selected {
		var stub, picked []string
		for j, column := range t.Columns {
			if known = append(known, keyOfColumn(column.Key)); j == 0 || column.Key == "detector" || column.Key == "change" {
				stub = append(stub, column.Key)
			}
		}
		for _, key := range columns {
			if j := slices.IndexFunc(t.Columns, func(c table.Column) bool { return keyOfColumn(c.Key) == key }); j >= 0 {
				picked = append(picked, t.Columns[j].Key)
			}
		}
		if picked != nil {
			r.selected[i] = t.Select(append(stub, picked...)...)
		}
	}
	for _, key := range columns {
		if !slices.Contains(known, key) {
			return suggest.Unknown("column", key, slices.Compact(slices.Sorted(slices.Values(known))))
		}
	}
	return nil
}

// rows returns the names of the selected entries, each once.
func (s Selection) rows(run *experiments.Run) (rows []string, err error) {
	for _, text := range s.Rows {
		listed := []string{text}
		if _, err := run.Find(text); err != nil {
			listed = strings.Split(text, ",") // as it is no spec or label with commas of its own
		}
		for _, text := range listed {
			name, err := run.Find(text)
			if err != nil {
				return nil, err
			} else if !slices.Contains(rows, name) {
				rows = append(rows, name)
			}
		}
	}
	return rows, nil
}

func (s Selection) intervals() (metrics []*scoring.Metric, err error) {
	keys := metricKeys(rankedMetrics)
	for _, key := range keysOf(s.Intervals) {
		switch i := slices.Index(keys, key); {
		case key == "all":
			metrics = slices.Clone(rankedMetrics)
		case key == "none":
			metrics = []*scoring.Metric{}
		case i < 0:
			return nil, suggest.Unknown("metric", key, append(keys, "all", "none"))
		default:
			metrics = append(metrics, rankedMetrics[i])
		}
	}
	return metrics, nil
}

func metricKeys(metrics []*scoring.Metric) (keys []string) {
	for _, m := range metrics {
		keys = append(keys, m.Key)
	}
	return keys
}

// keyOfColumn lets a key be typed in any letter case, and with spaces or hyphens.
func keyOfColumn(typed string) string { return table.Columns(typed)[0].Key }

func keysOf(typed []string) (keys []string) {
	for _, word := range typed {
		keys = append(keys, keyOfColumn(word))
	}
	return keys
}
