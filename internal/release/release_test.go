package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesHoldAnExecutable(t *testing.T) {
	files := []file{{"program", []byte("code"), 0o755}}
	tarred := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(tarball("top", files))))))
	header := must(tarred.Next())
	if data := must(io.ReadAll(tarred)); header.Name != "top/program" || header.Mode != 0o755 || string(data) != "code" {
		t.Errorf("the tarball has %+v with %q", header, data)
	}
	archive := must(zipped("top", files))
	unzipped := must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
	if data, mode := must(fs.ReadFile(unzipped, "top/program")), unzipped.File[0].Mode(); mode != 0o755 || string(data) != "code" {
		t.Errorf("the zip file has mode %v with %q", mode, data)
	}
}

func TestArchivesCreditFreeType(t *testing.T) {
	t.Chdir("../..")
	all := bytes.NewBuffer(must(os.ReadFile("docs/install.md")))
	for _, f := range must(licences(t.Context(), nil)) {
		all.Write(f.data)
	}
	for _, want := range []string{"The FreeType Project LICENSE", "based in part on the work of the FreeType Team"} {
		if !bytes.Contains(all.Bytes(), []byte(want)) {
			t.Errorf("no file says %q", want)
		}
	}
}

func TestWheelRecordsItsFiles(t *testing.T) {
	t.Chdir("../..")
	name, data, err := wheel("1.2.3", "a.b", file{"driftbench", []byte("abc"), 0o755}, nil)
	if err != nil || name != "driftbench-1.2.3-py3-none-a.b.whl" {
		t.Fatal(name, err)
	}
	archive := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	for member, want := range map[string]string{
		"RECORD":   "\ndriftbench_program/driftbench,sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3\n", // FIPS 180's first example
		"WHEEL":    "Tag: py3-none-a\nTag: py3-none-b\n",
		"METADATA": "\nRequires-Dist: pandas",
	} {
		if got := must(fs.ReadFile(archive, "driftbench-1.2.3.dist-info/"+member)); !bytes.Contains(got, []byte(want)) {
			t.Errorf("%s lacks %q:\n%s", member, want, got)
		}
	}
}

func TestPythonVersions(t *testing.T) {
	for version, want := range map[string]string{"v1.2.3": "1.2.3", "v1.0.0-rc.2": "1.0.0rc2", "v1.0.0-beta1": "1.0.0b1", "v1.0.0-Try-it.2": "1.0.0.dev0+try.it.2"} {
		if got := pythonVersion(version); got != want {
			t.Errorf("%s became %s, want %s", version, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for version, want := range map[string]string{"1.0 -X a=b": "not a version", "v1.0.0": `"linux/amd64"`} {
		if err := release(t.Context(), t.TempDir(), version, []string{"linux/amd46"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", version, err, want)
		}
	}
}

// expect runs a command, whose output must hold a text.
func expect(t *testing.T, want string, command ...string) {
	t.Helper()
	usage, err := process.Run(t.Context(), nil, command...)
	if err != nil || !strings.Contains(string(usage.Output), want) {
		t.Fatalf("%q: got %v and\n%s\nwant %q", command, err, usage.Output, want)
	}
}

// checkout starts a test of one way to install, and returns the checkout's root.
func checkout(t *testing.T) string {
	testenv.Long(t)
	if runtime.GOOS == "windows" {
		t.Skip("the paths and the archive are those of Unix")
	}
	return must(filepath.Abs("../.."))
}

func runsPaper(t *testing.T, program string) {
	t.Chdir(t.TempDir())
	expect(t, "long-term", program, "run", "paper", "--seeds", "1")
	must(os.Stat("runs/paper/report.html"))
}

func TestReleaseArchive(t *testing.T) {
	t.Chdir(checkout(t))
	out, folder := t.TempDir(), "driftbench_v1.2.3_"+runtime.GOOS+"_"+runtime.GOARCH
	if err := release(t.Context(), out, "v1.2.3", []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	t.Chdir(out)
	want := ""
	for _, name := range []string{folder + ".tar.gz", "driftbench-1.2.3-py3-none-" + wheelTags[runtime.GOOS+"/"+runtime.GOARCH] + ".whl"} {
		want += fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(name))), name)
	}
	if got := must(os.ReadFile("driftbench_v1.2.3_checksums.txt")); string(got) != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	expect(t, "", "tar", "-xzf", folder+".tar.gz")
	program := filepath.Join(out, folder, "driftbench")
	expect(t, "v1.2.3", program, "--version")
	runsPaper(t, program)
}

func TestGoInstallOfAClone(t *testing.T) {
	url, clone, bin := "file://"+checkout(t), t.TempDir(), t.TempDir()
	t.Setenv("GOBIN", bin)
	expect(t, "", "git", "clone", url, clone)
	expect(t, "", "go", "install", "-C", clone, mainPackage)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	runsPaper(t, filepath.Join(bin, "driftbench"))
}

func TestLibraryInAnotherModule(t *testing.T) {
	root := checkout(t)
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", os.DirFS(filepath.Join(root, "examples", "library"))); err != nil {
		t.Fatal(err)
	}
	expect(t, "", "go", "mod", "edit", "-replace", "github.com/driftbench/driftbench="+root)
	expect(t, "found 4 of 4 changes", "go", "run", "-mod=mod", ".")
}
