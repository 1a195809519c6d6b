package experiments

import (
	"regexp"

	"github.com/driftbench/driftbench/internal/scoring"
)

var (
	importedName    = regexp.MustCompile(`(?s)^(.*?) \(imported\)(?::(.*))?$`)
	importedSetting = regexp.MustCompile(`([^=]+)=((?:\\.|[^,])*),?`)
	escaped         = regexp.MustCompile(`\\(.)`)
)

// upgrade gives an imported job its origin, which the first release stored only in its name.
func (e *Entry) upgrade() {
	if e.Imported != nil || e.Key != (Key{}) {
		return
	}
	if name := importedName.FindStringSubmatch(e.Detector); name != nil {
		e.Imported = &scoring.Origin{Method: name[1], Settings: map[string]string{}}
		for _, setting := range importedSetting.FindAllStringSubmatch(name[2], -1) {
			e.Imported.Settings[setting[1]] = escaped.ReplaceAllString(setting[2], "$1")
		}
	}
}
