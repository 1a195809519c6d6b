package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/internal/process"
)

// A file is a member of an archive.
type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// manual returns the pages, and what they link to or run. Asking git keeps stray files out.
func manual(ctx context.Context) ([]file, error) {
	listed, err := process.Run(ctx, nil, "git", "ls-files", "-z", "--", "*.md", "CITATION.cff", "examples", "results")
	if err != nil {
		return nil, err
	}
	var files []file
	for name := range strings.FieldsFuncSeq(string(listed.Output), func(r rune) bool { return r == 0 }) {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, data, 0o644})
	}
	return files, nil
}

// licenceFile matches the paths of a module's terms, which may fill a folder, as FreeType's do.
var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences returns those of the modules in the program, which ask to go with it.
func licences(ctx context.Context, env []string) ([]file, error) {
	listed, err := process.Run(ctx, env, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", mainPackage)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed.Output)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			switch wanted := licenceFile.MatchString(name); {
			case err != nil:
				return err
			case entry.IsDir() && !wanted && name != ".":
				return fs.SkipDir
			case entry.IsDir() || !wanted:
				return nil
			}
			data, err := os.ReadFile(filepath.Join(dir, name))
			files = append(files, file{path.Join("licences", module, name), data, 0o644})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// modified is the date of every member, so that one commit always gives the same archives.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func tarball(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for _, f := range files {
		header := &tar.Header{Name: path.Join(folder, f.name), Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), packed.Close())
	return out.Bytes(), err
}

func zipped(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
