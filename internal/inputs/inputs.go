// Package inputs remembers the files that the program has read, so that no
// output takes the place of one. Every reader opens its files here.
package inputs

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
)

var read struct {
	sync.Mutex
	files []fs.FileInfo
}

// Open is [os.Open], and remembers the file.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		read.Lock()
		defer read.Unlock()
		read.files = append(read.files, info)
	}
	return file, nil
}

// Keep returns an error if writing to path would overwrite a file that was read,
// under whatever name.
func Keep(path string) error {
	written, err := os.Stat(path)
	read.Lock()
	defer read.Unlock()
	if err == nil && slices.ContainsFunc(read.files, func(f fs.FileInfo) bool { return os.SameFile(f, written) }) {
		return fmt.Errorf("%s is an input, and would be overwritten; name another file", path)
	}
	return nil
}
