// Package inputs knows the files that a command reads, so that none of its
// outputs takes the place of one, or of another output.
//
// Readers open files with [Open]. A command calls [Reserve] on its outputs
// before its long work, and package atomicfile asks [Keep] before every write.
// Outside a command, as in a program that calls the library, nothing is
// remembered and nothing is refused.
package inputs

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A command holds the files of one call of [Track].
type command struct {
	read     map[string]fs.FileInfo // by the name that it was opened under
	reserved map[string]string      // the purpose of each output, by its real path
}

// A reader does not say which command it serves, so a read counts for all that
// are running. One is held to that only for the outputs that it reserved.
var process = struct {
	sync.Mutex
	running   map[*command]bool
	dedicated bool
}{running: map[*command]bool{}}

type commandKey struct{}

// Track begins a command, which lasts until end is called. Its first input is
// stdin, if that is a file.
func Track(ctx context.Context, stdin io.Reader) (_ context.Context, end func()) {
	c := &command{map[string]fs.FileInfo{}, map[string]string{}}
	if file, ok := stdin.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			c.read[file.Name()] = info
		}
	}
	process.Lock()
	defer process.Unlock()
	process.running[c] = true
	return context.WithValue(ctx, commandKey{}, c), func() {
		process.Lock()
		defer process.Unlock()
		delete(process.running, c)
	}
}

// Dedicate says that this process does nothing but run one command. Every write
// is then that command's, and [Keep] checks it, reserved or not.
func Dedicate() {
	process.Lock()
	defer process.Unlock()
	process.dedicated = true
}

// Open is [os.Open] for an input.
func Open(path string) (*os.File, error) {
	Add(path)
	return os.Open(path)
}

// ReadFile is [os.ReadFile] for an input.
func ReadFile(path string) ([]byte, error) {
	Add(path)
	return os.ReadFile(path)
}

// Add makes inputs of files that are read later, or by another program. It
// passes over a path that leads nowhere, which is for the reader to report.
func Add(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			process.Lock()
			for c := range process.running {
				c.read[path] = info
			}
			process.Unlock()
		}
	}
}

// Reserve says that the command of ctx will write these files for a purpose, such
// as "--export". It refuses an input, and a file that has another purpose. An
// empty path is no file, and a device or a pipe may serve any number of purposes.
func Reserve(ctx context.Context, purpose string, paths ...string) error {
	c, tracked := ctx.Value(commandKey{}).(*command)
	if !tracked {
		return nil
	}
	process.Lock()
	defer process.Unlock()
	for _, path := range paths {
		if info, err := os.Stat(path); path == "" || err == nil && !info.Mode().IsRegular() {
			continue
		} else if err == nil && c.reads(info) {
			return overwrites(path)
		}
		place := realPath(path)
		if other, taken := c.reserved[place]; taken && other != purpose {
			return fmt.Errorf("%s would be written for both %s and %s; give each a file of its own", path, other, purpose)
		}
		c.reserved[place] = purpose
	}
	return nil
}

// Keep refuses to let the regular file at path, which info describes, be
// replaced if it is an input, under whatever name.
func Keep(path string, info fs.FileInfo) error {
	process.Lock()
	defer process.Unlock()
	for c := range process.running {
		if c.reads(info) && (process.dedicated || c.reserved[realPath(path)] != "") {
			return overwrites(path)
		}
	}
	return nil
}

func (c *command) reads(file fs.FileInfo) bool {
	for _, input := range c.read {
		if os.SameFile(input, file) {
			return true
		}
	}
	return false
}

func overwrites(path string) error {
	return fmt.Errorf("%s is the input, or one of them, and would be overwritten; name another file", path)
}

// realPath returns the absolute path, with no links in it, of a file that need not exist.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, _ = filepath.Abs(path) // with no current folder, the write fails
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}
