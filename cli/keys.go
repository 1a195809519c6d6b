package cli

import (
	"cmp"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwarp"
	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/internal/schema"
	"github.com/driftbench/driftbench/report/table"
)

// meaningWidth fits a key and its meaning on a terminal of 100 columns.
const meaningWidth = 78

func keysCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "keys [scenario|experiment|parameters|KEY]",
		Short: "List the keys of a YAML file, or those under one key",
		Long: `Keys lists the keys of a kind of YAML file, by default a scenario, or those that
stand under a key. A key that is listed with … has keys of its own. Where two have
one name, give a path, such as model.random.`,
		Example: `  driftbench list keys
  driftbench list keys batches
  driftbench list keys pools.leave`,
		Args: cobra.MaximumNArgs(1),
	}
	out := newPrinter(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		keys, err := schema.Keys(cmp.Or(strings.Join(args, ""), "scenario"))
		if err != nil {
			return err
		}
		t := &table.Table{Columns: table.Columns("Key", "Meaning")}
		for _, key := range keys {
			name, lines := key.Name, []string{key.Meaning}
			if out.format == table.Plain {
				if lines, _ = twwarp.WrapString(key.Meaning, meaningWidth); key.HasKeys {
					name += " …"
				}
			}
			for _, line := range lines {
				t.Add(table.Text(name), table.Text(line))
				name = ""
			}
		}
		return out.print(keys, t)
	}
	return cmd
}
