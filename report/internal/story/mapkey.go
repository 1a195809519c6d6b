package story

import (
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/report/internal/contrast"
	"github.com/driftbench/driftbench/report/internal/words"
)

// Marked lists what has a mark on a map.
type Marked struct {
	Mark contrast.Mark
	Text string
}

// keyOf names the activities that have each mark, and counts the paths.
func keyOf(flow contrast.Flow) (key []Marked) {
	for _, mark := range []contrast.Mark{contrast.Added, contrast.Lost, contrast.Commoner, contrast.Rarer, contrast.Slower, contrast.Faster} {
		var parts []string
		paths := 0
		for _, step := range flow.Steps {
			if step.Mark() == mark || step.Pace == mark {
				parts = append(parts, step.Name)
			} else if step.Repeats.Mark() == mark {
				parts = append(parts, "repeats of "+step.Name)
			}
		}
		for _, p := range flow.Paths {
			if p.Mark() == mark {
				paths++
			}
		}
		if paths > 0 {
			parts = append(parts, words.Count(paths, "path"))
		}
		if parts != nil {
			key = append(key, Marked{mark, strings.Join(parts, ", ")})
		}
	}
	return key
}

// omits says what a map leaves out.
func omits(flow contrast.Flow) string {
	switch steps, paths := words.Count(flow.HiddenSteps, "other activity"), words.Count(flow.HiddenPaths, "rarer path"); {
	case flow.HiddenSteps > 0 && flow.HiddenPaths > 0:
		return fmt.Sprintf("Not drawn: %s, which the arrows pass over, and %s.", steps, paths)
	case flow.HiddenSteps > 0:
		return fmt.Sprintf("Not drawn: %s, which the arrows pass over.", steps)
	case flow.HiddenPaths > 0:
		return fmt.Sprintf("Not drawn: %s.", paths)
	}
	return ""
}
