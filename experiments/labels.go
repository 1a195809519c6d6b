package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
)

// Find returns the name of the one detector or grid of the run that text stands
// for: its label, its spec, or its name with as many settings as tell it from the others.
func (r *Run) Find(text string) (string, error) {
	all := map[string]*scoring.Origin{}
	for i := range r.Entries {
		all[r.Entries[i].Name()] = r.Entries[i].Imported
	}
	names := slices.Sorted(maps.Keys(all))
	text = strings.TrimSpace(text)
	wanted, notSpec := detectors.ParseSpec(text)
	for _, fits := range []func(name string) bool{
		func(name string) bool { return text != "" && r.Labels[name] == text },
		func(name string) bool { return name == text || notSpec == nil && name == wanted.String() },
		func(name string) bool { return notSpec == nil && includes(name, wanted) },
		func(name string) bool { return all[name] != nil && all[name].Method == text },
	} {
		found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits(name) })
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return "", fmt.Errorf("%s could be %s; write one of these", text, strings.Join(found, " or "))
		}
	}
	for i, name := range names {
		names[i] = cmp.Or(r.Labels[name], name)
	}
	return "", suggest.Unknown("detector", text, names)
}

// includes reports whether a spec has the name and all the settings of part.
func includes(spec string, part detectors.Spec) bool {
	whole, _ := detectors.ParseSpec(spec) // an imported method's has no name
	return whole.Name == part.Name && !slices.ContainsFunc(part.Settings, func(s detectors.Setting) bool { return !slices.Contains(whole.Settings, s) })
}

// Relabel gives detectors the labels of definitions written as LABEL=DETECTOR.
// Both parts may hold =, so the label is the shortest that leaves a detector for [Run.Find].
func (r *Run) Relabel(definitions ...string) error {
	for _, definition := range definitions {
		if err := r.relabel(definition); err != nil {
			return fmt.Errorf("label %q: %w", definition, err)
		}
	}
	return nil
}

func (r *Run) relabel(definition string) (first error) {
	for i, char := range definition {
		if char != '=' || strings.TrimSpace(definition[:i]) == "" {
			continue
		}
		name, err := r.Find(definition[i+1:])
		if err == nil {
			return r.label(name, definition[:i])
		}
		first = cmp.Or(first, err)
	}
	return cmp.Or(first, fmt.Errorf("write LABEL=DETECTOR, as in %q", "Ours=mine"))
}

func (r *Run) label(name, label string) error {
	label = strings.TrimSpace(label)
	for other, taken := range r.Labels {
		if taken == label && other != name {
			return fmt.Errorf("%s is already the label of %s; give %s another", label, other, name)
		}
	}
	r.Labels = join(r.Labels, map[string]string{name: label})
	return nil
}

// note records in the run what its reports need to know of a setting.
func (r *Run) note(s *setting) error {
	r.Parameters[s.spec] = s.Settings
	name := cmp.Or(s.grid, s.spec)
	if s.own && !slices.Contains(r.Own, name) {
		r.Own = append(r.Own, name)
	}
	if s.label == "" {
		return nil
	} else if earlier := cmp.Or(r.Labels[name], s.label); earlier != s.label {
		return s.written.Errorf("%s has the labels %s and %s; keep one", name, earlier, s.label)
	}
	return s.written.Wrap(r.label(name, s.label))
}
