package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// pythonDir holds the Python package and its pyproject.toml.
const pythonDir = "python"

// A project is the part of pyproject.toml that goes into a wheel.
type project struct {
	Name, Description string
	RequiresPython    string `toml:"requires-python"`
	Dependencies      []string
	Scripts           map[string]string
}

// wheel returns the Python package with the program inside, and its file name, as
// https://packaging.python.org/specifications/binary-distribution-format lays them out.
// Several platform tags are joined by dots.
func wheel(version, platformTag string, program file, notices []file) (name string, archive []byte, err error) {
	var settings struct{ Project project }
	if _, err := toml.DecodeFile(filepath.Join(pythonDir, "pyproject.toml"), &settings); err != nil {
		return "", nil, err
	}
	p := settings.Project
	files, err := pythonSources()
	if err != nil {
		return "", nil, err
	}
	program.name = path.Join("driftbench_program", program.name)
	files = append(files, program)

	metadata := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: %s\nVersion: %s\nSummary: %s\nRequires-Python: %s\n", p.Name, version, p.Description, p.RequiresPython)
	for _, dependency := range p.Dependencies {
		metadata = fmt.Appendf(metadata, "Requires-Dist: %s\n", dependency)
	}
	metadata = fmt.Appendf(metadata, "\n%s\n", freeTypeCredit)
	tags := []byte("Wheel-Version: 1.0\nGenerator: driftbench\nRoot-Is-Purelib: false\n")
	for tag := range strings.SplitSeq(platformTag, ".") {
		tags = fmt.Appendf(tags, "Tag: py3-none-%s\n", tag)
	}
	scripts := []byte("[console_scripts]\n")
	for _, script := range slices.Sorted(maps.Keys(p.Scripts)) {
		scripts = fmt.Appendf(scripts, "%s = %s\n", script, p.Scripts[script])
	}
	info := p.Name + "-" + version + ".dist-info"
	for _, f := range append([]file{{"METADATA", metadata, 0o644}, {"WHEEL", tags, 0o644}, {"entry_points.txt", scripts, 0o644}}, notices...) {
		files = append(files, file{path.Join(info, f.name), f.data, f.mode})
	}

	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	archive, err = zipped("", append(files, file{info + "/RECORD", fmt.Appendf(record, "%s/RECORD,,\n", info), 0o644}))
	return fmt.Sprintf("%s-%s-py3-none-%s.whl", p.Name, version, platformTag), archive, err
}

// freeTypeCredit is what the FreeType License asks of a program's documentation.
const freeTypeCredit = "driftbench is based in part on the work of the FreeType Team."

// pythonSources does not ask git, so that pip can install a copy of the checkout.
func pythonSources() (files []file, err error) {
	tree := os.DirFS(pythonDir)
	for _, pattern := range []string{"driftbench*/*.py", "driftbench*/py.typed"} {
		names, _ := fs.Glob(tree, pattern)
		for _, name := range names {
			data, err := fs.ReadFile(tree, name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{name, data, 0o644})
		}
	}
	return files, nil
}

var (
	numberedStage = regexp.MustCompile(`^(?:(a)lpha|(b)eta|(rc))\.?(0|[1-9]\d*)$`)
	separators    = regexp.MustCompile(`[.-]+`)
)

// pythonVersion spells a semantic version as Python's packages do.
func pythonVersion(version string) string {
	release, stage, isEarly := strings.Cut(strings.ToLower(version[1:]), "-")
	switch {
	case !isEarly:
		return release
	case numberedStage.MatchString(stage):
		return release + numberedStage.ReplaceAllString(stage, "$1$2$3$4")
	}
	return release + ".dev0+" + strings.Trim(separators.ReplaceAllString(stage, "."), ".")
}

// localWheel writes the wheel that `pip install ./python` asks for, which has
// no release's version, and prints its name.
func localWheel(ctx context.Context, out, platformTag string) error {
	program, notices, err := build(ctx, "", runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return err
	}
	name, archive, err := wheel("0.0.0.dev0", platformTag, program, notices)
	if err != nil {
		return err
	}
	fmt.Println(name)
	return atomicfile.WriteBytes(filepath.Join(out, name), archive)
}
