package cli

import "github.com/driftbench/driftbench/report"

func init() { studies["lecture"] = report.Lecture }
