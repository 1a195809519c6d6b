// Package datasets finds the logs in a folder and the truth of each, for an
// experiment to run on. It knows truth files, CDLG's drift_info.csv and the
// naming rules of two public benchmarks, and it reads and writes the results
// file of the cdrift study.
package datasets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A Log is a log file, or a folder of Parquet parts, with its truth.
type Log struct {
	Path string
	// Family groups logs as a scenario groups simulated ones. Name is the file's
	// name without its extensions, and is unique in the family.
	Family, Name string
	// Noise is the share of noise that the log's name or truth file states.
	Noise float64
	// Truth has the zero Header unless it came from a truth document. Without
	// one, its positions hold for whichever order the log is read in.
	Truth drift.Truth
	// Telling marks a log whose case attributes give the truth away, so that no
	// detector may see them.
	Telling bool
}

// The files beside the logs that say what changed in them.
const (
	truthSuffix = ".truth.json"
	truthList   = "truth.tsv"
	cdlgList    = "drift_info.csv"
)

var notLogs = []string{"truth", "drift_info", "algorithm_results"}

// stem returns a log's path without its extensions.
func stem(path string) string {
	bare, _ := logfile.Stem(path)
	return bare
}

// isLog reports whether the file or folder at path is a log.
func isLog(path string) bool {
	bare, is := logfile.Stem(path)
	return is && !slices.Contains(notLogs, strings.ToLower(filepath.Base(bare)))
}

// List returns the logs in a folder and the folders below it, sorted by path.
// A log's truth comes from the first of these that has it: NAME.truth.json,
// truth.tsv or drift_info.csv beside it, and the layout's naming rule. Warnings
// name the logs that are left out, and the ones that are listed and absent.
func List(dir string, layout Layout) (logs []Log, warnings []string, err error) {
	l := lister{root: dir, layout: layout, taken: map[[2]string]string{}}
	if err := l.folder("."); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil, fmt.Errorf("%w; name the folder that holds the logs", err)
	} else if err != nil {
		return nil, nil, err
	}
	if len(l.logs) == 0 {
		return nil, nil, fmt.Errorf("%s has no log with a known truth; %s", dir, strings.Join(append(l.warnings, layout.expects()), "; "))
	}
	if len(l.untold) > 0 {
		l.warn("left out for want of a truth: %s; %s", suggest.Few(l.untold), layout.expects())
	}
	return l.logs, l.warnings, nil
}

type lister struct {
	root     string
	layout   Layout
	logs     []Log
	taken    map[[2]string]string // the path of each family and name
	untold   []string             // the logs that have no truth
	warnings []string
}

// maxDepth also ends a cycle of symbolic links.
const maxDepth = 8

// folder lists the folder at the slash-separated path below the root.
func (l *lister) folder(below string) error {
	dir := filepath.Join(l.root, filepath.FromSlash(below))
	if strings.Count(below, "/") >= maxDepth {
		return fmt.Errorf("%s lies more than %d folders deep; name a folder nearer to the logs", dir, maxDepth)
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	logs := slices.DeleteFunc(slices.Clone(files), func(f fs.DirEntry) bool { return !isLog(filepath.Join(dir, f.Name())) })
	listed, err := l.readLists(dir, files, logs)
	if err != nil {
		return err
	}
	absent := maps.Clone(listed.logs)
	for _, file := range files {
		log := Log{Path: filepath.Join(dir, file.Name()), Family: below, Name: stem(file.Name())}
		switch info, statErr := os.Stat(log.Path); {
		case len(logs) > 0 && logs[0].Name() == file.Name():
			logs = logs[1:]
			delete(absent, log.Name)
			err = l.add(log, listed)
		case statErr == nil && info.IsDir() && !strings.HasPrefix(file.Name(), "."):
			err = l.folder(path.Join(below, file.Name()))
		}
		if err != nil {
			return err
		}
	}
	if listed.cdlg && len(absent) > 0 && len(absent) == len(listed.logs) {
		// The logs were renamed, most likely, and would all pass for drift-free.
		return fmt.Errorf("%s lists none of the logs beside it, but %s; use the names that CDLG gave them",
			filepath.Join(dir, cdlgList), suggest.Few(slices.Sorted(maps.Keys(absent))))
	} else if len(absent) > 0 {
		l.warn("%s lacks logs that its truth file lists: %s", dir, suggest.Few(slices.Sorted(maps.Keys(absent))))
	}
	return nil
}

func (l *lister) add(log Log, listed lists) error {
	if log.Family == "." {
		log.Family = "logs" // not the folder's name, which would keep runs on two copies from pairing
	}
	log.Telling = listed.cdlg // it numbers the model behind each case
	known := l.layout.describe(&log)
	if entry, ok := listed.logs[log.Name]; ok {
		// Where the positions agree, keep what the layout knows besides them.
		if !slices.EqualFunc(log.Truth.Changes, entry.changes, samePlace) {
			log.Truth.Changes = slices.SortedFunc(slices.Values(entry.changes), byPosition)
		}
		log.Noise, known = max(log.Noise, entry.noise), true
	}
	sidecar := TruthPath(log.Path)
	if data, err := inputs.ReadFile(sidecar); err == nil {
		if log.Truth, err = drift.ParseTruth(sidecar, data); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !known && !listed.coversAll(log) {
		l.untold = append(l.untold, log.Path)
		return nil
	}
	inputs.Add(log.Path) // even if the run passes over it
	if first, ok := l.taken[[2]string{log.Family, log.Name}]; ok {
		l.warn("%s is left out, as it has the name of %s", log.Path, first)
		return nil
	}
	l.taken[[2]string{log.Family, log.Name}] = log.Path
	l.logs = append(l.logs, log)
	return nil
}

func samePlace(a, b drift.Change) bool { return a.Position == b.Position && a.End == b.End }

func byPosition(a, b drift.Change) int { return a.Position - b.Position }

func (l *lister) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}
