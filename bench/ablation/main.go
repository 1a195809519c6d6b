// Command ablation takes the parts of offline scan out, one at a time, to show what
// each is worth. It builds with an overlay, so the source stays as it is. Run it at
// the root of a checkout.
//
//	go run ./bench/ablation [-seeds N]    scores the suite hard without each step
//	go run ./bench/ablation -tests        fails unless a test misses each step and rule; needs DRIFTBENCH_SHARED
package main

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	var only regexp.Regexp
	flag.TextVar(&only, "only", regexp.MustCompile(""), "take out only the parts that match this `regexp`")
	seeds := flag.Int("seeds", 3, "seeds of each scenario")
	tests := flag.Bool("tests", false, "run the tests in place of the suite")
	flag.Parse()
	chosen := func(cuts ...cut) []cut {
		return slices.DeleteFunc(cuts, func(c cut) bool { return !only.MatchString(c.name) })
	}
	dir, err := os.MkdirTemp("", "driftbench-ablation")
	if err != nil {
		log.Fatal(err)
	}
	if *tests {
		err = test(dir, chosen(slices.Concat(steps, rules)...))
	} else {
		err = score(dir, chosen(slices.Concat([]cut{nothing}, steps)...), *seeds)
	}
	if os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
}

// apply returns the source of the cut's file without the part.
func (c cut) apply(root string) (path, source string, err error) {
	path = filepath.Join(root, "detectors", c.file)
	text, err := os.ReadFile(path)
	if err == nil && !strings.Contains(string(text), c.old) {
		err = fmt.Errorf("%s no longer has %q: mend the cut %q in bench/ablation/cuts.go", path, c.old, c.name)
	}
	return path, strings.Replace(string(text), c.old, c.new, 1), err
}

// command returns a go command that sees the source without the part.
func (c cut) command(dir, verb string, args ...string) (*exec.Cmd, error) {
	path, source, err := c.apply(".")
	if err != nil {
		return nil, err
	}
	edited, overlay := filepath.Join(dir, "edited.go"), filepath.Join(dir, "overlay.json")
	if err := os.WriteFile(edited, []byte(source), 0o600); err != nil {
		return nil, err
	}
	text, _ := json.Marshal(map[string]map[string]string{"Replace": {path: edited}})
	return exec.Command("go", append([]string{verb, "-overlay", overlay}, args...)...), os.WriteFile(overlay, text, 0o600)
}

var failure = regexp.MustCompile(`(?m)^\s*--- FAIL: (\S+)`)

// test prints a test that fails without each part.
func test(dir string, cuts []cut) error {
	var untested []string
	for _, c := range append([]cut{nothing}, cuts...) {
		cmd, err := c.command(dir, "test", "-vet=off", "-failfast", "-skip=Conformance|AnyLog|Online|Held", "./detectors/internal/adjust", "./detectors/internal/features", "./detectors/scan")
		if err != nil {
			return err
		}
		output, err := cmd.CombinedOutput()
		if failed := failure.FindSubmatch(output); failed != nil && c != nothing {
			fmt.Printf("%s: %s\n", c.name, failed[1])
		} else if err != nil {
			return fmt.Errorf("without %s: %w\n%s", c.name, err, output)
		} else if c != nothing {
			untested = append(untested, c.name)
		}
	}
	if untested != nil {
		return fmt.Errorf("no test fails without: %s", strings.Join(untested, "; "))
	}
	return nil
}

// score prints a Markdown table with a row for each part.
func score(dir string, cuts []cut, seeds int) error {
	fmt.Println("| without | F1 | precision | recall | false-alarm rate |\n|---|--:|--:|--:|--:|")
	for i, c := range cuts {
		out := filepath.Join(dir, strconv.Itoa(i))
		cmd, err := c.command(dir, "run", "./cmd/driftbench", "run", "hard", "--detector", "scan", "--seeds", strconv.Itoa(seeds), "--out", out)
		if err != nil {
			return err
		}
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("without %s: %w\n%s", c.name, err, output)
		}
		text, err := os.ReadFile(filepath.Join(out, "summary.csv"))
		if err != nil {
			return err
		}
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		if err != nil {
			return err
		}
		fmt.Printf("| %s |", c.name)
		for _, column := range []string{"f1", "precision", "recall", "false_alarm_rate"} {
			figure, _ := strconv.ParseFloat(rows[1][slices.Index(rows[0], column)], 64)
			fmt.Printf(" %.2f |", figure)
		}
		fmt.Println()
	}
	return nil
}
