// Package docs_test runs the commands that the manual shows, and checks its outputs, figures and links.
package docs_test

import (
	"bytes"
	"encoding/csv"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/driftbench/driftbench/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"driftbench": cli.Main})
}

var update = flag.Bool("update", false, "rewrite the outputs and figures that the pages show")

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	link        = regexp.MustCompile(`\]\(([^)#: ]*)(?:#([^) ]*))?(?: [^)]*)?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	// lastCommand is the last line, with those that a backslash joins to it.
	lastCommand = regexp.MustCompile(`(?:.*\\\n)*.*\n$`)
	// figure is such as [0.957](results/benchmark/summary.csv "f1 of scan; time").
	figure = regexp.MustCompile(`\[([\d.]+)\]\((\S+\.csv) "(\w+) of ([^"]+)"\)`)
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
	eachPage(t, func(t *testing.T, path, text string) {
		dir := t.TempDir()
		must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../examples")))
		var printed string
		var ran bool
		expect(t, path, text, replace(fencedBlock, text, func(block []string) string {
			kind, body := block[1], block[2]
			if _, name, ok := strings.Cut(kind, " file="); ok {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
				must(t, os.WriteFile(filepath.Join(dir, name), []byte(body), 0o666))
			} else if needs[kind] != "" {
				if ran = runnable(kind, body); ran {
					printed = run(t, dir, kind, body)
				}
			} else if strings.HasSuffix(kind, " output") && ran {
				return "```" + kind + "\n" + printed + "```"
			}
			return block[0]
		}))
	})
}

// run runs a block of commands, and returns what the last one shows on a terminal.
func run(t *testing.T, dir, kind, body string) string {
	const mark = "=== the last command ===\n"
	last := lastCommand.FindStringIndex(body)[0]
	script := body[:last] + "printf '" + mark + "'\n" + body[last:]
	shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
	if shell.Dir = dir; kind == "sh checkout" {
		shell.Dir = ".."
	}
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s%v\n%s", body, err, output)
	}
	_, printed, _ := strings.Cut(string(output), mark)
	return printed
}

func runnable(kind, body string) bool {
	lacksData := strings.Contains(body, "$DRIFTBENCH_SHARED") && os.Getenv("DRIFTBENCH_SHARED") == ""
	return os.Getenv(needs[kind]) != "" && !lacksData
}

// TestFigures holds each figure that links to a table in results/ to that table.
func TestFigures(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		expect(t, path, text, replace(figure, text, func(parts []string) string {
			_, decimals, _ := strings.Cut(parts[1], ".")
			value := lookUp(t, filepath.Join(filepath.Dir(path), parts[2]), parts[3], strings.Split(parts[4], "; "))
			return strings.Replace(parts[0], parts[1], strconv.FormatFloat(value, 'f', len(decimals), 64), 1)
		}))
	})
}

// lookUp returns a column's number in the first row of a CSV file that has all the cells.
func lookUp(t *testing.T, path, column string, cells []string) float64 {
	data, err := os.ReadFile(path)
	must(t, err)
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	must(t, err)
	for _, row := range rows {
		lacks := func(cell string) bool { return !slices.Contains(row, cell) }
		if i := slices.Index(rows[0], column); i >= 0 && !slices.ContainsFunc(cells, lacks) {
			value, err := strconv.ParseFloat(row[i], 64)
			must(t, err)
			return value
		}
	}
	t.Fatalf("%s has no %s for %q", path, column, cells)
	return 0
}

// replace puts what with makes of each match, and its groups, in the match's place.
func replace(pattern *regexp.Regexp, text string, with func(groups []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string { return with(pattern.FindStringSubmatch(match)) })
}

// expect fails unless a page's text is as it should be; under -update it rewrites the page.
func expect(t *testing.T, path, text, right string) {
	if text != right && *update {
		must(t, os.WriteFile(path, []byte(right), 0o666))
	} else if diff := cmp.Diff(text, right); diff != "" {
		t.Errorf("the page is out of date; go test ./docs -update rewrites it (-page +now):\n%s", diff)
	}
}

func TestLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, target := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
			file := path
			if target[1] != "" {
				file = filepath.Join(filepath.Dir(path), target[1])
			}
			if _, err := os.Stat(file); err != nil {
				t.Errorf("broken link: %v", err)
			} else if target[2] != "" && !slices.Contains(anchors(t, file), target[2]) {
				t.Errorf("broken link: %s has no heading #%s", file, target[2])
			}
		}
	})
}

// anchors returns the names by which GitHub links to a page's headings.
func anchors(t *testing.T, path string) (names []string) {
	text, err := os.ReadFile(path)
	must(t, err)
	for _, title := range heading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(string(text), ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return names
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
