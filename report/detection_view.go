package report

import (
	"time"

	"github.com/driftbench/driftbench/report/figure"
)

func newView(name, detector string, chart figure.Spectrum, dates []time.Time, listed int) *view {
	v := &view{Detector: detector, Cases: chart.Cases, Dates: unixSeconds(dates), Windows: windowsOf(chart.Curves), hasCurves: len(chart.Curves) > 0}
	if len(v.Windows) > 0 {
		v.Window = v.Windows[len(v.Windows)/2]
	}
	chart.Window, chart.Curves, v.Key = v.Window, inReadableUnits(chart.Curves), keyOf(chart)
	v.Figure = chart.Draw(name+" "+detector, detector+" on "+name)
	for _, d := range chart.Detections[:min(len(chart.Detections), listed)] {
		d.Causes = d.Causes[:min(len(d.Causes), mostCauses)]
		v.Findings = append(v.Findings, finding{Detection: d})
	}
	v.Unlisted = len(chart.Detections) - len(v.Findings)
	return v
}
