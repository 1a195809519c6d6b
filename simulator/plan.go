package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
)

// mostNodes is the limit on a [budget].
const mostNodes = 500_000

// valuesPerNode is how many texts of attributes count as one node.
const valuesPerNode = 50

// A budget counts the nodes of all the models that drifts make, one for each
// edit. It bounds time and memory, as the versions of overlapping drifts multiply.
type budget int

func (b *budget) add(m *models.Model) error {
	if *b += budget(len(m.Nodes) + m.CountValues()/valuesPerNode); *b > mostNodes {
		return errors.New("the drifts make too many versions of the model; use fewer edits, or overlap fewer drifts")
	}
	return nil
}

// A plan says which version of the model applies to each case.
type plan struct {
	compiler
	seed key
	// drifts are in the order in which they begin, and apply in that order.
	drifts []*timeline
	base   *version
	// landmarks are the versions before and after each whole drift. The
	// log has a column for each attribute that one of them shows.
	landmarks []*program
	spent     budget
	warnings  []string
	ledgers   []ledger // by attribute
}

// A version is the model at one stage of each drift. Versions form a tree,
// whose branches apply a later drift.
type version struct {
	model   *models.Model
	program *program
	// effect is what the drift that made the version did.
	effect   edits.Effect
	branches []branch
}

type branch struct {
	drift   *timeline
	stage   stage
	version *version
}

// newPlan lays out the drifts of a scenario that was written for so many cases.
func newPlan(s *Scenario, written int, seed key) (*plan, error) {
	p := &plan{seed: seed}
	p.staff = newStaff()
	var err error
	if p.base, err = p.newVersion(s.Model); err != nil {
		return nil, err
	}
	if p.drifts, err = layOut(s, written, seed); err != nil {
		return nil, err
	}
	return p, p.rehearseAll()
}

// layOut returns the timelines of a scenario's drifts, in the order in which they apply.
func layOut(s *Scenario, written int, seed key) (drifts []*timeline, _ error) {
	for i := range s.Drifts {
		d := &s.Drifts[i]
		if err := d.validate(written); err != nil {
			return nil, d.pos.Wrap(err)
		}
		t, err := newTimeline(d, i, s.Cases, float64(s.Cases)/float64(written), seed)
		if err != nil {
			return nil, d.pos.Wrap(err)
		}
		drifts = append(drifts, t)
	}
	// Only the run can tell whether a date comes before a case, and it checks.
	if !slices.ContainsFunc(drifts, func(t *timeline) bool { return t.byDate != drifts[0].byDate }) {
		slices.SortStableFunc(drifts, func(a, b *timeline) int { return cmp.Compare(a.begin, b.begin) })
	}
	return drifts, nil
}

// rehearseAll rehearses each drift on the version that the earlier ones leave.
func (p *plan) rehearseAll() error {
	p.landmarks = []*program{p.base.program}
	current := p.base
	for i, t := range p.drifts {
		if err := p.rehearse(t, current); err != nil {
			return t.pos.Wrap(err)
		}
		for _, earlier := range p.drifts[:i] {
			if p.overrides(t, earlier) {
				return earlier.pos.Errorf("a later drift overrides this one, which may still go on; end it sooner with over, and place both by case or by date")
			}
		}
		if !t.endsOff() {
			current = t.after
		}
	}
	return nil
}

// overrides reports whether a drift leaves the rest of an earlier one without
// effect, so that the truth would list a change that the log does not have.
func (p *plan) overrides(t, earlier *timeline) bool {
	isOver := earlier.Shape == drift.Sudden || earlier.byDate == t.byDate && earlier.last() <= t.last()
	if t.share < 1 || t.endsOff() || isOver {
		return false
	}
	on, errOn := p.branch(earlier.after, t, t.whole())
	off, errOff := p.branch(earlier.before, t, t.whole())
	return errOn == nil && errOff == nil && alike(on, off)
}

func alike(a, b *version) bool { return edits.Compare(a.model, b.model).Description == "" }

// rehearse applies a whole drift to a version, so that its faults show before
// the run and the truth can describe it.
func (p *plan) rehearse(t *timeline, before *version) error {
	after, err := p.branch(before, t, t.whole())
	if err != nil {
		return err
	}
	if alike(before, after) {
		return errors.New("the drift changes nothing that a log shows; give it other values, or a greater magnitude")
	}
	if e := after.effect; len(e.Activities) > 0 && len(e.Attributes) == 0 && !e.Arrivals &&
		!before.program.model.Graph().MayDo(e.Activities...) && !after.program.model.Graph().MayDo(e.Activities...) {
		return fmt.Errorf("the drift changes nothing, as no case reaches %s; give its branch a probability above 0", e.Activities[0])
	}
	if t.strength > 1 && !t.hasStrength() {
		p.warn(t, fmt.Sprintf("a change that has no numbers goes no further at magnitude %g than at 1", t.strength))
	}
	if len(t.Perspectives)+len(after.effect.Perspectives) == 0 {
		p.warn(t, "the drift has no entry in the truth, as it changes only bookkeeping or a rate of turnover; to list it, give it perspectives")
	}
	if t.Model != nil {
		for _, note := range t.Model.Notes {
			p.warn(t, "in the drift's model, "+note)
		}
	}
	t.before, t.after = before, after
	p.landmarks = append(p.landmarks, after.program)
	return nil
}

func (p *plan) warn(t *timeline, text string) {
	p.warnings = append(p.warnings, t.pos.Errorf("%s", text).Error())
}

// programFor returns the version for a case at a moment of the run.
func (p *plan) programFor(c *instance, now moment) (*program, error) {
	v, begun := p.base, 0
	for i, t := range p.drifts {
		if now.place(t.byDate) < t.begin {
			continue
		}
		if begun++; begun <= i {
			return nil, t.pos.Errorf("this drift begins before one that is listed earlier; where dates and cases are mixed, list the drifts in order")
		}
		at := c.arrivedAt().place(t.byDate)
		if t.Running {
			at = now.place(t.byDate)
		}
		if s := t.stageAt(at, c.key); s != (stage{}) {
			var err error
			if v, err = p.branch(v, t, s); err != nil {
				return nil, t.pos.Errorf("%w; the drift must also fit the cases that earlier drifts reach only in part", err)
			}
		}
	}
	return v.program, nil
}

// branch returns the version that a stage of a drift makes of another.
func (p *plan) branch(from *version, t *timeline, s stage) (*version, error) {
	for _, b := range slices.Backward(from.branches) {
		if b.drift == t && b.stage == s {
			return b.version, nil
		}
	}
	m, effect, err := p.apply(t, s, from.model)
	if err != nil {
		return nil, err
	}
	v, err := p.newVersion(m)
	if err != nil {
		return nil, err
	}
	v.effect = effect
	from.branches = append(from.branches, branch{t, s, v})
	return v, nil
}

// apply returns the model that a stage of a drift makes of m, and what changed.
func (p *plan) apply(t *timeline, s stage, m *models.Model) (*models.Model, edits.Effect, error) {
	var effects []edits.Effect
	if t.Model != nil {
		if err := p.spent.add(t.Model); err != nil {
			return nil, edits.Effect{}, err
		}
		m, effects = t.Model, append(effects, edits.Compare(m, t.Model), edits.Effect{Kinds: []string{"model"}})
	}
	for i, edit := range t.Edits[:s.edits] {
		if err := p.spent.add(m); err != nil {
			return nil, edits.Effect{}, err
		}
		changed, effect, err := edit.Apply(m, edits.Options{Strength: s.strength, Seed: uint64(p.seed.with(t.key).with(key(i)))})
		if err != nil {
			return nil, edits.Effect{}, err
		}
		m, effects = changed, append(effects, effect)
	}
	return m, edits.Combine(effects...), nil
}

func (p *plan) newVersion(m *models.Model) (*version, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	program, err := p.compile(m)
	return &version{model: m, program: program}, err
}
