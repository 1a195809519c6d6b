package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/scoring"
)

// An edge is a parameter whose chosen value is the lowest or highest of its grid.
type edge struct{ setting, end string }

// edgesOf returns the numeric parameters in which a wider grid might hold a better
// setting. There is no sign of that where an inner value scores the same F1, and
// no room for it where the detector takes no further value.
func edgesOf(e *scoring.Entry) (edges []edge) {
	grid, err := detectors.ParseSpec(e.Name)
	if err != nil {
		return nil // an imported method, whose grid is not the user's to widen
	}
	for _, axis := range grid.Settings {
		chosen, numeric := valueOf(e.Setting, axis.Key)
		if axis.Value != "*" || !numeric {
			continue
		}
		var values, asGood []float64
		for _, s := range e.Settings {
			if value, numeric := valueOf(s, axis.Key); numeric {
				if values = append(values, value); !e.Prefers(s) {
					asGood = append(asGood, value)
				}
			}
		}
		lowest, highest := slices.Min(values), slices.Max(values)
		if lowest == highest || slices.ContainsFunc(asGood, func(value float64) bool { return value > lowest && value < highest }) {
			continue
		}
		end, outwards := "lowest", -1.0
		if chosen == highest {
			end, outwards = "highest", 1
		}
		if !isLimit(e.Detector, axis.Key, chosen, outwards) {
			edges = append(edges, edge{axis.Key + "=" + strconv.FormatFloat(chosen, 'f', -1, 64), end})
		}
	}
	return edges
}

// isLimit reports whether a registered detector takes a value for a parameter,
// and neither a fraction nor a whole step beyond it.
func isLimit(detector, key string, value, outwards float64) bool {
	takes := func(value float64) bool {
		spec, _ := detectors.ParseSpec(detector) // a bad spec names no detector
		for i := range spec.Settings {
			if spec.Settings[i].Key == key {
				spec.Settings[i].Value = strconv.FormatFloat(value, 'f', -1, 64)
			}
		}
		_, err := detectors.New(spec.String())
		return err == nil
	}
	return takes(value) && !takes(value+outwards*cmp.Or(math.Abs(value), 1)/1000) && !takes(value+outwards)
}

// valueOf returns a parameter of a setting, and whether it is a number.
func valueOf(s *scoring.Setting, key string) (float64, bool) {
	spec, _ := detectors.ParseSpec(s.Detector) // a bad spec has no settings
	for _, setting := range spec.Settings {
		if setting.Key == key {
			value, err := strconv.ParseFloat(setting.Value, 64)
			return value, err == nil
		}
	}
	return 0, false
}

func edgeText(e *scoring.Entry) string {
	return joined(edgesOf(e), ", ", func(at edge) string { return at.setting + " is the " + at.end })
}

// Warnings names each grid whose chosen setting lies at its edge.
func (r *Report) Warnings() (warnings []string) {
	for _, e := range r.ranking {
		if text := edgeText(e); text != "" {
			warnings = append(warnings, fmt.Sprintf("%s is at the edge of its grid (%s); widen the grid, as a better setting may lie beyond", r.names.of(e), text))
		}
	}
	return warnings
}
