package report

import (
	"io"
	"slices"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// Export writes a run's reported jobs in the layout of cdrift's algorithm_results.csv.
func Export(path string, run *experiments.Run) error {
	reported := slices.DeleteFunc(run.Jobs(), func(job scoring.Job) bool { return job.Tuning || !run.Rule.Covers(job) })
	header, rows := datasets.ResultRows(reported, run.Rule)
	var t table.Table
	for _, name := range header {
		t.Columns = append(t.Columns, table.Column{Key: name, Heading: name})
	}
	for _, row := range rows {
		t.Add(texts(row...)...)
	}
	return atomicfile.Write(path, func(w io.Writer) error { return t.Write(w, table.CSV) })
}
