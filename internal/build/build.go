// Package build identifies the running program, so that results say what made them.
package build

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

const module = "github.com/driftbench/driftbench"

// version is set for a release:
//
//	go build -ldflags "-X github.com/driftbench/driftbench/internal/build.version=v1.2.3"
var version string

// Version returns driftbench's version: the one that the linker set, else the
// one that the go command recorded, else "(devel)".
func Version() string { return cmp.Or(version, recordedVersion(), "(devel)") }

// recordedVersion also looks among the dependencies, where driftbench is in a
// program that adds its own detector.
func recordedVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if m.Path == module {
			return m.Version
		}
	}
	return ""
}

// ID returns a hash of the running executable. Unlike a version, it differs
// whenever the code does: after an uncommitted edit, under `go run`, and in a
// program that adds its own detector.
func ID() (string, error) { return id() }

var id = sync.OnceValues(func() (string, error) {
	hash := sha256.New()
	if err := writeExecutable(hash); err != nil {
		return "", fmt.Errorf("cannot read the running program to identify its build: %w", err)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
})

// CopyTo makes the file at path a copy of the running executable.
func CopyTo(path string) error {
	if err := atomicfile.Write(path, writeExecutable); err != nil {
		return err
	}
	return os.Chmod(path, 0o755)
}

func writeExecutable(w io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	if runtime.GOOS == "linux" {
		path = "/proc/self/exe" // what is running, even if it has since been rebuilt
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
