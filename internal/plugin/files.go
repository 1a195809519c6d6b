package plugin

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/detectors"
)

// The limits of what a fingerprint covers.
const (
	maxFiles     = 10_000
	maxFileBytes = 4 << 30 // in all
)

// namedPaths returns the files and folders that a command names: its program,
// and each that is an argument or part of one, as in --model=FILE, a class path
// or the text after `sh -c`. The word after -m may be a Python module.
func namedPaths(command []string) []string {
	program, _ := exec.LookPath(command[0]) // it was found when the plug-in was defined
	paths := []string{program}
	for i, word := range command[1:] {
		_, value, _ := strings.Cut(word, "=")
		paths = append(paths, word, value)
		paths = append(paths, strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" \t\n=,:;'\"", r) })...)
		if command[i] == "-m" {
			top, _, _ := strings.Cut(word, ".")
			paths = append(paths, top, top+".py")
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

// Fingerprint returns a hash of the files that a plug-in's command and settings
// name, and of those in the folders that they name. An error says why no hash
// can stand for them. Any other detector has the empty fingerprint. The same
// files are read once, however many settings of a grid name them.
func (r *Resolver) Fingerprint(d *detectors.Instance) (string, error) {
	p, ok := d.Detector.(*program)
	if !ok {
		return "", nil
	}
	key := strings.Join(p.named, "\x00")
	if r.fingerprints == nil {
		r.fingerprints = map[string]func() (string, error){}
	}
	if r.fingerprints[key] == nil {
		r.fingerprints[key] = sync.OnceValues(func() (string, error) { return fingerprint(p.named) })
	}
	return r.fingerprints[key]()
}

func fingerprint(paths []string) (string, error) {
	files, err := filesIn(paths)
	sum := sha256.New()
	for i := 0; i < len(files) && err == nil; i++ {
		fmt.Fprintf(sum, "%q", filepath.Base(files[i]))
		err = copyFile(sum, files[i])
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil)), nil
}

// filesIn lists the regular files at and below the paths. In a folder it passes
// over what is hidden, and what Python writes there as it runs.
func filesIn(paths []string) (files []string, err error) {
	here, _ := os.Stat(".")
	var seen, size int64
	var visit func(path string) error
	visit = func(path string) error {
		info, err := os.Stat(path)
		if seen++; err != nil {
			return nil // a link that leads nowhere
		}
		switch {
		case seen > maxFiles || size+info.Size() > maxFileBytes:
			return fmt.Errorf("its command names over %d files or %d GB", maxFiles, maxFileBytes>>30)
		case os.SameFile(info, here):
			return fmt.Errorf("its command names the current folder, as %q", path)
		case info.Mode().IsRegular():
			files, size = append(files, path), size+info.Size()
		case info.IsDir():
			var entries []fs.DirEntry
			entries, err = os.ReadDir(path)
			for _, entry := range entries {
				if name := entry.Name(); err == nil && name[0] != '.' && name != "__pycache__" {
					err = visit(filepath.Join(path, name))
				}
			}
		}
		return err
	}
	for _, path := range paths {
		if err := visit(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
