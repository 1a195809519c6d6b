package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/plugin"
	"github.com/driftbench/driftbench/internal/yamlfile"
)

// A setting is a detector with a value for every parameter, ready to run.
type setting struct {
	*detectors.Instance
	spec string
	// grid names the grid that the setting competes in, if any.
	grid string
	// rivals counts the settings of that grid.
	rivals int
	key    string
	// label is what the experiment calls it or its grid, at the place where that is written.
	label   string
	written yamlfile.Pos
	// own marks a detector that does not come with driftbench.
	own bool
	// volatile marks a plug-in without a version or a fingerprint. Its program
	// may have changed, so no earlier run's result stands for it.
	volatile bool
	// code is the fingerprint of the files of a plug-in with a version. It is no
	// part of the key, as a cluster's nodes may have another interpreter.
	code string
}

// A catalogue knows the registered detectors and the plug-ins.
type catalogue struct {
	resolver *plugin.Resolver
	commands map[string]string // of the plug-ins that were defined, by name
	warn     func(string)
}

func newCatalogue(options Options, warn func(string)) (catalogue, error) {
	resolver, err := plugin.NewResolver(options.Plugins, options.WorkerPlugins)
	c := catalogue{resolver: resolver, commands: map[string]string{}, warn: warn}
	for _, definition := range slices.Concat(options.Plugins, options.WorkerPlugins) {
		name, command, _ := strings.Cut(definition, "=")
		c.commands[strings.ToLower(strings.TrimSpace(name))] = command
	}
	return c, err
}

func (c catalogue) detector(text string) (*setting, error) {
	instance, err := c.resolver.New(text)
	if err != nil {
		return nil, err
	}
	version, isPlugin := plugin.Version(instance)
	spec := instance.Spec.String()
	s := &setting{Instance: instance, spec: spec, key: hash(spec, c.commands[instance.Spec.Name])}
	s.own = !slices.Contains(shipped(), instance.Spec.Name)
	if version != "" {
		if s.code, err = c.resolver.Fingerprint(instance); err != nil {
			c.warn(fmt.Sprintf("the results of %s are never reused: %v", instance.Spec.Name, err))
		}
	}
	s.volatile = isPlugin && s.code == ""
	return s, nil
}

// unused returns the plug-ins that were defined and that the file does not list.
// Whoever defines one wants it run.
func (c catalogue) unused(f *file) []detectorEntry {
	var entries []detectorEntry
	for _, name := range c.resolver.Names() {
		lists := func(list *[]detectorEntry) bool {
			return slices.ContainsFunc(*list, func(e detectorEntry) bool {
				spec, err := detectors.ParseSpec(e.Detector)
				return err == nil && spec.Name == name
			})
		}
		if !slices.ContainsFunc(f.detectorLists(), lists) {
			entries = append(entries, detectorEntry{Detector: name})
		}
	}
	return entries
}
