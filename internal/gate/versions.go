package gate

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// specSetting matches one KEY=VALUE of a spec, in which a backslash keeps a comma.
var specSetting = regexp.MustCompile(`(?s)(?:\\.|[^,])+`)

// identity returns a spec without the setting `version`, which tells
// when a detector's code has changed. That is what the gate is there to judge.
func identity(spec string) string {
	method, settings, _ := strings.Cut(spec, ":")
	kept := slices.DeleteFunc(specSetting.FindAllString(settings, -1), func(s string) bool { return strings.HasPrefix(s, "version=") })
	if len(kept) == 0 {
		return method
	}
	return method + ":" + strings.Join(kept, ",")
}

// renamed returns the baseline's sides under the names that they have now. A run
// may hold several versions of a detector: each meets itself if it can, else a
// version that is gone, else one that stays.
func renamed(before, after map[contestant]side) map[contestant]side {
	paired, earlier := maps.Clone(before), contestants(before)
	for _, name := range contestants(after) {
		if before[name] != nil {
			continue
		}
		for _, old := range earlier {
			if old.order != name.order || identity(old.spec) != identity(name.spec) {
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
