package detectors

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxSpecBytes is the length of the longest spec.
const maxSpecBytes = 4096

// A Spec names a detector and the settings that differ from its defaults. Its
// text form is `name` or `name:key=value,key=value`, with lists joined by `+`.
// A backslash before a comma or a backslash keeps it in the value.
type Spec struct {
	Name     string
	Settings []Setting
}

// A Setting gives one parameter a value.
type Setting struct{ Key, Value string }

var (
	wordPattern    = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]*$`)
	settingPattern = regexp.MustCompile(`(?s)(?:\\.|[^,])+`)
	escaper        = strings.NewReplacer(`\`, `\\`, `,`, `\,`)
	unescaper      = strings.NewReplacer(`\\`, `\`, `\,`, `,`)
)

// ParseSpec reads a spec's text form. Names and keys may have any letter case,
// and spaces around the parts do not count.
func ParseSpec(text string) (Spec, error) {
	if len(text) > maxSpecBytes {
		return Spec{}, fmt.Errorf("a detector spec has %d bytes; the limit is %d", len(text), maxSpecBytes)
	}
	name, settings, _ := strings.Cut(text, ":")
	spec := Spec{Name: word(name)}
	if !wordPattern.MatchString(spec.Name) {
		return Spec{}, fmt.Errorf("detector spec %q does not begin with a name; write name or name:key=value,key=value", text)
	}
	for _, part := range settingPattern.FindAllString(strings.TrimSpace(settings), -1) {
		key, value, ok := strings.Cut(part, "=")
		key = word(key)
		if !ok || !wordPattern.MatchString(key) {
			return Spec{}, fmt.Errorf("detector spec %q: %q is not key=value; join lists with +, as in windows=200+400", text, part)
		}
		if slices.ContainsFunc(spec.Settings, func(s Setting) bool { return s.Key == key }) {
			return Spec{}, fmt.Errorf("detector spec %q sets %s twice; keep one", text, key)
		}
		spec.Settings = append(spec.Settings, Setting{key, strings.TrimSpace(unescaper.Replace(value))})
	}
	return spec, nil
}

// String returns the spec's text form.
func (s Spec) String() string {
	var text strings.Builder
	text.WriteString(s.Name)
	separator := ":"
	for _, setting := range s.Settings {
		text.WriteString(separator + setting.Key + "=" + escaper.Replace(setting.Value))
		separator = ","
	}
	return text.String()
}

func word(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
