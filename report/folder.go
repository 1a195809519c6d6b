package report

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// PageFile is the name of the page in a run's folder.
const PageFile = "report.html"

// manifestFile lists the files of the last report, so that the next can remove
// those that it does not replace, and no file of the user's.
const manifestFile = ".report-files"

// Reserve refuses, before a run's long work, a command that reads one of the
// files that every report in dir has, or wants one for something else.
// [Report.Write] does the same for all its files before it writes any.
func Reserve(ctx context.Context, dir string) error {
	return reserve(ctx, dir, everyReportHas...)
}

var everyReportHas = []string{PageFile, manifestFile, "summary.csv", "jobs.csv"}

func reserve(ctx context.Context, dir string, paths ...string) error {
	for _, path := range paths {
		if err := inputs.Reserve(ctx, "the report", filepath.Join(dir, path)); err != nil {
			return err
		}
	}
	return nil
}

// Write writes the tables as CSV, the figures, and the page in dir, and removes
// what is left of an earlier report there.
func (r *Report) Write(ctx context.Context, dir string) error {
	p, tables := r.contents()
	if !slices.Equal(r.ranking, r.whole.ranking) {
		_, tables = r.whole.contents()
	}
	var err error
	if p.Logs, err = r.shownLogs(); err != nil {
		return err
	}
	files := folder{PageFile: p.write}
	for name, t := range tables {
		if len(t.Rows) > 0 || slices.Contains(everyReportHas, name+".csv") {
			files.addTable(name, r.whole.labelled(t))
		}
	}
	for _, section := range r.extras {
		for _, t := range section.Tables {
			files.addTable(cmp.Or(t.Title, section.Title), t)
		}
	}
	for _, section := range slices.Concat(p.Before, p.After) {
		files.addFigures(section.Figures)
		for _, v := range section.views {
			files.addFigures([]*figure.Figure{v.Figure})
		}
	}
	files.addFigures(figuresOf(p.Logs))
	return files.write(ctx, dir)
}

// contents returns the page without its views of logs, and the tables for programs by name.
func (r *Report) contents() (*page, map[string]*table.Table) {
	curves, points := r.curveSection()
	behind, pairs := r.differenceTables()
	diagram, ranks := r.friedman()
	differences := Section{Title: "Differences", Tables: withRows(behind), Figures: diagram}
	strengths, recalls := r.strengthSection()
	jobs, jobTimes := r.jobTables()
	p := &page{
		Title: r.run.Name, Text: r.run.Description, Facts: r.facts(),
		Before: slices.Concat([]Section{r.rankingSection()}, r.extras, []Section{r.perspectiveSection(), strengths, r.shapeSection()}),
		After:  []Section{curves, differences, r.breakdownSection(), r.falseAlarmSection(), r.runSection()},
	}
	fullName := func(e *scoring.Entry) table.Cell { return table.Text(r.names.full(e)) }
	return p, map[string]*table.Table{
		"summary": r.summary(), "jobs": jobs,
		"breakdowns": r.breakdownTable(), "changes": r.changeTable(fullName, strings.TrimSpace), "curves": points, "differences": pairs,
		"ranks": ranks, "settings": r.settingsTable(), "times": r.timeSummary(), "job-times": jobTimes,
		"perspectives": r.perspectiveSummary(), "strengths": recalls, "weakest": r.limitSummary(),
	}
}

// writers is how many files are written at a time. Much of that is waiting for the disk.
const writers = 8

// A folder holds the function that writes each file, by its path with forward slashes.
type folder map[string]func(io.Writer) error

func (f folder) addTable(name string, t *table.Table) {
	f[f.freePath("", name, ".csv")] = func(w io.Writer) error { return t.Write(w, table.CSV) }
}

func (f folder) addFigures(figures []*figure.Figure) {
	for _, drawing := range figures {
		for _, format := range figure.Formats {
			f[f.freePath("figures/", drawing.Name, format.Extension)] = func(w io.Writer) error { return format.Write(drawing, w) }
		}
	}
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// freePath makes a path of any name that is safe on every system, and not yet taken.
func (f folder) freePath(parent, name, extension string) string {
	const longest = 100
	name = notInFileName.ReplaceAllString(strings.ToLower(name), "-")
	base := parent + cmp.Or(strings.Trim(name[:min(len(name), longest)], "-"), "untitled")
	path := base + extension
	for n := 2; f[path] != nil; n++ {
		path = base + "-" + strconv.Itoa(n) + extension
	}
	return path
}

func (f folder) write(ctx context.Context, dir string) error {
	paths := slices.Sorted(maps.Keys(f))
	if err := reserve(ctx, dir, paths...); err != nil {
		return err
	}
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for _, path := range slices.Backward(paths) { // the page takes longest, and sorts late
		group.Go(func() error {
			if err := writing.Err(); err != nil {
				return err
			}
			return atomicfile.Write(filepath.Join(dir, path), f[path])
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := f.removeStale(ctx, dir); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, manifestFile), []byte(strings.Join(paths, "\n")+"\n"))
}

var reportPath = regexp.MustCompile(`^(figures/)?[a-z0-9-]+\.(csv|svg|png|pdf)$`)

func (f folder) removeStale(ctx context.Context, dir string) error {
	earlier, err := os.ReadFile(filepath.Join(dir, manifestFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, path := range strings.Fields(string(earlier)) {
		if f[path] != nil || !reportPath.MatchString(path) || reserve(ctx, dir, path) != nil {
			continue
		}
		if err := os.Remove(filepath.Join(dir, path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
