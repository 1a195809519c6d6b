package eval

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// specSetting matches one KEY=VALUE of a spec, in which a backslash keeps a comma.
var specSetting = regexp.MustCompile(`(?s)(?:\\.|[^,])+`)

// identity returns the name of a side without the setting `version`, which tells
// when a detector's code has changed. That is what the gate is there to judge.
func identity(name string) string {
	spec, inFileOrder := strings.CutSuffix(name, fileOrderSuffix)
	method, settings, _ := strings.Cut(spec, ":")
	kept := slices.DeleteFunc(specSetting.FindAllString(settings, -1), func(s string) bool { return strings.HasPrefix(s, "version=") })
	if name = method; len(kept) > 0 {
		name += ":" + strings.Join(kept, ",")
	}
	if inFileOrder {
		name += fileOrderSuffix
	}
	return name
}

// renamed returns the baseline's sides under the names that they have now. A run
// may hold several versions of a detector: each meets itself if it can, else a
// version that is gone, else one that stays.
func renamed(before, after map[string]side) map[string]side {
	paired, earlier := maps.Clone(before), slices.Sorted(maps.Keys(before))
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] != nil {
			continue
		}
		for _, old := range earlier {
			if identity(old) != identity(name) {
				continue
			}
			if paired[name] = before[old]; after[old] == nil && paired[old] != nil {
				delete(paired, old)
				break
			}
		}
	}
	return paired
}
