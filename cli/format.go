package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/report/table"
)

// A printer writes a command's result in the format that --format names.
type printer struct {
	cmd    *cobra.Command
	format table.Format
}

// newPrinter gives cmd the --format flag.
func newPrinter(cmd *cobra.Command) *printer {
	p := &printer{cmd, table.Plain}
	cmd.Flags().Var(&p.format, "format", "how to print the result: "+strings.Join(table.Formats, ", "))
	completeFlag(cmd, "format", table.Formats...)
	return p
}

// print writes document as JSON, the first table as CSV, or all the tables in
// the formats for people. A table can be its own document.
func (p *printer) print(document any, tables ...*table.Table) error {
	out := p.cmd.OutOrStdout()
	switch p.format {
	case table.JSON:
		return table.WriteJSON(out, document)
	case table.CSV:
		tables = tables[:1]
	}
	for i, t := range tables {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if err := t.Write(out, p.format); err != nil {
			return err
		}
	}
	return nil
}

// completeFlag tells the shell which values a flag of cmd takes.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	if err != nil {
		panic(err) // the flag is not defined
	}
}
