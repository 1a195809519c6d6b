package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/internal/schema"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/table"
)

func showCommand() *cobra.Command {
	var modelFiles []string
	for _, name := range loader.Names() {
		modelFiles = append(modelFiles, name+".bpmn", name+".yaml")
	}
	for _, name := range loader.Habits() {
		modelFiles = append(modelFiles, name+".yaml")
	}
	schemas := schema.Names()
	names := slices.Concat(scenarios.Names(), experiments.SuiteNames(), modelFiles, schemas, detectors.Names())
	cmd := &cobra.Command{
		Use:   "show NAME",
		Short: "Print a built-in file, or a detector's parameters",
		Long: `Show prints a built-in scenario, suite or model file to copy and edit, the JSON
Schema of a kind of YAML file, or a detector's parameters.`,
		Example: `  driftbench show long-term > mine.yaml
  driftbench show insurance.bpmn > claims.bpmn
  driftbench show scenario.schema.json > scenario.schema.json
  driftbench show emd`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: names,
	}
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var source []byte
		switch name := args[0]; {
		case slices.Contains(scenarios.Names(), name):
			source, err = scenarios.Source(name)
		case slices.Contains(experiments.SuiteNames(), name):
			var suite experiments.Suite
			suite, err = experiments.LookupSuite(name)
			source = suite.Source
		case slices.Contains(modelFiles, name):
			source, err = loader.BuiltinFile(name)
		case slices.Contains(schemas, name):
			return table.WriteJSON(cmd.OutOrStdout(), schema.Of(name))
		case slices.Contains(detectors.Names(), name):
			return listDetectors(out, name)
		default:
			return suggest.Unknown("name", name, names)
		}
		if err == nil {
			_, err = cmd.OutOrStdout().Write(source)
		}
		return err
	}
	return cmd
}
