package cli

import (
	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors/plugin"
)

// A pluginFlag holds the NAME=COMMAND definitions on a command line.
type pluginFlag struct{ definitions []string }

func addPluginFlag(cmd *cobra.Command) *pluginFlag {
	f := &pluginFlag{}
	cmd.Flags().StringArrayVar(&f.definitions, "plugin", nil, "define `NAME=COMMAND` as a detector that --detector NAME runs (repeatable)")
	return f
}

// resolver returns what makes a detector of a spec, with these plug-ins known.
func (f *pluginFlag) resolver() (plugin.Resolver, error) {
	var r plugin.Resolver
	for _, definition := range f.definitions {
		if err := r.Add(definition); err != nil {
			return plugin.Resolver{}, err
		}
	}
	return r, nil
}
