package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/inputs"
)

// A splitter writes each version of a process as a log of its own.
type splitter struct {
	dir string
	// ending gives the format: the input's if that can be written, and else CSV.
	ending string
	// present names the versions that dir holds already.
	present []string
}

var versionFile = regexp.MustCompile(`^version-\d+(to\d+)?\.(xes|csv|parquet)(\.gz)?$`)

func newSplitter(dir, input string) (*splitter, error) {
	s := &splitter{dir: dir, ending: ".csv"}
	if stem, _ := logfile.Stem(input); logfile.CheckName(input[len(stem):]) == nil {
		s.ending = strings.ToLower(input[len(stem):])
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--split needs a folder: %w", err)
	}
	for _, entry := range entries {
		if versionFile.MatchString(entry.Name()) {
			s.present = append(s.present, filepath.Join(dir, entry.Name()))
		}
	}
	return s, nil
}

// write takes detections that count in log. It writes nothing if the folder would
// then mix the versions of two splits.
func (s *splitter) write(cmd *cobra.Command, log *eventlog.Log, found drift.Detections) error {
	stretches := found.Stretches()
	digits := len(strconv.Itoa(len(stretches)))
	var paths []string
	for _, r := range stretches {
		name := fmt.Sprintf("version-%0*d", digits, r.Version)
		if r.Changing {
			name += fmt.Sprintf("to%0*d", digits, r.Version+1)
		}
		paths = append(paths, filepath.Join(s.dir, name+s.ending))
	}
	if i := slices.IndexFunc(s.present, func(path string) bool { return !slices.Contains(paths, path) }); i >= 0 {
		return fmt.Errorf("%s is no version of this split, and would pass for one; remove the earlier versions, or give --split another folder", s.present[i])
	}
	if err := inputs.Reserve(cmd.Context(), "--split", paths...); err != nil {
		return err
	}
	if logfile.CutsTimes(s.ending, log) {
		warn(cmd, "%s: XES times are cut to milliseconds", s.dir)
	}
	for i, r := range stretches {
		err := logfile.Create(paths[i], func(w eventlog.Writer) error { return logfile.WriteBatches(cmd.Context(), w, log.Slice(r.From, r.To)) })
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s: %d cases\n", paths[i], r.To-r.From)
	}
	return nil
}
