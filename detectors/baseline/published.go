package baseline

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// A form says whose rules a method follows: ours, or those of the study by Adams,
// Pitsch, Brockhoff and van der Aalst (github.com/cpitsch/cdrift-evaluation). The
// published form keeps the study's bugs, since its figures rest on them.
type form struct{ published bool }

// bindForm takes the study's best setting for the method.
func (f *form) bindForm(p *detectors.Params, best string) {
	p.Preset(&f.published, "published", best, "follow the cdrift study's code, bugs included")
}

// requires refuses a published form that lacks a setting without which it would be ours.
func (f *form) requires(setting string, has bool) error {
	if f.published && !has {
		return fmt.Errorf("the published form always has %s; leave out that parameter, or published=true", setting)
	}
	return nil
}

// studyOffset turns the study's positions into ours. It takes each for the last
// case before a change, and we name the first after it.
const studyOffset = 1

// shortOfTheEnd drops the test whose window has the log's last case, which the study does not make.
func shortOfTheEnd(curve detectors.Curve, log *eventlog.Log) detectors.Curve {
	tests, _ := slices.BinarySearch(curve.Positions, log.Len()-curve.Window)
	curve.Positions, curve.Values = curve.Positions[:tests], curve.Values[:tests]
	return curve
}
