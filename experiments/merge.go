package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// merge adds the jobs of another run. Of a job that both have, the better result stays.
func (r *Run) merge(other *Run) error {
	if r.Build != other.Build {
		return fmt.Errorf("they come from different builds (%s of version %s, and %s of version %s); run both with one program, or compare them with `driftbench check`",
			other.Build, other.Version, r.Build, r.Version)
	}
	r.Seeds, r.TuningSeeds = union(r.Seeds, other.Seeds), union(r.TuningSeeds, other.TuningSeeds)
	r.Parameters, r.Models = join(r.Parameters, other.Parameters), join(r.Models, other.Models)
	r.Labels, r.Own = join(maps.Clone(other.Labels), r.Labels), union(r.Own, other.Own)
	r.Rule.Tolerances = join(maps.Clone(other.Rule.Tolerances), r.Rule.Tolerances)
	r.Entries = append(r.Entries, other.Entries...)
	r.sort()
	merged := r.Entries[:0]
	logKey := ""
	for _, e := range r.Entries {
		if len(merged) == 0 || merged[len(merged)-1].LogID != e.LogID {
			merged, logKey = append(merged, e), e.Key.Log
			continue
		}
		last := &merged[len(merged)-1]
		if logKey = cmp.Or(logKey, e.Key.Log); e.Key.Log != "" && (e.Key.Log != logKey || e.Tuning != last.Tuning) {
			return fmt.Errorf("their logs of %s differ; use the same files, order and seeds in both", e.Scenario)
		}
		switch {
		case e.Detector != last.Detector:
			merged = append(merged, e)
		case e.Key != last.Key:
			return fmt.Errorf("%s is not the same detector in both; rename one", e.Detector)
		case e.Done && (!last.Done || last.Failure != ""):
			*last = e
		}
	}
	r.Entries = merged
	return nil
}

func union[T cmp.Ordered](a, b []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func join[V any](a, b map[string]V) map[string]V {
	if a == nil {
		return b
	}
	maps.Copy(a, b)
	return a
}
