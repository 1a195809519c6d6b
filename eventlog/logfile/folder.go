package logfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/parquetlog"
)

// A partitioned table is a folder of Parquet files.
type partitioned struct {
	parts []string // below the folder, with slashes
	// evident says that the names are those of parts, and not of separate logs.
	evident bool
}

// partName matches how Spark, Hive, Arrow, Dask, Polars and DuckDB name a part.
var partName = regexp.MustCompile(`=.*/|^(part[-._]|data_\d+\.|[0-9a-f]{32}|\d{6})`)

// listParts fails unless all that dir holds is Parquet files, and what their
// writers add under names that begin with _ or a dot.
func listParts(dir fs.FS) (partitioned, error) {
	table := partitioned{evident: true}
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		beside := isLitter(entry.Name()) || entry.Name()[0] == '_' && !strings.Contains(entry.Name(), "=")
		switch ending := strings.ToLower(path.Ext(name)); {
		case entry.Name() == "_delta_log":
			return errors.New("this is a Delta table, whose files may hold rows that were deleted; export it as Parquet")
		case beside && entry.IsDir():
			return fs.SkipDir
		case beside || entry.IsDir():
		case ending == ".parquet" || ending == ".parq" || ending == ".pq" || ending == "" && partName.MatchString(name):
			table.parts, table.evident = append(table.parts, name), table.evident && partName.MatchString(name)
		default:
			return fmt.Errorf("a folder is a log only if it holds the parts of a Parquet table, and this one has %s; name a file", name)
		}
		return nil
	})
	if err == nil && table.parts == nil {
		err = errors.New("the folder holds no Parquet files; name a file")
	}
	slices.SortStableFunc(table.parts, func(a, b string) int { return strings.Compare(padNumbers(a), padNumbers(b)) })
	return table, err
}

var digits = regexp.MustCompile(`\d+`)

// padNumbers makes part-2 sort before part-10.
func padNumbers(name string) string {
	return digits.ReplaceAllStringFunc(name, func(n string) string { return fmt.Sprintf("%020s", n) })
}

func (d *decoder) readParts(ctx context.Context, table partitioned, open func(name string) (fs.File, error)) (*eventlog.Log, eventlog.Summary, error) {
	var parts []parquetlog.Part
	for _, name := range table.parts {
		file, err := open(name)
		if err != nil {
			return nil, eventlog.Summary{}, err
		}
		data, err := io.ReadAll(file)
		if err := errors.Join(err, file.Close(), ctx.Err()); err != nil {
			return nil, eventlog.Summary{}, err
		}
		parts = append(parts, parquetlog.Part{Path: name, Data: data})
	}
	log, summary, err := parquetlog.ReadParts(ctx, parts, d.Schema)
	if len(parts) > 1 && !table.evident {
		summary.Doubts = append(summary.Doubts, fmt.Sprintf("the %d files are read as parts of one log; if each is a log, name one", len(parts)))
	}
	return log, summary, err
}
