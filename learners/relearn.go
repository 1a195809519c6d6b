package learners

import (
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
)

// mostReplayed is the most examples that are kept to train a new model on.
const mostReplayed = 10_000

// A relearner holds a model that it can replace with one of the latest examples.
type relearner struct {
	model  Learner
	fresh  func() Learner
	latest []drift.Example
	seen   int
}

// Schema implements [Learner].
func (r *relearner) Schema() Schema { return r.model.Schema() }

// Predict implements [Learner].
func (r *relearner) Predict(features []float64) int { return r.model.Predict(features) }

// test remembers the example, and returns 1 if the model gets it wrong.
func (r *relearner) test(e drift.Example) float64 {
	r.seen++
	if r.latest = append(r.latest, e); len(r.latest) > mostReplayed {
		r.latest = r.latest[1:]
	}
	return oneIf(r.model.Predict(e.Features) != e.Label)
}

// replay trains the model on the latest n examples.
func (r *relearner) replay(n int) {
	for _, e := range r.latest[max(0, len(r.latest)-n):] {
		r.model.Learn(e)
	}
}

func (r *relearner) relearn(n int) {
	r.model = r.fresh()
	r.replay(n)
}

// SPC wraps any learner in statistical process control of its error. In the
// warning zone the model stands still. If the error comes back under control it
// catches up; if not, a new model learns from the start of the warning zone,
// or from the latest 10,000 examples if those are fewer.
//
// Gama, Medas, Castillo and Rodrigues, "Learning with Drift Detection", SBIA 2004.
type SPC struct {
	relearner
	control *stream.SPC
	held    int // the latest examples, which the model has not learnt
}

// NewSPC returns a learner whose models come from fresh.
func NewSPC(fresh func() Learner, o stream.SPCOptions) (*SPC, error) {
	control, err := stream.NewSPC(o)
	if err != nil {
		return nil, err
	}
	return &SPC{relearner: relearner{model: fresh(), fresh: fresh}, control: control}, nil
}

// Learn implements [Learner].
func (l *SPC) Learn(e drift.Example) (sinceChange int) {
	alarm, _ := l.control.Add(l.test(e)) // 0 and 1 are never refused
	l.held++
	switch {
	case alarm:
		sinceChange = l.seen - l.control.Position()
		l.relearn(sinceChange)
	case l.control.Warning():
		return 0
	default:
		l.replay(l.held)
	}
	l.held = 0
	return sinceChange
}

// ADWIN gives any learner a window that grows until ADWIN finds that its error
// has risen. A new model then learns the part of the window that ADWIN kept, up
// to 10,000 examples. An error that falls shortens the window, and keeps the model.
//
// Bifet and Gavaldà, "Learning from Time-Changing Data with Adaptive
// Windowing", SDM 2007.
type ADWIN struct {
	relearner
	window   *stream.ADWIN
	mistakes float64 // in the window
}

// NewADWIN returns a learner whose models come from fresh.
func NewADWIN(fresh func() Learner, o stream.ADWINOptions) (*ADWIN, error) {
	window, err := stream.NewADWIN(o)
	if err != nil {
		return nil, err
	}
	return &ADWIN{relearner: relearner{model: fresh(), fresh: fresh}, window: window}, nil
}

// Learn implements [Learner].
func (l *ADWIN) Learn(e drift.Example) (sinceChange int) {
	wrong := l.test(e)
	l.mistakes += wrong
	before := l.mistakes / float64(l.window.Width()+1)
	if alarm, _ := l.window.Add(wrong); alarm { // 0 and 1 are never refused
		after := l.window.Mean()
		l.mistakes = after * float64(l.window.Width())
		if after > before { // an error that falls is the model getting better
			l.relearn(l.window.Width())
			return l.seen - l.window.Position()
		}
	}
	l.model.Learn(e)
	return 0
}
