package gate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A Floor is the worst value of a metric that passes the gate, whatever the
// baseline. For errors, delays and false alarms it is the highest.
type Floor struct {
	Metric *scoring.Metric
	Value  float64
	// Scenario is empty for all the scenarios together, and Detector for each detector.
	Scenario, Detector string
}

var floorPattern = regexp.MustCompile(`(?is)^\s*([\w -]+?)\s*=\s*([^,]*?)\s*(?:,\s*scenario\s*=\s*(.+?)\s*)?(?:,\s*detector\s*=\s*(.+?)\s*)?$`)

// ParseFloors reads floors written as METRIC=VALUE[,scenario=NAME][,detector=SPEC].
// The detector comes last, as its spec may hold commas.
func ParseFloors(texts ...string) ([]Floor, error) {
	floors := make([]Floor, len(texts))
	for i, text := range texts {
		var err error
		if floors[i], err = parseFloor(text); err != nil {
			return nil, err
		}
	}
	return floors, nil
}

func parseFloor(text string) (Floor, error) {
	parts := floorPattern.FindStringSubmatch(text)
	if parts == nil {
		return Floor{}, fmt.Errorf("floor %q: write METRIC=VALUE[,scenario=NAME][,detector=SPEC], such as f1=0.9", text)
	}
	var keys []string
	for _, m := range gateMetrics {
		keys = append(keys, m.Key)
	}
	key := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(parts[1]))
	i := slices.Index(keys, key)
	if i < 0 {
		return Floor{}, fmt.Errorf("floor %q: %w", text, suggest.Unknown("metric", parts[1], keys))
	}
	m := gateMetrics[i]
	value, err := strconv.ParseFloat(parts[2], 64)
	switch inCases := m == scoring.LocationError || m == scoring.Delay; {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return Floor{}, fmt.Errorf("floor %q: %q is not a number", text, parts[2])
	case !inCases && (value < 0 || value > 1):
		return Floor{}, fmt.Errorf("floor %q: %s is a share; give a number from 0 to 1", text, key)
	}
	return Floor{m, value, parts[3], parts[4]}, nil
}

// apply fails the comparisons that lie beyond the floor. A figure that is
// undefined now, and was not in the baseline, does not reach it.
func (f Floor) apply(comparisons []Comparison) error {
	var detectors, scenarios []string
	applied := false
	// The floor outlasts a version, but tells apart two that run side by side.
	exact := slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Detector == f.Detector })
	names := func(detector string) bool {
		return detector == f.Detector || !exact && identity(detector) == identity(f.Detector)
	}
	for i, c := range comparisons {
		if detectors = append(detectors, c.Detector); c.Scenario != "" {
			scenarios = append(scenarios, c.Scenario)
		}
		if c.Metric != f.Metric || c.Scenario != f.Scenario || f.Detector != "" && !names(c.Detector) {
			continue
		}
		applied = true
		if !c.Current.Defined() || f.Metric.Badness(c.Current) > f.Metric.Badness(scoring.Figure(f.Value))+1e-12 {
			comparisons[i].Failure = strings.TrimSuffix(fmt.Sprintf("worse than the floor of %g; %s", f.Value, c.Failure), "; ")
		}
	}
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	switch {
	case applied:
		return nil
	case f.Detector != "" && !slices.ContainsFunc(detectors, names):
		return fmt.Errorf("floor for %s: %w", f.Metric.Key, suggest.Unknown("detector", f.Detector, distinct(detectors)))
	case f.Scenario != "" && !slices.Contains(scenarios, f.Scenario):
		return fmt.Errorf("floor for %s: %w", f.Metric.Key, suggest.Unknown("scenario", f.Scenario, distinct(scenarios)))
	}
	return fmt.Errorf("the floor for %s applies to nothing, as neither run has that figure there; remove it", f.Metric.Key)
}
