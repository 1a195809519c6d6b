package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// jobTables returns a row for each finished job, with its scores and apart from them its run time.
func (r *Report) jobTables() (scores, times *table.Table) {
	labels := table.Columns("scenario", "log", "seed", "magnitude", "noise", "detector", "order", "purpose")
	scores = &table.Table{Columns: slices.Concat(labels, table.Columns("cases"), countColumns, metricColumns(scoreMetrics...),
		table.Columns("changes", "detections", "failure", "strength", "tolerance"), metricColumns(shapeMetrics...))}
	times = &table.Table{Columns: slices.Concat(labels, table.Columns("cases"), metricColumns(costMetrics...))}
	for _, job := range r.run.Jobs() {
		purpose := "reporting"
		if !r.run.Rule.Covers(job) {
			purpose = outsideTrack
		} else if job.Tuning {
			purpose = "tuning"
		}
		row := slices.Concat(texts(job.Scenario, job.Log, strconv.FormatUint(job.Seed, 10)),
			[]table.Cell{number(job.ChangeMagnitude(), 2), table.Number(job.Noise, 2)},
			texts(job.Detector, string(job.Truth.Order), purpose), ints(job.Truth.Cases))
		score := r.run.Rule.ScoreJob(job).Tally
		score = score.Attempted(score)
		addRow(scores, row, countCells(score), metricCells(score, scoreMetrics...), texts(
			joined(job.Truth.Changes, " ", func(c drift.Change) string { return span(c.Position, c.End) }),
			joined(job.Detections, " ", func(d drift.Detection) string { return span(d.Position, d.End) }), job.Failure, job.Strength),
			ints(r.run.Rule.For(job.Scenario).Tolerance), metricCells(score, shapeMetrics...))
		addRow(times, row, metricCells(score, costMetrics...))
	}
	return scores, times
}

func joined[T any](items []T, separator string, text func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = text(item)
	}
	return strings.Join(words, separator)
}

func span(position, end int) string {
	if end > position {
		return fmt.Sprintf("%d..%d", position, end)
	}
	return strconv.Itoa(position)
}

// failureTable shows the first failure of each detector that had any.
func (r *Report) failureTable() *table.Table {
	failed := map[string][]scoring.Job{}
	for _, job := range r.run.Failed() {
		failed[job.Detector] = append(failed[job.Detector], job)
	}
	t := &table.Table{Title: "Failed jobs", Columns: table.Columns("Detector", "Jobs", "First log", "Message")}
	for _, spec := range slices.Sorted(maps.Keys(failed)) {
		first := failed[spec][0]
		t.Add(table.Text(spec), table.Int(len(failed[spec])), table.Text(first.Label()), table.Text(first.Failure))
	}
	return t
}

// timeTable is apart from the scores, since run times differ from run to run.
func (r *Report) timeTable() *table.Table {
	t := &table.Table{
		Title: "Run time", Columns: slices.Concat(table.Columns("Detector"), metricColumns(costMetrics...)),
		Notes: []string{"Jobs share the machine, so these times are a guide and no benchmark."},
	}
	for _, e := range r.ranking {
		if seconds := r.estimate(e, scoring.RunTime); seconds.Value.Defined() {
			t.Add(r.names.cell(e), withInterval(seconds, scoring.RunTime.Decimals), r.figureCell(e, scoring.Memory, costMetrics))
		}
	}
	return t.DropBlankColumns()
}

// parameterTable gives the value of every parameter of each reported setting.
func (r *Report) parameterTable() *table.Table {
	t := &table.Table{Title: "Parameters", Columns: table.Columns("Detector", "Timing", "Parameters")}
	for _, e := range r.ranking {
		values := maps.Clone(r.run.Parameters[e.Detector])
		maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
		t.Add(texts(r.names.of(e), e.Timing, joined(slices.Sorted(maps.Keys(values)), ", ", func(key string) string { return key + "=" + values[key] }))...)
	}
	return t.DropBlankColumns()
}

// Failures returns an error that shows the first failure of each detector, or
// nil if no job failed.
func (r *Report) Failures() error {
	rows := r.failureTable().Rows
	if len(rows) == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d jobs failed, and count as misses:\n%s", len(r.run.Failed()), len(r.run.Entries),
		joined(rows, "\n", func(row []table.Cell) string {
			return fmt.Sprintf("  %s (%s failed), first on %s: %s", row[0], row[1], row[2], row[3])
		}))
}

func (r *Report) runSection() Section {
	return Section{Title: "The run", Tables: withRows(r.failureTable(), r.timeTable(), r.parameterTable())}
}

func (r *Report) facts() []fact {
	seeds := func(seeds []uint64) string {
		if n := len(seeds); n > 2 && slices.IsSorted(seeds) && seeds[n-1]-seeds[0] == uint64(n-1) {
			return fmt.Sprintf("%d to %d", seeds[0], seeds[n-1])
		}
		return joined(seeds, ", ", func(seed uint64) string { return strconv.FormatUint(seed, 10) })
	}
	split := ""
	if r.run.TuningShare > 0 {
		split = fmt.Sprintf("a share of %g, picked with seed %d", r.run.TuningShare, r.run.SplitSeed)
	}
	return []fact{
		{"Command", r.run.Command},
		{"Version", r.run.Version},
		{"Build", r.run.Build},
		{"Seeds", seeds(r.run.Seeds)},
		{"Tuning seeds", seeds(r.run.TuningSeeds)},
		{"Tuning logs", split},
		{"Jobs", fmt.Sprintf("%d planned, %d failed, %d missing", len(r.run.Entries), len(r.run.Failed()), len(r.run.Missing()))},
	}
}
