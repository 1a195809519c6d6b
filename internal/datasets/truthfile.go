package datasets

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/atomicfile"
)

// TruthPath returns where the truth document of a log file is looked for.
func TruthPath(log string) string { return stem(log) + truthSuffix }

// WriteTruth writes the truth document of a log file. Logs whose names differ
// only in their endings share one, so it refuses to change that of another log.
func WriteTruth(log string, truth drift.Truth) error {
	path := TruthPath(log)
	if same, _ := holds(path, truth); !same {
		files, _ := os.ReadDir(filepath.Dir(log)) // no folder, no other log
		own, _ := os.Stat(log)
		name := filepath.Base(stem(log))
		for _, file := range files {
			other := filepath.Join(filepath.Dir(log), file.Name())
			if !strings.HasPrefix(file.Name(), name) || filepath.Base(stem(other)) != name || !isLog(other) {
				continue
			}
			if info, err := os.Stat(other); err == nil && !os.SameFile(info, own) {
				return fmt.Errorf("%s would give %s the truth of %s; choose a name that differs in more than its ending, or remove %[2]s", path, other, log)
			}
		}
	}
	return atomicfile.WriteJSON(path, truth)
}

// HasOtherTruth reports whether the truth document beside a log says something else than truth.
func HasOtherTruth(log string, truth drift.Truth) bool {
	same, err := holds(TruthPath(log), truth)
	return !same && !errors.Is(err, fs.ErrNotExist)
}

// holds looks at a file that is about to be replaced, and so is no input.
func holds(path string, truth drift.Truth) (bool, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return false, err
	}
	stored, err := drift.ParseTruth(path, data)
	was, _ := json.Marshal(stored)
	is, _ := json.Marshal(truth)
	return err == nil && bytes.Equal(was, is), err
}
