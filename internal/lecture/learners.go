package lecture

import (
	"context"
	"math"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/learners"
)

// A maker makes a learner with the settings of a spec. It is a detector, which
// tests and trains a new learner on each log.
type maker func(learners.Schema) (learners.Learner, error)

// A kind is a named learner.
type kind struct {
	name string
	// baseline is the same learner without adaptation.
	baseline string
	bind     func(p *detectors.Params) maker
}

var kinds = []kind{
	{"bayes", "bayes", func(*detectors.Params) maker {
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewNaiveBayes(s), nil }
	}},
	{"bayes-fading", "bayes", func(p *detectors.Params) maker {
		factor := 0.998
		p.Float(&factor, "factor", 0, 1, "what all weights are multiplied by before each example")
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewFadingBayes(s, factor) }
	}},
	{"bayes-window", "bayes", func(p *detectors.Params) maker {
		size := 500
		p.Int(&size, "window", 1, "examples in the window")
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewWindowBayes(s, size) }
	}},
	{"bayes-adwin", "bayes", func(p *detectors.Params) maker {
		o := stream.DefaultADWIN()
		o.Raw = true // mistakes are 0 or 1
		p.Float(&o.Delta, "delta", 0, 1, "the chance that one test cuts a steady window")
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewADWIN(bayes(s), o) }
	}},
	{"bayes-spc", "bayes", func(p *detectors.Params) maker {
		o := stream.DefaultSPC()
		p.Float(&o.Warning, "warning", 1, 100, "the warning level, in standard errors")
		p.Float(&o.Drift, "drift", 1, 100, "the level at which a new model is learnt")
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewSPC(bayes(s), o) }
	}},
	{"dwm", "bayes", func(p *detectors.Params) maker {
		o := learners.DefaultDWM()
		p.Float(&o.Beta, "beta", 0, 1, "what the weight of a wrong expert is multiplied by")
		p.Float(&o.Theta, "theta", 0, 1, "the weight below which an expert goes")
		p.Int(&o.Period, "period", 1, "examples from one review of the experts to the next")
		return func(s learners.Schema) (learners.Learner, error) { return learners.NewDWM(bayes(s), o) }
	}},
	{"tree", "tree", func(p *detectors.Params) maker { return bindTree(p, false) }},
	{"tree-rs", "tree", func(p *detectors.Params) maker { return bindTree(p, true) }},
	{"flora", "flora", func(p *detectors.Params) maker { return bindFLORA(p, false, false) }},
	{"flora2", "flora", func(p *detectors.Params) maker { return bindFLORA(p, true, false) }},
	{"flora3", "flora", func(p *detectors.Params) maker { return bindFLORA(p, true, true) }},
}

func bayes(s learners.Schema) func() learners.Learner {
	return func() learners.Learner { return learners.NewNaiveBayes(s) }
}

func bindTree(p *detectors.Params, prune bool) maker {
	o := learners.DefaultTree()
	p.Int(&o.Grace, "grace", 1, "examples in a leaf between tries to split")
	p.Float(&o.Delta, "delta", 0, 1, "the chance of splitting on the wrong feature")
	p.Float(&o.Tie, "tie", 0, math.MaxFloat64, "the bound below which two features tie")
	if prune {
		p.Int(&o.Margin, "margin", 1, "mistakes that a subtree may fall behind its root")
	} else {
		o.Margin = 0
	}
	return func(s learners.Schema) (learners.Learner, error) { return learners.NewTree(s, o) }
}

func bindFLORA(p *detectors.Params, adjust, recall bool) maker {
	o := learners.DefaultFLORA()
	o.Adjust, o.Recall = adjust, recall
	if adjust {
		p.Float(&o.Low, "low", 0, math.MaxFloat64, "the coverage below which a drift is suspected")
		p.Float(&o.High, "high", 0, math.MaxFloat64, "the coverage above which the concept is stable")
		p.Float(&o.Accuracy, "accuracy", 0, 1, "the share of the last 20 predictions that should be right")
	}
	return func(s learners.Schema) (learners.Learner, error) { return learners.NewFLORA(s, o) }
}

// Learners returns each as an online detector, for the logs of [streams.Plan.Log].
func Learners() (methods []detectors.Method) {
	for _, k := range kinds {
		methods = append(methods, detectors.Method{Name: k.name, Timing: detectors.Online, New: func(p *detectors.Params) detectors.Detector { return k.bind(p) }})
	}
	return methods
}

// Baseline returns the name of the learner that is the same as spec's without
// adaptation, and false if spec describes no learner.
func Baseline(spec string) (name string, isLearner bool) {
	parsed, _ := detectors.ParseSpec(spec) // a bad spec has no name
	for _, k := range kinds {
		if k.name == parsed.Name {
			return k.baseline, true
		}
	}
	return "", false
}

// Validate tries the settings on a schema that every learner takes.
func (m maker) Validate() error {
	_, err := m(learners.Schema{Classes: 2})
	return err
}

// ErrorCurve names a learner's curve. Each point is the error rate on the
// examples from the position before it to its own.
const ErrorCurve = "error rate"

// curvePoints is the most points in a learner's curve.
const curvePoints = 100

// Detect implements [detectors.Detector].
func (m maker) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	schema, examples, err := examplesOf(log)
	if err != nil {
		return detectors.Result{}, err
	}
	learner, err := m(schema)
	if err != nil {
		return detectors.Result{}, err
	}
	evaluation, err := learners.TestThenTrain(ctx, learner, examples)
	if err != nil {
		return detectors.Result{}, err
	}
	curve := detectors.Curve{Name: ErrorCurve}
	n := len(examples)
	points := min(n, curvePoints)
	for i := range points {
		from, to := i*n/points, (i+1)*n/points
		curve.Positions = append(curve.Positions, to)
		curve.Values = append(curve.Values, evaluation.ErrorRate(from, to))
	}
	return detectors.Result{Detections: evaluation.Adaptations, Curves: []detectors.Curve{curve}}, nil
}
