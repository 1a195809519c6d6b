package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
)

// A row is a driftbench command.
type row struct {
	name string
	// args gives its arguments for an input, or nil if it is not timed on that one.
	args func(in input) []string
	// first, unless it is nil, makes what the command reads. It is not timed, and
	// its output goes to the file firstOutput.
	first []string
}

// briefRows are those of the short table.
var briefRows = []string{"simulate", "never", "scan", "scan:online=true", "emd", "emd:time=sojourn", "j-measure"}

const firstOutput = "first.json"

func everywhere(command string) func(input) []string {
	return func(input) []string { return strings.Fields(command) }
}

// on limits a command to the named inputs.
func on(command string, names ...string) func(input) []string {
	return func(in input) []string {
		if !slices.Contains(names, in.name) {
			return nil
		}
		return strings.Fields(command)
	}
}

func simulate(in input) []string {
	if in.event != nil {
		return nil
	}
	return []string{"simulate", scenario, "--cases", strconv.Itoa(in.cases), "-o", "again.csv"}
}

// rows lists the commands, then each detector at its defaults, then other settings.
func rows() []row {
	const detect = "detect " + logPath + " --detector "
	const run = "run " + logFolder + " --detector periodic --out run"
	all := []row{
		{name: "list", args: on("list", small)},
		{name: "show", args: on("show "+scenario, small)},
		{name: "simulate", args: simulate},
		{name: "inspect", args: everywhere("inspect " + logPath)},
		{name: "convert to Parquet", args: everywhere("convert " + logPath + " log.parquet")},
		// A million cases are gigabytes of XES.
		{name: "convert to XES", args: on("convert "+logPath+" log.xes", small, medium, longTraces)},
		{name: "detect --report", args: everywhere(detect + "scan --report log.html")},
		{"score", everywhere("score --truth " + truthPath + " --detections " + firstOutput), strings.Fields(detect + "periodic --format json")},
		{name: "run", args: everywhere(run)},
		{"report", everywhere("report run"), strings.Fields(run)},
		{"check", everywhere("check run run"), strings.Fields(run)},
	}
	for _, spec := range detectors.Names() {
		all = append(all, row{name: spec, args: everywhere(detect + spec)})
	}
	for _, spec := range []string{"scan:online=true", "emd:time=sojourn"} {
		all = append(all, row{name: spec, args: on(detect+spec, small, medium, large, distinct)})
	}
	for _, name := range detectors.Names() {
		method, _ := detectors.Lookup(name)
		if slices.ContainsFunc(method.Params(), func(p detectors.Param) bool { return p.Name == "stride" }) {
			for _, spec := range []string{name + ":stride=1", name + ":stride=500"} {
				all = append(all, row{name: spec, args: on(detect+spec, small, medium, distinct)})
			}
		}
	}
	return all
}
