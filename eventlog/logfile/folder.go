package logfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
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
func listParts(dir string) (partitioned, error) {
	table := partitioned{evident: true}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		beside := isLitter(entry.Name()) || entry.Name()[0] == '_' && !strings.Contains(entry.Name(), "=")
		switch ending := strings.ToLower(path.Ext(name)); {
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
	return table, err
}
