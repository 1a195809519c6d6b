package experiments

import (
	"errors"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
)

// maxSettings is the size of the largest grid.
const maxSettings = 10_000

// everyDetector stands, in a list of detectors, for each registered one at its defaults.
const everyDetector = "all"

// A maker makes the setting that a spec describes.
type maker func(spec string) (*setting, error)

// expand returns the settings of the entries, in order.
func expand(entries []detectorEntry, newSetting maker) ([]*setting, error) {
	var settings []*setting
	for _, entry := range entries {
		specs, grid, err := entry.specs()
		if err != nil {
			return nil, entry.Wrap(err)
		}
		if len(settings)+len(specs) > maxSettings {
			return nil, entry.Errorf("the detectors have more than %d settings in all; use smaller grids", maxSettings)
		}
		for _, spec := range specs {
			s, err := newSetting(spec)
			if err != nil {
				return nil, entry.Wrap(err)
			}
			s.grid, s.label, s.written = grid, strings.TrimSpace(entry.Label), entry.Pos
			if grid != "" {
				s.rivals = len(specs)
			}
			settings = append(settings, s)
		}
	}
	return settings, nil
}

// specs returns every combination of the grid's values, and if there are several
// a name for the grid, such as emd:time=sojourn,k=*.
func (e detectorEntry) specs() (specs []string, grid string, err error) {
	if e.Detector == everyDetector && len(e.Grid) == 0 && e.Label == "" {
		return detectors.Names(), "", nil
	}
	base, err := detectors.ParseSpec(e.Detector)
	if err != nil {
		return nil, "", err
	}
	size := 1
	for _, axis := range e.Grid {
		if len(axis.Value) == 0 {
			return nil, "", axis.Errorf("%s has no values; list some, as in [200, 400]", axis.Key)
		}
		if size *= len(axis.Value); size > maxSettings {
			return nil, "", axis.Errorf("the grid has more than %d settings; use fewer values", maxSettings)
		}
	}
	for i := range size {
		spec := detectors.Spec{Name: base.Name, Settings: slices.Clone(base.Settings)}
		rest, stride := i, size
		for _, axis := range e.Grid {
			stride /= len(axis.Value)
			spec.Settings = append(spec.Settings, detectors.Setting{Key: axis.Key, Value: axis.Value[rest/stride]})
			rest %= stride
		}
		specs = append(specs, spec.String())
	}
	if size == 1 {
		return specs, "", nil
	}
	for _, axis := range e.Grid {
		base.Settings = append(base.Settings, detectors.Setting{Key: axis.Key, Value: "*"})
	}
	return specs, base.String(), nil
}

// combine joins lists of settings. One that is listed twice runs once.
func combine(lists ...[]*setting) ([]*setting, error) {
	var all []*setting
	grids := map[string]string{}
	for _, s := range slices.Concat(lists...) {
		if grid, seen := grids[s.spec]; !seen {
			all, grids[s.spec] = append(all, s), s.grid
		} else if grid != s.grid {
			return nil, errors.New(s.spec + " is a setting of a grid, and is listed apart from it too; keep one")
		}
	}
	return all, nil
}
