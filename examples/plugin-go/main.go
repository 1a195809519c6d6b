// This program is driftbench with one more detector, "newcomer". It reports the
// cases in which an activity appears for the first time.
package main

import (
	"context"

	"github.com/driftbench/driftbench/cli"
	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

type newcomer struct{ quiet int }

func (n *newcomer) Detect(ctx context.Context, log *eventlog.Log) (result detectors.Result, err error) {
	seen := make([]bool, log.Activities.Len())
	latest := 0 // the last case that brought something new
	for c := range log.Len() {
		for _, activity := range log.Trace(c) {
			if seen[activity] {
				continue
			}
			if c-latest >= n.quiet {
				result.Detections = append(result.Detections, drift.Detection{Position: c, Alarm: c + 1})
			}
			seen[activity], latest = true, c
		}
	}
	return result, ctx.Err()
}

func main() {
	detectors.Register(detectors.Method{
		Name:   "newcomer",
		Idea:   "Alarms when an activity appears that no earlier case had.",
		Timing: detectors.Online,
		New: func(p *detectors.Params) detectors.Detector {
			n := &newcomer{quiet: 200}
			p.Int(&n.quiet, "quiet", 1, "cases with nothing new that must come before an alarm")
			return n
		},
	})
	cli.Main()
}
