package cli

import (
	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/internal/plugin"
)

// A pluginFlag holds the NAME=COMMAND definitions on a command line.
type pluginFlag struct{ definitions, workers []string }

func addPluginFlag(cmd *cobra.Command) *pluginFlag {
	f := &pluginFlag{}
	cmd.Flags().StringArrayVar(&f.definitions, "plugin", nil, "define `NAME=COMMAND` as a detector that --detector NAME runs (repeatable)")
	cmd.Flags().StringArrayVar(&f.workers, "worker", nil, "as --plugin `NAME=COMMAND`, for a program that starts once and takes job after job (repeatable)")
	return f
}

// resolver returns what makes a detector of a spec, with these plug-ins known.
func (f *pluginFlag) resolver() (*plugin.Resolver, error) {
	return plugin.NewResolver(f.definitions, f.workers)
}
