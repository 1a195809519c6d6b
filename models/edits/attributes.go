package edits

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// attributeSections give cases their data.
type attributeSections struct{ Attributes yamlfile.Map[attribute] }

func (s attributeSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Attributes, func(name string, a attribute) error { return a.apply(m, name) })
	return err
}

func (attributeSections) hasHalfway() bool { return true }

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

// matters reports whether one of the model's attributes is visible, or in a condition.
func matters(m *models.Model, attribute string) bool {
	if a, _ := m.FindAttribute(attribute); a.Visible {
		return true
	}
	used, _ := namesInConditions(m)
	return slices.Contains(used, attribute)
}

func blendAttributes(before, m *models.Model, t float64) {
	for i, old := range before.Attributes {
		blendAttribute(old, &m.Attributes[i], t)
	}
}

func blendAttribute(old models.Attribute, a *models.Attribute, t float64) {
	a.Number = old.Number.Blend(a.Number, t)
	from, to := make([]float64, len(a.Values)), make([]float64, len(a.Values))
	for i, v := range old.Values { // new values come after these
		from[i] = v.Probability
	}
	for i, v := range a.Values {
		to[i] = v.Probability
	}
	blendShares(from, to, t)
	for i, p := range to {
		a.Values[i].Probability = p
	}
}

func (c *comparison) attributes() {
	for i := range c.after.Attributes {
		a, oldText, wasShown := &c.after.Attributes[i], "absent", false
		if old, err := c.before.FindAttribute(a.Name); err == nil {
			oldText, wasShown = attributeText(old), old.Visible
		}
		if text := attributeText(a); text != oldText && (matters(c.after, a.Name) || wasShown) {
			c.note(drift.Data, "attribute "+a.Name, oldText, text, steeredBy(c.after, c.now, a.Name)...)
			c.Attributes = append(c.Attributes, a.Name)
		}
	}
}

// steeredBy returns the activities whose duration or chance an attribute decides.
func steeredBy(m *models.Model, g models.Graph, attribute string) []string {
	activities := timedBy(m, attribute)
	for _, n := range m.Nodes {
		for _, rule := range n.Rules {
			if used, _, _ := rule.When.Names(m); slices.Contains(used, attribute) {
				activities = append(activities, activitiesAt(g, withoutShortcuts(g, g.Out[n.ID]))...)
			}
		}
	}
	return activities
}

func attributeText(a *models.Attribute) string {
	parts := []string{a.Number.NumberString()}
	if !a.IsNumber() {
		parts = nil
	}
	for _, v := range a.Values {
		parts = append(parts, probability(v.Probability).String()+" "+v.Text)
	}
	if !a.Visible {
		parts = append(parts, "hidden")
	}
	return strings.Join(parts, ", ")
}
