package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/table"
)

var listKinds = []string{"detectors", "scenarios", "suites", "models", "habits"}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [detectors|scenarios|suites|models|habits|keys]",
		Short: "List the built-in detectors, scenarios, suites, models and habits",
		Example: `  driftbench list
  driftbench list detectors    # with their parameters and papers
  driftbench list keys drifts  # the keys of a part of a YAML file`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: listKinds,
	}
	cmd.AddCommand(keysCommand())
	out := newPrinter(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return listAll(out)
		}
		kind := strings.ToLower(args[0])
		if !slices.Contains(listKinds, kind) {
			return suggest.Unknown("list", args[0], append(listKinds, "keys"))
		}
		if kind == "detectors" {
			return listDetectors(out, detectors.Names()...)
		}
		t, err := listing(kind)
		if err != nil {
			return err
		}
		return out.print(t, t)
	}
	return cmd
}

func listAll(out *printer) error {
	all := &table.Table{Columns: table.Columns("Kind", "Name", "Description")}
	for _, kind := range listKinds {
		t, err := listing(kind)
		if err != nil {
			return err
		}
		for _, row := range t.Rows {
			all.Add(table.Text(strings.TrimSuffix(kind, "s")), row[0], row[1])
		}
	}
	return out.print(all, all)
}

// listing returns the name and description of each built-in of a kind.
func listing(kind string) (*table.Table, error) {
	t := &table.Table{Columns: table.Columns("Name", "Description")}
	switch kind {
	case "detectors":
		for _, name := range detectors.Names() {
			method, _ := detectors.Lookup(name)
			t.Add(table.Text(name), table.Text(method.Idea))
		}
	case "scenarios":
		for _, name := range scenarios.Names() {
			scenario, err := scenarios.Load(name)
			if err != nil {
				return nil, err
			}
			t.Add(table.Text(name), table.Text(scenario.Description))
		}
	case "models", "habits":
		for _, name := range map[string][]string{"models": loader.Names(), "habits": loader.Habits()}[kind] {
			t.Add(table.Text(name), table.Text(loader.Describe(name)))
		}
	case "suites":
		for _, name := range experiments.SuiteNames() {
			suite, err := experiments.LookupSuite(name)
			if err != nil {
				return nil, err
			}
			t.Add(table.Text(name), table.Text(suite.Description))
		}
	}
	return t, nil
}

// listDetectors gives people a table of parameters for each detector, and
// programs one row or object.
func listDetectors(out *printer, names ...string) error {
	type description struct {
		Name       string            `json:"name"`
		Timing     detectors.Timing  `json:"timing"`
		Idea       string            `json:"idea"`
		Paper      string            `json:"paper,omitempty"`
		Parameters []detectors.Param `json:"parameters"`
	}
	var document []description
	var tables []*table.Table
	rows := &table.Table{Columns: table.Columns("Name", "Timing", "Idea", "Paper", "Parameters")}
	for _, name := range names {
		m, _ := detectors.Lookup(name)
		params := append([]detectors.Param{}, m.Params()...) // never null in JSON
		document = append(document, description{name, m.Timing, m.Idea, m.Paper, params})
		t := &table.Table{Title: fmt.Sprintf("%s (%s): %s", name, m.Timing, m.Idea), Columns: table.Columns("Parameter", "Default", "Meaning")}
		var defaults []string
		for _, p := range params {
			t.Add(table.Text(p.Name), table.Text(p.Default), table.Text(p.Help))
			defaults = append(defaults, p.Name+"="+p.Default)
		}
		if m.Paper != "" {
			t.Notes = []string{"Paper: " + m.Paper}
		}
		tables = append(tables, t)
		rows.Add(table.Text(name), table.Text(string(m.Timing)), table.Text(m.Idea), table.Text(m.Paper), table.Text(strings.Join(defaults, ",")))
	}
	if out.format == table.CSV {
		return out.print(document, rows)
	}
	return out.print(document, tables...)
}
