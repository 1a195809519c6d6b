package logfile

import (
	"os"
	"path/filepath"
	"regexp"
)

var logEnding = regexp.MustCompile(`(?i)(\.(xes|mxml|csv|tsv|parquet|xlsx|xlsm)(\.gz)?(\.zip)?|\.zip)$`)

// Stem returns path without the endings that give its format, and whether it
// names a log: a file with such an ending, which need not exist, or a folder that
// holds the parts of one Parquet table. Hidden files and Excel's locks are none.
func Stem(path string) (stem string, isLog bool) {
	stem = logEnding.ReplaceAllString(path, "")
	if isLitter(filepath.Base(path)) {
		return stem, false
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		table, err := listParts(os.DirFS(path))
		return stem, err == nil && (table.evident || stem != path)
	}
	return stem, stem != path
}

// isLitter matches the names of what systems and programs leave beside a file.
var isLitter = regexp.MustCompile(`(?i)^(\.[^.]|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)$)`).MatchString
