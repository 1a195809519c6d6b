package prosimos

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/models"
)

type attribute struct {
	Name, Type string
	Values     json.RawMessage
}

type taskAttribute struct {
	Task       string `json:"event_id"`
	Attributes []attribute
}

// A change is an update whose condition is not yet written, since that needs
// the values of all the attributes.
type change struct {
	models.Update
	terms []term
}

func (r *reader) attributes() error {
	m := r.model
	places := map[string]int{}
	declare := func(name string) int {
		if _, ok := places[name]; !ok {
			places[name] = len(m.Attributes)
			m.Attributes = append(m.Attributes, models.Attribute{Name: name, Visible: true, Late: true})
		}
		return places[name]
	}
	for _, a := range r.GlobalAttributes {
		r.approximated.add("each case has its own copy of a global attribute", a.Name)
	}
	for _, a := range slices.Concat(r.GlobalAttributes, r.CaseAttributes) {
		first, err := r.draw(a)
		if err != nil {
			return about("attribute "+a.Name, err)
		}
		i := declare(a.Name)
		m.Attributes[i].Values, m.Attributes[i].Number, m.Attributes[i].Late = first.Values, first.Number, false
	}
	terms := map[int][][]term{} // of each update, by the attribute's place
	for _, entry := range r.EventAttributes {
		n := r.node(entry.Task, models.Task)
		if n == nil {
			continue
		}
		if slices.ContainsFunc(m.Nodes, func(o models.Node) bool { return o.Kind == n.Kind && o.Name == n.Name && o.ID != n.ID }) {
			r.approximated.add("tasks of one name update the attributes alike", n.Name)
		}
		for _, a := range entry.Attributes {
			changes, err := r.changes(a)
			if errors.Is(err, errFormula) {
				r.ignored.add("formulas that are not linear in their attribute and one draw", a.Name)
				continue
			} else if err != nil {
				return about(fmt.Sprintf("%s: attribute %s", n, a.Name), err)
			}
			for _, c := range changes {
				i := declare(a.Name)
				c.Activity = n.Name
				m.Attributes[i].Updates, terms[i] = append(m.Attributes[i].Updates, c.Update), append(terms[i], c.terms)
			}
		}
	}
	return r.conditionUpdates(terms)
}

// conditionUpdates gives the updates their conditions.
func (r *reader) conditionUpdates(terms map[int][][]term) error {
	if len(r.model.Attributes) > models.MaxAttributes {
		return r.model.Validate()
	}
	noText := []models.Share{{Probability: 1}} // as Simod writes it, and conditions ask for it
	for i := range terms {
		if a := &r.model.Attributes[i]; !a.IsNumber() && (a.Late || slices.Equal(a.Values, noText)) {
			a.Values, a.Late = slices.Clone(noText), true
		}
	}
	for _, i := range slices.Sorted(maps.Keys(terms)) {
		a := &r.model.Attributes[i]
		for j, allOf := range terms[i] {
			c, err := r.condition(rules{allOf})
			if err != nil {
				return about("attribute "+a.Name, err)
			}
			if c != always {
				a.Updates[j].When = c
			}
		}
	}
	return nil
}

// draw reads an attribute whose value does not depend on the last.
func (r *reader) draw(a attribute) (u models.Update, err error) {
	switch a.Type {
	case "discrete":
		var weights []entry[label]
		if err = json.Unmarshal(a.Values, &weights); err == nil {
			u.Values = shares(weights)
		}
	case "continuous":
		var d distribution
		if err = json.Unmarshal(a.Values, &d); err == nil {
			u.Number, err = r.distribution(d)
		}
	default:
		err = fmt.Errorf("the type %q cannot be simulated; use discrete or continuous", a.Type)
	}
	return u, err
}

func shares(weights []entry[label]) []models.Share {
	total := 0.0
	for _, w := range weights {
		total += float64(w.Value)
	}
	all := make([]models.Share, len(weights))
	for i, w := range weights {
		all[i] = models.Share{Text: string(w.Key), Probability: float64(w.Value) / total}
	}
	return all
}

// changes reads what a task does to an attribute.
func (r *reader) changes(a attribute) ([]change, error) {
	switch {
	case a.Type == "dtree":
		return r.regressionTree(a)
	case a.Type == "discrete" && strings.HasPrefix(string(a.Values), "{"):
		return markovChain(a)
	case a.Type == "expression":
		var formula label
		if err := json.Unmarshal(a.Values, &formula); err != nil {
			return nil, err
		}
		u, err := r.formula(a.Name, string(formula))
		return []change{{Update: u}}, err
	}
	u, err := r.draw(a)
	return []change{{Update: u}}, err
}

// markovChain reads the chances of each next value, given the present one.
func markovChain(a attribute) ([]change, error) {
	var matrix map[label]map[label]number
	if err := json.Unmarshal(a.Values, &matrix); err != nil {
		return nil, err
	}
	var changes []change
	for _, from := range slices.Sorted(maps.Keys(matrix)) {
		var weights []entry[label]
		for _, to := range slices.Sorted(maps.Keys(matrix[from])) {
			weights = append(weights, entry[label]{to, matrix[from][to]})
		}
		if weights != nil {
			changes = append(changes, change{models.Update{Values: shares(weights)}, []term{{a.Name, "=", operands{from}}}})
		}
	}
	return changes, nil
}

var comparison = regexp.MustCompile(`^\s*(.+?)\s*([<>=!]=|[<>])\s*['"]?(.*?)['"]?\s*$`)

// regressionTree reads pairs of a list of comparisons, or true, and a formula.
// If none applies the value is 0, as in Prosimos.
func (r *reader) regressionTree(a attribute) ([]change, error) {
	var leaves [][2]operands
	if err := json.Unmarshal(a.Values, &leaves); err != nil {
		return nil, err
	}
	var changes []change
	for _, leaf := range leaves {
		if len(leaf[1]) != 1 {
			return nil, errors.New("a leaf of the tree is not a list of comparisons and a formula")
		}
		u, err := r.formula(a.Name, string(leaf[1][0]))
		if err != nil {
			return nil, err
		}
		c := change{Update: u}
		for _, text := range leaf[0] {
			if match := comparison.FindStringSubmatch(string(text)); match != nil {
				c.terms = append(c.terms, term{match[1], match[2], operands{label(match[3])}})
			} else if text != "true" {
				return nil, errFormula
			}
		}
		changes = append(changes, c)
	}
	return append(changes, change{}), nil
}
