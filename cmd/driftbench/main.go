// Command driftbench simulates business processes with known drifts, runs
// drift detectors on event logs, and scores them.
package main

import "github.com/driftbench/driftbench/cli"

func main() { cli.Main() }
