package signal

import (
	"math"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/stream"
)

func init() {
	const page = `Page, "Continuous Inspection Scheme", Biometrika 41, 1954`
	for _, m := range []detectors.Method{{
		Name: "adwin", New: newADWIN,
		Idea:  "Keeps a window of a signal, and drops its older part when the means of two parts differ by more than chance allows.",
		Paper: `Bifet and Gavaldà, "Learning from Time-Changing Data with Adaptive Windowing", SDM 2007`,
	}, {
		Name: "cusum", New: newCUSUM, Paper: page,
		Idea: "Adds up a signal's residuals from its running mean, less a tolerance, and alarms when the sum passes a threshold.",
	}, {
		Name: "page-hinkley", New: newPageHinkley, Paper: page,
		Idea: "Alarms when the running sum of a signal's residuals has climbed a threshold from its extreme.",
	}, {
		Name: "spc", New: newSPC,
		Idea:  "Warns, then alarms, as an error rate rises two and three standard errors above its best.",
		Paper: `Gama, Medas, Castillo and Rodrigues, "Learning with Drift Detection", SBIA 2004`,
	}, {
		Name: "kifer", New: newKifer,
		Idea:  "Compares the distribution of a signal in a reference window with that in the latest window.",
		Paper: "Kifer, Ben-David and Gehrke, VLDB 2004",
	}, {
		Name: "klinkenberg", New: newKlinkenberg,
		Idea:  "Alarms when a batch's accuracy, precision or recall falls below a confidence band from the batches before.",
		Paper: `Klinkenberg, "Learning drifting concepts: Example selection vs. example weighting", IDA 2004`,
	}} {
		m.Timing = detectors.Online
		detectors.Register(m)
	}
}

const (
	anySize  = math.MaxFloat64
	rateHelp = "the most false alarms per value on a steady signal"
)

func newADWIN(p *detectors.Params) detectors.Detector {
	d, o := newDetector(p, overview), stream.DefaultADWIN()
	p.Float(&o.Delta, "delta", 0, 1, "the chance that one test cuts a steady window")
	p.Int(&o.Clock, "clock", 1, "values from one test to the next")
	p.Int(&o.Buckets, "buckets", 2, "buckets kept of each size")
	scaling := bindScaling(p)
	d.warmup = func() int { return o.Clock - 1 }
	d.start = func(from origin) (stream.Detector, error) {
		o := o
		o.Scaling = scaling(from)
		return stream.NewADWIN(o)
	}
	return d
}

func newCUSUM(p *detectors.Params) detectors.Detector {
	d := newDetector(p, overview)
	options := bindSums(p, stream.DefaultCUSUM())
	d.warmup = func() int { return max(options(independent).Warmup-1, 0) }
	d.start = func(from origin) (stream.Detector, error) { return stream.NewCUSUM(options(from)) }
	return d
}

func newPageHinkley(p *detectors.Params) detectors.Detector {
	d, o := newDetector(p, overview), stream.DefaultPageHinkley()
	options := bindSums(p, o.SumOptions)
	p.Float(&o.Alpha, "alpha", 0, 1, "what the sums are multiplied by before each value")
	d.warmup = func() int { return max(options(independent).Warmup-1, 0) }
	d.start = func(from origin) (stream.Detector, error) {
		return stream.NewPageHinkley(stream.PageHinkleyOptions{SumOptions: options(from), Alpha: o.Alpha})
	}
	return d
}

func newSPC(p *detectors.Params) detectors.Detector {
	d, o := newDetector(p, errorRate), stream.DefaultSPC()
	p.Float(&o.Warning, "warning", 1, anySize, "the warning level, in standard errors")
	p.Float(&o.Drift, "drift", 1, anySize, "the alarm level, in standard errors")
	p.Int(&o.Warmup, "warmup", 0, "values after the start or an alarm that are not tested")
	d.warmup = func() int { return o.Warmup }
	d.start = func(origin) (stream.Detector, error) { return stream.NewSPC(o) }
	return d
}

func newKifer(p *detectors.Params) detectors.Detector {
	d, o := newDetector(p, overview), stream.DefaultKifer()
	p.Int(&o.Window, "window", 20, "values in each of the two windows")
	p.Float(&o.Rate, "rate", 0, 1, rateHelp)
	scaling := bindScaling(p)
	d.warmup = func() int { return 2*o.Window - 1 }
	d.start = func(from origin) (stream.Detector, error) {
		return stream.NewKifer(stream.KiferOptions{Window: o.Window, Rate: o.Rate, Scaling: scaling(from)})
	}
	return d
}

func newKlinkenberg(p *detectors.Params) detectors.Detector {
	d, o := newDetector(p, errorRate), stream.DefaultKlinkenberg()
	p.Int(&o.Batch, "batch", 1, "cases in a batch")
	p.Int(&o.History, "history", 3, "earlier batches behind the band")
	p.Float(&o.Band, "band", 0, anySize, "how far below their mean the band ends, in standard errors; wider in a congested log")
	d.warmup = func() int { return 4*o.Batch - 1 } // a band needs three batches
	d.start = func(from origin) (stream.Detector, error) {
		o := o
		if from == queued { // standard errors grow with the root of the dependence
			o.Band *= math.Sqrt(queueDependence)
		}
		return stream.NewKlinkenberg(o)
	}
	return d
}

func bindSums(p *detectors.Params, o stream.SumOptions) func(origin) stream.SumOptions {
	p.Float(&o.Delta, "delta", 0, anySize, "the shift of the mean that is tolerated, in standard deviations")
	p.Float(&o.Threshold, "threshold", 0, anySize, "the sum that raises an alarm; 0 derives it from rate")
	p.Float(&o.Rate, "rate", 0, 1, rateHelp)
	p.Int(&o.Warmup, "warmup", 0, "values after the start or an alarm that the next alarm needs")
	p.Int(&o.Burst, "burst", 0, "the longest run of high or low values that is passed over in an attribute or a plain column")
	detectors.Choice(p, &o.Mode, "mode", "which changes of the mean count", stream.Both, stream.Up, stream.Down)
	scaling := bindScaling(p)
	return func(from origin) stream.SumOptions {
		options := o
		options.Scaling = scaling(from)
		if from != unknown {
			options.Burst = 0
		}
		return options
	}
}

// queueDependence is the least dependence that is assumed of queued values.
const queueDependence = 3

func bindScaling(p *detectors.Params) func(origin) stream.Scaling {
	var s stream.Scaling
	p.Bool(&s.Raw, "raw", "take the values as independent and in their own unit, as the textbooks do")
	p.Float(&s.Dependence, "dependence", 0, anySize, "successive values that count as one, at the least; 0 goes by the signal")
	return func(from origin) stream.Scaling {
		if from == queued && s == (stream.Scaling{}) {
			return stream.Scaling{Dependence: queueDependence}
		}
		return s
	}
}
