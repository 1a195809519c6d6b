package edits

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// Parameters give or replace the numbers of a model, and leave the rest as it
// is. They are what a parameter file holds, and what an edit has under `set`.
// Make them with [ParseParameters].
type Parameters struct{ sections sections }

type sections struct {
	Arrivals   *arrivals
	Pools      yamlfile.Map[pool]
	Attributes yamlfile.Map[attribute]
	Durations  yamlfile.Map[[]duration]
	Timers     yamlfile.Map[[]duration]
	Who        yamlfile.Map[[]string]
	Branches   yamlfile.Map[[]rule]
}

// ParseParameters reads a YAML parameter file. Errors begin with name.
func ParseParameters(name string, data []byte) (Parameters, error) {
	var p Parameters
	err := yamlfile.Decode(name, data, &p)
	if err == nil && reflect.ValueOf(p).IsZero() {
		err = yamlfile.Pos{File: name}.Errorf("the file has no parameters; check that it is the right one")
	}
	return p, err
}

// UnmarshalNode reads parameters that stand inside another YAML file.
func (p *Parameters) UnmarshalNode(n yamlfile.Node) error { return n.Decode(&p.sections) }

// Apply changes m in place. An error names the file and line, and leaves m
// partly changed.
func (p Parameters) Apply(m *models.Model) error { return p.overlay(m, isUnlike) }

// isUnlike reports whether a name is too far from all others to be a slip of the pen.
func isUnlike(name string, others []string) bool {
	_, distance := suggest.Nearest(name, others)
	return len(others) == 0 || distance > min(2, len(name)/3)
}

// overlay applies the parameters. mayIdle says whether a new pool or attribute
// may go unused, as one for a later drift does, given the names that m had.
func (p Parameters) overlay(m *models.Model, mayIdle func(name string, old []string) bool) error {
	s, g := p.sections, m.Graph()
	pools, attributes := m.PoolNames(), m.AttributeNames()
	if s.Arrivals != nil {
		if err := s.Arrivals.apply(&m.Arrivals); err != nil {
			return s.Arrivals.pos.Wrap(err)
		}
	}
	if len(s.Pools) > models.MaxPools || len(s.Attributes) > models.MaxAttributes {
		return fmt.Errorf("the parameters have more than %d pools or %d attributes; merge some", models.MaxPools, models.MaxAttributes)
	}
	var err error
	applyEach(&err, s.Pools, func(name string, p pool) error { return p.apply(m, name) })
	applyEach(&err, s.Attributes, func(name string, a attribute) error { return a.apply(m, name) })
	applyEach(&err, s.Who, func(name string, pools []string) error { return assign(m, name, pools) })
	applyEach(&err, s.Durations, func(name string, d []duration) error { return setDurations(m, models.Task, name, d) })
	applyEach(&err, s.Timers, func(name string, d []duration) error { return setDurations(m, models.Catch, name, d) })
	applyEach(&err, s.Branches, newBranchSetter(m, g).set)

	// A misspelt pool or attribute would be added, and its values never used.
	applyEach(&err, s.Pools, func(name string, _ pool) error {
		if name == everything || slices.Contains(pools, name) || mayIdle(name, pools) || hasWork(m, name) {
			return nil
		}
		return fmt.Errorf("%w (a new pool needs a task, under who)", suggest.Unknown("pool", name, pools))
	})
	applyEach(&err, s.Attributes, func(name string, _ attribute) error {
		if slices.Contains(attributes, name) || mayIdle(name, attributes) || matters(m, name) {
			return nil
		}
		return fmt.Errorf("%w (a new attribute must be visible, or be in a condition)", suggest.Unknown("attribute", name, attributes))
	})
	return err
}

func hasWork(m *models.Model, pool string) bool {
	return slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return slices.Contains(n.Pools, pool) })
}

// matters reports whether one of the model's attributes is visible, or in a condition.
func matters(m *models.Model, attribute string) bool {
	if a, _ := m.FindAttribute(attribute); a.Visible {
		return true
	}
	used, _ := namesInConditions(m)
	return slices.Contains(used, attribute)
}

// applyEach applies the entry for everything first, wherever it stands, so that
// it never undoes another. It does nothing once there is an error.
func applyEach[T any](err *error, entries yamlfile.Map[T], apply func(key string, value T) error) {
	for _, general := range []bool{true, false} {
		for _, e := range entries {
			if *err == nil && (e.Key == everything) == general {
				*err = e.Wrap(apply(e.Key, e.Value))
			}
		}
	}
}

type arrivals struct {
	Every    amount
	Calendar *calendar
	pos      yamlfile.Pos
}

// UnmarshalNode lets the time between cases stand alone.
func (a *arrivals) UnmarshalNode(n yamlfile.Node) error {
	type long arrivals
	a.pos = n.Pos
	return decodeShort(n, (*long)(a), &a.Every)
}

func (a *arrivals) apply(to *models.Arrivals) (err error) {
	if a.Calendar != nil {
		to.Calendar = a.Calendar.Calendar
	}
	if a.Every != "" {
		to.Gap, err = a.Every.resolve(to.Gap, parseGap)
	}
	return err
}

// parseGap takes a plain time as the mean, since cases seldom come by the clock.
func parseGap(text string) (models.Distribution, error) {
	if !strings.Contains(text, "(") {
		text = "exponential(" + text + ")"
	}
	return models.ParseDuration(text)
}

type pool struct {
	Size     amount
	Speed    *float64
	Calendar *calendar
}

// UnmarshalNode lets the size stand alone.
func (p *pool) UnmarshalNode(n yamlfile.Node) error {
	type long pool
	return decodeShort(n, (*long)(p), &p.Size)
}

func (p pool) apply(m *models.Model, name string) error {
	if name == everything {
		for i := range m.Pools {
			if err := p.change(&m.Pools[i]); err != nil {
				return err
			}
		}
		return nil
	}
	to, err := m.FindPool(name)
	if err == nil {
		return p.change(to)
	}
	if _, relative, _ := p.Size.factor(); relative || p.Size == "" {
		return fmt.Errorf("%w (a new pool needs a size)", err)
	}
	m.Pools = append(m.Pools, models.Pool{Name: name, Speed: 1})
	return p.change(&m.Pools[len(m.Pools)-1])
}

func (p pool) change(to *models.Pool) error {
	if factor, relative, err := p.Size.factor(); err != nil {
		return err
	} else if relative {
		to.Size = max(1, int(math.Round(factor*float64(to.Size))))
	} else if p.Size != "" {
		if to.Size, err = strconv.Atoi(string(p.Size)); err != nil {
			return fmt.Errorf("%q is not a size; write a whole number, or a factor such as x0.5", p.Size)
		}
	}
	if p.Speed != nil {
		to.Speed = *p.Speed
	}
	if p.Calendar != nil {
		to.Calendar = p.Calendar.Calendar
	}
	return to.Validate()
}

func assign(m *models.Model, activity string, pools []string) error {
	for _, name := range pools {
		if _, err := m.FindPool(name); err != nil {
			return err
		}
	}
	tasks, err := nodesNamed(m, models.Task, activity)
	pools = append([]string{}, distinct(pools)...) // not nil, which would mean not given
	for _, task := range tasks {
		task.Pools = pools
	}
	return err
}

type attribute struct {
	Values  yamlfile.Map[probability]
	Number  amount
	Visible *bool
}

// UnmarshalNode lets a number's distribution stand alone.
func (a *attribute) UnmarshalNode(n yamlfile.Node) error {
	type long attribute
	return decodeShort(n, (*long)(a), &a.Number)
}

func (a attribute) apply(m *models.Model, name string) error {
	_, relative, _ := a.Number.factor()
	hasValues, hasNumber := len(a.Values) > 0, a.Number != ""
	to, err := m.FindAttribute(name)
	switch {
	case hasValues && hasNumber:
		return errors.New("an attribute has values or a number; keep one of them")
	case err != nil && (relative || !hasValues && !hasNumber):
		return fmt.Errorf("%w (a new attribute needs values or a number)", err)
	case err != nil:
		m.Attributes = append(m.Attributes, models.Attribute{Name: name})
		to = &m.Attributes[len(m.Attributes)-1]
	case hasValues && to.IsNumber() || hasNumber && !to.IsNumber():
		return fmt.Errorf("attribute %q cannot change between texts and numbers; use a new name", name)
	}
	if a.Visible != nil {
		to.Visible = *a.Visible
	}
	if hasValues {
		a.setValues(to)
	} else if hasNumber {
		if to.Number, err = a.Number.resolve(to.Number, models.ParseNumber); err != nil {
			return err
		}
	}
	return to.Validate()
}

// setValues keeps a value that is left out, with no share, as conditions may
// still speak of it.
func (a attribute) setValues(to *models.Attribute) {
	index := map[string]int{}
	for i := range to.Values {
		index[to.Values[i].Text], to.Values[i].Probability = i, 0
	}
	for _, e := range a.Values {
		if i, ok := index[e.Key]; ok {
			to.Values[i].Probability = float64(e.Value)
		} else {
			to.Values = append(to.Values, models.Share{Text: e.Key, Probability: float64(e.Value)})
		}
	}
}
