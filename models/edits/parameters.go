package edits

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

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
	return p, err
}

// UnmarshalNode reads parameters that stand inside another YAML file.
func (p *Parameters) UnmarshalNode(n yamlfile.Node) error { return n.Decode(&p.sections) }

// Apply changes m in place. An error names the file and line, and leaves m
// partly changed.
func (p Parameters) Apply(m *models.Model) error {
	s, g := p.sections, m.Graph()
	if s.Arrivals != nil {
		if err := s.Arrivals.apply(&m.Arrivals); err != nil {
			return s.Arrivals.pos.Wrap(err)
		}
	}
	var err error
	applyEach(&err, s.Pools, func(name string, p pool) error { return p.apply(m, name) })
	applyEach(&err, s.Attributes, func(name string, a attribute) error { return a.apply(m, name) })
	applyEach(&err, s.Who, func(name string, pools []string) error { return assign(m, name, pools) })
	applyEach(&err, s.Durations, func(name string, d []duration) error { return setDurations(m, models.Task, name, d) })
	applyEach(&err, s.Timers, func(name string, d []duration) error { return setDurations(m, models.Catch, name, d) })
	applyEach(&err, s.Branches, func(name string, rules []rule) error { return setBranches(m, g, name, rules) })
	return err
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
	old, err := m.FindPool(name)
	if err == nil {
		return p.change(old)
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
	for _, task := range tasks {
		task.Pools = append([]string{}, distinct(pools)...) // not nil, which would mean not given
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

// A duration is one line of the durations of a task or of the delays of a timer.
type duration struct {
	When  models.Condition
	Pool  string
	Then  amount
	Until models.Condition
	pos   yamlfile.Pos
}

// UnmarshalNode lets the distribution stand alone.
func (d *duration) UnmarshalNode(n yamlfile.Node) error {
	type long duration
	d.pos = n.Pos
	return decodeShort(n, (*long)(d), &d.Then)
}

func setDurations(m *models.Model, kind models.Kind, name string, lines []duration) error {
	if len(lines) == 0 {
		return fmt.Errorf("%q has no duration; write such as 45m or normal(10m, 2m)", name)
	}
	nodes, err := nodesNamed(m, kind, name)
	if err != nil {
		return err
	}
	for _, n := range nodes {
		if factor, relative, err := lines[0].Then.factor(); relative && len(lines) == 1 && lines[0].isDefault() {
			if err != nil {
				return err
			}
			scaleDurations(n, factor)
			continue
		}
		n.Durations, n.Until = nil, ""
		for i, line := range lines {
			if line.isDefault() && i < len(lines)-1 {
				return line.pos.Wrap(errDefaultNotLast)
			}
			if err := line.apply(m, n); err != nil {
				return line.pos.Wrap(err)
			}
		}
	}
	return nil
}

var errDefaultNotLast = errors.New("a line with no condition applies to every case; put it last")

func scaleDurations(n *models.Node, factor float64) {
	n.Duration = n.Duration.Scale(factor)
	for i, rule := range n.Durations {
		n.Durations[i].Duration = rule.Duration.Scale(factor)
	}
}

func (d duration) isDefault() bool { return d.When == "" && d.Pool == "" }

func (d duration) apply(m *models.Model, n *models.Node) error {
	if d.Until != "" {
		if n.Kind != models.Catch || d.Then != "" || !d.isDefault() {
			return errors.New("until stands alone, and only under timers")
		}
		n.Until = d.Until
		_, _, err := d.Until.Names(m)
		return err
	}
	if _, _, err := d.When.Names(m); err != nil {
		return err
	}
	if _, err := m.FindPool(d.Pool); err != nil && d.Pool != "" {
		return err
	}
	resolved, err := d.Then.resolve(n.Duration, models.ParseDuration)
	if d.isDefault() {
		n.Duration = resolved
	} else {
		n.Durations = append(n.Durations, models.DurationRule{When: d.When, Pool: d.Pool, Duration: resolved})
	}
	return err
}
