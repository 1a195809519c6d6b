package experiments

import (
	"fmt"
	"testing"

	"github.com/driftbench/driftbench/internal/datasets"
)

func logsNamed(family string, n int, name func(int) string) (logs []datasets.Log) {
	for i := range n {
		logs = append(logs, datasets.Log{Path: family + "/" + name(i), Family: family, Name: name(i)})
	}
	return logs
}

func numbered(i int) string { return fmt.Sprintf("log_%02d", i) }
func lettered(i int) string { return string(rune('a'+i%26)) + string(rune('a'+i/26)) }

func TestSplitKeepsToTheShare(t *testing.T) {
	for seed := range uint64(50) {
		if n := len(split(logsNamed("f", 40, numbered), 0.3, seed)); n < 10 || n > 14 {
			t.Errorf("seed %d: %d of 40 numbered logs", seed, n)
		}
		if n := len(split(logsNamed("f", 600, lettered), 0.3, seed)); n < 135 || n > 225 { // four standard deviations
			t.Errorf("seed %d: %d of 600 other logs", seed, n)
		}
		pairs := append(logsNamed("f", 2, lettered), logsNamed("g", 2, lettered)...)
		if tuning := split(pairs, 0.1, seed); tuning["f/aa"] == tuning["f/ba"] || tuning["g/aa"] == tuning["g/ba"] {
			t.Errorf("seed %d: a family lies on one side: %v", seed, tuning)
		}
	}
	if tuning := split(logsNamed("f", 9, numbered), 0, 1); len(tuning) > 0 {
		t.Errorf("with no share: %v", tuning)
	}
}

func TestSplitIsStableAsLogsAreAdded(t *testing.T) {
	for _, name := range []func(int) string{numbered, lettered} {
		few := logsNamed("f", 20, name)
		before, after := split(few, 0.4, 1), split(append(logsNamed("e", 7, name), logsNamed("f", 90, name)...), 0.4, 1)
		reseeded, moved := split(few, 0.4, 2), 0
		for _, log := range few {
			if before[log.Path] != after[log.Path] {
				t.Errorf("%s changed sides", log.Path)
			}
			if before[log.Path] != reseeded[log.Path] {
				moved++
			}
		}
		if moved == 0 {
			t.Error("the seed has no effect")
		}
	}
}
