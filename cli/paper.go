package cli

import "github.com/driftbench/driftbench/report"

func init() { studies["paper"] = report.Paper }
