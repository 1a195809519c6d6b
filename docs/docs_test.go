// Package docs_test runs the commands that the manual shows.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/driftbench/driftbench/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"driftbench": cli.Main})
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	link        = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
)

// needs gives the variable that must be set for each kind of block to run.
var needs = map[string]string{
	"sh":          "PATH",
	"sh long":     "DRIFTBENCH_LONG",
	"sh slurm":    "DRIFTBENCH_SLURM",
	"sh checkout": "DRIFTBENCH_LONG",
}

func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	for _, pattern := range []string{"../*.md", "*.md", "*/*.md", "../results/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) {
				t.Parallel()
				check(t, path, string(text))
			})
		}
	}
}

func TestCommands(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are written for bash")
	}
	eachPage(t, func(t *testing.T, _, text string) {
		dir := t.TempDir()
		must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../examples")))
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			kind, body := block[1], block[2]
			if _, name, ok := strings.Cut(kind, " file="); ok {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
				must(t, os.WriteFile(filepath.Join(dir, name), []byte(body), 0o666))
			} else if runnable(kind, body) {
				shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", body)
				if shell.Dir = dir; kind == "sh checkout" {
					shell.Dir = ".."
				}
				if output, err := shell.CombinedOutput(); err != nil {
					t.Fatalf("%s%v\n%s", body, err, output)
				}
			}
		}
	})
}

func runnable(kind, body string) bool {
	lacksData := strings.Contains(body, "$DRIFTBENCH_SHARED") && os.Getenv("DRIFTBENCH_SHARED") == ""
	return os.Getenv(needs[kind]) != "" && !lacksData
}

func TestLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, target := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), target[1])); err != nil {
				t.Errorf("broken link: %v", err)
			}
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
