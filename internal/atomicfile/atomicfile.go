// Package atomicfile writes files that are either whole or absent.
package atomicfile

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftbench/driftbench/internal/inputs"
)

// tempPattern matches the name of a file while it is written.
const tempPattern = ".driftbench-*.tmp"

// IsTemporary reports whether name is that of a file that is being written, or
// was when its process was killed.
func IsTemporary(name string) bool {
	matched, _ := filepath.Match(tempPattern, name) // the pattern is valid
	return matched
}

// Write makes the file at path, and its folder, from what write produces. If
// anything fails, what was at path stays as it was. A symbolic link is followed,
// and a device or pipe is written to directly, as neither should be replaced.
// It refuses to replace an input of the command; see package inputs.
func Write(path string, write func(io.Writer) error) error {
	return replace(path, write, (*os.File).Sync)
}

// WriteUnsynced is [WriteBytes] without the wait for the disk, so a power cut may
// leave the file damaged. It is for a cache whose reader notices that.
func WriteUnsynced(path string, data []byte) error {
	return replace(path, writing(data), noSync)
}

func noSync(*os.File) error { return nil }

func replace(path string, write func(io.Writer) error, sync func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fill(path, os.O_WRONLY, mode, write, noSync)
		}
		if err := inputs.Keep(path, old); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(path), strings.Replace(tempPattern, "*", rand.Text(), 1))
	err := fill(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write, sync)
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == temp {
			return fmt.Errorf("cannot write %s: %w", path, failed.Err)
		}
	}
	return err
}

// WriteBytes makes the file at path hold data.
func WriteBytes(path string, data []byte) error { return Write(path, writing(data)) }

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// WriteJSON makes the file at path hold value as indented JSON.
func WriteJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return WriteBytes(path, append(data, '\n'))
}

func fill(path string, flag int, mode fs.FileMode, write func(io.Writer) error, sync func(*os.File) error) error {
	file, err := os.OpenFile(path, flag, mode)
	if err != nil {
		return err
	}
	err = write(file)
	if err == nil {
		err = sync(file)
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}
