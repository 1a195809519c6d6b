package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := atomicfile.WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	err := atomicfile.Write(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return full
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, full) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("got %v, %q and %v", err, data, entries)
	}
}

func TestLinkAndModeSurvive(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(target)
	err := atomicfile.WriteBytes(link, []byte("new"))
	data, _ := os.ReadFile(target)
	if after, _ := os.Stat(target); err != nil || string(data) != "new" || after.Mode() != before.Mode() {
		t.Errorf("got %v, %q and %v", err, data, after.Mode())
	}
}
