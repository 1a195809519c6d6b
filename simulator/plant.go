package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/traces"
	"github.com/driftbench/driftbench/models/edits"
)

// ErrUnchanged is the error for an edit of a log that meets no case which it would change.
var ErrUnchanged = errors.New("an edit changes no case")

// A planting is one run of a scenario that has a log in place of a model. The
// cases are dealt out over the weeks (deal.go), edited as the timelines say, and
// written with their truth (planted_log.go).
type planting struct {
	*Scenario
	editor *traces.Editor
	filter eventlog.CaseFilter
	dice   dice
	seed   key
	drifts []*timeline
	// edits are those of all the drifts, in the order in which they apply.
	edits []*plantedEdit
	// redraws is set if a case may come more than once. A twin has it from its log.
	redraws bool
}

// A plantedEdit is one step of one of a drift's edits.
type plantedEdit struct {
	traces.Edit
	drift *timeline
	// number counts the drift's edits, and key names the step's random streams.
	number      int
	key         key
	hasStrength bool
	// shown says whether the step has changed a case, for each time that it is switched on.
	shown []bool
}

// An arrival is a case of the source in its new week.
type arrival struct {
	source int
	// begins is on the log's wall clock.
	begins eventlog.Time
	key    key
	moment
}

func (s *Scenario) newPlanting(o Options) (*planting, error) {
	run := s.with(o)
	if err := cmp.Or(s.validateSettings(), s.validateLog(), run.validateSettings()); err != nil {
		return nil, err
	}
	p := &planting{Scenario: run, editor: s.Log.NewEditor(), dice: newDice(), seed: s.seedKey(o), redraws: run.Cases > len(s.Log.Slots)}
	var err error
	if p.drifts, err = layOut(run, s.Cases, p.seed); err != nil {
		return nil, err
	}
	for _, t := range p.drifts {
		if err := p.compile(t); err != nil {
			return nil, t.pos.Wrap(err)
		}
	}
	if o.Twin {
		p.drifts, p.edits = nil, nil
	}
	p.filter, err = run.Filter.Compile(&p.editor.Activities)
	return p, s.filterPos.Wrap(err)
}

// validateLog refuses the settings that only a simulated process has.
func (s *Scenario) validateLog() error {
	if s.Model != nil {
		return errors.New("the scenario has a model and a log; keep one")
	}
	if !s.Start.IsZero() || s.WarmUp != 0 || s.QueueLimit != 0 || s.CutOff || s.Export != "" && s.Export != Whole {
		return errors.New("a log keeps its own period, queues and export; leave out start, warm_up, queue_limit, cut_off and export")
	}
	for _, d := range s.Drifts {
		if d.Model != nil || d.Running {
			return d.pos.Errorf("a drift in a log edits whole cases; leave out model and scope, and say what changes under change")
		}
	}
	return nil
}

// compile makes the edits of a drift, for the cases as the earlier drifts leave them.
func (p *planting) compile(t *timeline) error {
	earlier := p.edits
	p.editor.Earlier = func(trace *traces.Trace) float64 {
		a := arrival{source: trace.Case, key: p.seed.with(key(trace.Case)), moment: moment{never - 1, never - 1}}
		p.rewrite(trace, a, earlier, nil)
		return weigh(a, earlier)
	}
	var effects []edits.Effect
	for i, edit := range t.Edits {
		steps, err := edit.Steps()
		if err != nil {
			return err
		}
		for j, step := range steps {
			e := &plantedEdit{drift: t, number: i, key: t.key.with(key(i)).with(key(j)), hasStrength: edit.HasStrength(), shown: make([]bool, t.spells())}
			// Not from the dice, which Earlier throws meanwhile.
			if e.Edit, err = p.editor.Compile(step, e.strengthAt(t.whole()), newDice().stream(p.seed.with(e.key))); err != nil {
				return err
			}
			p.edits, effects = append(p.edits, e), append(effects, e.Effect)
			p.redraws = p.redraws || e.Weight != nil
		}
	}
	t.after = &version{effect: edits.Combine(effects...)}
	return nil
}

// strengthAt returns how far the step goes at a stage of its drift, which may be 0.
func (e *plantedEdit) strengthAt(s stage) float64 {
	switch {
	case e.number >= s.edits:
		return 0
	case !e.hasStrength:
		return 1
	}
	return s.strength
}

func (e *plantedEdit) strengthFor(a arrival) float64 {
	return e.strengthAt(e.drift.stageAt(a.place(e.drift.byDate), a.key))
}

// rewrite applies to a trace those of the edits that reach its case, except for one.
func (p *planting) rewrite(t *traces.Trace, a arrival, all []*plantedEdit, except *plantedEdit) {
	for _, e := range all {
		if strength := e.strengthFor(a); strength > 0 && e.Rewrite != nil && e != except {
			e.Rewrite(t, strength, p.dice.stream(a.key.with(e.key)))
		}
	}
}

// weigh returns how many times as often as in the source the edits let a case come.
func weigh(a arrival, all []*plantedEdit) float64 {
	weight := 1.0
	for _, e := range all {
		if e.Weight != nil {
			weight *= e.Weight(a.source, e.strengthFor(a))
		}
	}
	return weight
}

// trace makes t the case as the log will have it but for noise, and but for one edit.
func (p *planting) trace(t *traces.Trace, a arrival, except *plantedEdit) {
	p.Log.Load(t, a.source)
	p.rewrite(t, a, p.edits, except)
	p.applyFilter(t)
}

func (p *planting) applyFilter(t *traces.Trace) {
	keeps := p.filter.KeepsCase(t.Has)
	t.Events = slices.DeleteFunc(t.Events, func(e traces.Event) bool { return !keeps || !p.filter.KeepsActivity(e.Activity) })
}

// noteShown marks the edits without which a case would be another. with and without are scratch.
func (p *planting) noteShown(a arrival, with, without *traces.Trace) {
	for _, e := range p.edits {
		strength := e.strengthFor(a)
		if strength == 0 {
			continue
		}
		switch shown := &e.shown[e.drift.spellAt(a.place(e.drift.byDate))]; {
		case *shown:
		case e.Weight != nil:
			*shown = e.Weight(a.source, strength) != 1
		default:
			p.trace(with, a, nil)
			p.trace(without, a, e)
			*shown = !traces.Alike(with, without)
		}
	}
}

// checkShown refuses a log that lacks a change which its truth would list.
func (p *planting) checkShown() error {
	for _, e := range p.edits {
		spell := slices.Index(e.shown, false)
		if spell < 0 {
			continue
		}
		when := "after its position"
		if len(e.shown) > 1 {
			when = fmt.Sprintf("while it is on for time %d of %d", spell+1, len(e.shown))
		}
		return e.drift.pos.Errorf("%w %s (%s); give it commoner activities, a greater magnitude or more cases", ErrUnchanged, when, e.Description)
	}
	return nil
}
