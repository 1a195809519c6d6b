package edits

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// mostShares is how many of an attribute's values a description lists in full.
// Of more, it gives the shownShares that change most.
const mostShares, shownShares = 20, 3

// matters reports whether one of the model's attributes is visible, or in a
// condition: one of the flow, or of an update to an attribute that matters.
func matters(m *models.Model, attribute string) bool {
	if a, _ := m.FindAttribute(attribute); a.Visible {
		return true
	}
	used, _ := namesInConditions(m)
	return slices.ContainsFunc(fedBy(m, attribute), func(a *models.Attribute) bool { return a.Visible || slices.Contains(used, a.Name) })
}

// fedBy returns an attribute, and all whose updates depend on it.
func fedBy(m *models.Model, attribute string) []*models.Attribute {
	feeds := map[string][]*models.Attribute{}
	for i, a := range m.Attributes {
		for _, u := range a.Updates {
			used, _, _ := u.When.Names(m) // a faulty condition is reported by Validate
			for _, name := range used {
				feeds[name] = append(feeds[name], &m.Attributes[i])
			}
		}
	}
	first, _ := m.FindAttribute(attribute)
	fed := []*models.Attribute{first}
	for i := 0; i < len(fed); i++ {
		for _, a := range feeds[fed[i].Name] {
			if !slices.Contains(fed, a) {
				fed = append(fed, a)
			}
		}
	}
	return fed
}

func (c *comparison) attributes() {
	for i := range c.after.Attributes {
		a := &c.after.Attributes[i]
		old, err := c.before.FindAttribute(a.Name)
		if err != nil {
			old = &models.Attribute{}
		}
		c.attribute(old, a)
	}
}

func (c *comparison) attribute(old, a *models.Attribute) {
	note := func(what, from, to string, activities ...string) {
		switch {
		case from == to || !old.Visible && !matters(c.after, a.Name):
		case a.IsBookkeeping(): // which has no perspective, and so is not in the truth
			c.sentences = append(c.sentences, fmt.Sprintf("%s: %s → %s", what, from, to))
		default:
			for _, fed := range fedBy(c.after, a.Name) {
				activities = append(activities, steeredBy(c.after, c.now, fed.Name)...)
				c.Attributes = append(c.Attributes, fed.Name)
			}
			c.note(drift.Data, what, from, to, activities...)
		}
	}
	from, to := attributeText(old, a), attributeText(a, old)
	if from != to && (old.Visible != a.Visible || !isOverwritten(c.before, c.old, old) || !isOverwritten(c.after, c.now, a)) {
		note("attribute "+a.Name, from, to)
	}
	for _, activity := range updaters(old.Updates, a.Updates) {
		were, are := updatesAt(old.Updates, activity), updatesAt(a.Updates, activity)
		if from, to := updatesText(were, are), updatesText(are, were); from != to && c.now.MayDo(activity) {
			note("attribute "+a.Name+" after "+activity, from, to, activity)
		}
	}
}

// isOverwritten reports whether every case loses the value that it arrives with
// before an event shows it or a condition asks for it.
func isOverwritten(m *models.Model, g models.Graph, a *models.Attribute) bool {
	needsOld := func(u models.Update) bool {
		return u.When != "" || u.Keep != 0 || u.Multiply || u.Among != models.Span{}
	}
	overwrites := func(n *models.Node) bool {
		updates := updatesAt(a.Updates, n.Name)
		return isTask(n) && len(updates) > 0 && !needsOld(updates[0]) && !n.Loop.IsSet() && g.Boundaries[n.ID] == nil
	}
	opening := *m
	opening.Nodes = nil
	for _, n := range g.Possible(overwrites) {
		if opening.Nodes = append(opening.Nodes, *n); isTask(n) && !overwrites(n) {
			return false
		}
	}
	asked, _ := namesInConditions(&opening)
	return len(a.Updates) > 0 && !slices.Contains(asked, a.Name) && len(fedBy(m, a.Name)) == 1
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

// attributeText says what a case arrives with, so as to tell it from another.
func attributeText(a, other *models.Attribute) string {
	text := drawText(a.Values, other.Values, a.Number)
	switch {
	case a.Name == "":
		return "absent"
	case a.Late:
		text = "none at first"
	case a.IsBookkeeping():
		text = fmt.Sprintf("%s… new every %s", a.Bookkeeping.Prefix, a.Bookkeeping)
	}
	if !a.Visible {
		text += ", hidden"
	}
	return text
}

func updatesText(updates, others []models.Update) string {
	var lines []string
	for i, u := range updates {
		var other models.Update
		if i < len(others) {
			other = others[i]
		}
		text := drawText(u.Values, other.Values, u.Number)
		switch {
		case u.Multiply:
			text = "times " + text
		case u.Keep == 1:
			text = "plus " + text
		case u.Keep != 0:
			text += fmt.Sprintf(" plus %.4g of itself", u.Keep)
		}
		if from, to := u.Among.Ends(); to-from < 1 {
			text += fmt.Sprintf(" in %s of the events", probability(to-from))
		}
		lines = append(lines, conditional(text, u.When))
	}
	return cmp.Or(strings.Join(lines, ", else "), "unchanged")
}

func drawText(values, others []models.Share, number models.Distribution) string {
	if len(values) == 0 {
		return number.NumberString()
	}
	var parts []string
	if len(values) > mostShares {
		used := slices.DeleteFunc(slices.Clone(values), func(v models.Share) bool { return v.Probability == 0 })
		parts, values = []string{fmt.Sprintf("%d values", len(used))}, mostChanged(values, others)
	}
	for _, v := range values {
		parts = append(parts, probability(v.Probability).String()+" "+v.Text)
	}
	return strings.Join(parts, ", ")
}

// mostChanged returns the few values whose shares differ most from the others'.
func mostChanged(values, others []models.Share) (most []models.Share) {
	others = alignedWith(values, others)
	var by []float64 // how much each of the most has changed, in falling order
	for i, v := range values {
		change := math.Abs(v.Probability - others[i].Probability)
		rank := sort.Search(len(by), func(j int) bool { return by[j] < change })
		if change > 1e-12 && rank < shownShares {
			kept := min(len(by)+1, shownShares)
			most, by = slices.Insert(most, rank, v)[:kept], slices.Insert(by, rank, change)[:kept]
		}
	}
	return most
}

// alignedWith returns for each of the values its share among the others.
func alignedWith(values, others []models.Share) []models.Share {
	if slices.EqualFunc(values, others, func(a, b models.Share) bool { return a.Text == b.Text }) {
		return others
	}
	shares := make(map[string]float64, len(others))
	for _, v := range others {
		shares[v.Text] = v.Probability
	}
	aligned := slices.Clone(values)
	for i, v := range values {
		aligned[i].Probability = shares[v.Text]
	}
	return aligned
}
