// Package prosimos gives a model the simulation parameters in a Prosimos JSON
// file. It stands between package bpmn, which reads the graph, and the
// simulator.
package prosimos

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// MaxBytes is the limit on a file's size.
const MaxBytes = 32 << 20

type file struct {
	Arrivals        *distribution `json:"arrival_time_distribution"`
	ArrivalCalendar []period      `json:"arrival_time_calendar"`
	Calendars       []struct {
		ID      string
		Periods []period `json:"time_periods"`
	} `json:"resource_calendars"`
	Profiles []struct {
		Resources []resource `json:"resource_list"`
	} `json:"resource_profiles"`
	Tasks []struct {
		ID        string `json:"task_id"`
		Resources []struct {
			ID string `json:"resource_id"`
			distribution
		}
	} `json:"task_resource_distribution"`
	Events   events `json:"event_distribution"`
	Gateways []struct {
		Probabilities []struct {
			Flow  string `json:"path_id"`
			Value number
		}
	} `json:"gateway_branching_probabilities"`
	Attributes []struct {
		Name, Type string
		Values     json.RawMessage
	} `json:"case_attributes"`
	ModelType string `json:"model_type"`
}

// The sections that file reads, and those that do not bear on a simulation here.
var (
	simulated = []string{"arrival_time_distribution", "arrival_time_calendar", "resource_calendars", "resource_profiles",
		"task_resource_distribution", "event_distribution", "gateway_branching_probabilities", "case_attributes", "model_type"}
	harmless = []string{"process_model", "granule_size", "start_time"}
)

type resource struct {
	ID, Name, Calendar string
	Amount             number
}

type period struct{ From, To, BeginTime, EndTime string }

type events []struct {
	ID string `json:"event_id"`
	distribution
}

// UnmarshalJSON takes the empty object that some writers put for no events.
func (e *events) UnmarshalJSON(data []byte) error {
	type plain events
	if isEmpty(data) {
		return nil
	}
	return json.Unmarshal(data, (*plain)(e))
}

func isEmpty(data []byte) bool {
	return len(bytes.Trim(data, "[]{} \t\r\n")) == 0 || string(data) == "null"
}

// Apply changes m in place, and lists in its notes what was ignored. A section
// that cannot be simulated is an error. Errors begin with name.
func Apply(m *models.Model, name string, data []byte) error {
	where := yamlfile.Pos{File: name}
	if len(data) > MaxBytes {
		return where.Errorf("the file is larger than %d MB, the limit for parameters; check that it is the right file", MaxBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return where.Wrap(err)
	}
	var sections map[string]json.RawMessage
	r := reader{model: m, graph: m.Graph(), ignored: []string{"any costs"}}
	if err := cmp.Or(json.Unmarshal(data, &sections), json.Unmarshal(data, &r.file)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			where.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return where.Errorf("%w; check that it is a Prosimos parameter file", err)
	}
	if err := r.checkSections(sections); err != nil {
		return where.Wrap(err)
	}
	for _, step := range []func() error{r.arrivals, r.tasks, r.events, r.gateways, r.attributes, m.Validate} {
		if err := step(); err != nil {
			return where.Wrap(err)
		}
	}
	m.Notes = append(m.Notes, "ignored in the Prosimos parameters: "+strings.Join(r.ignored, "; "))
	return nil
}

type reader struct {
	file
	model   *models.Model
	graph   models.Graph
	ignored []string
}

func (r *reader) checkSections(sections map[string]json.RawMessage) error {
	for _, key := range slices.Sorted(maps.Keys(sections)) {
		switch {
		case slices.Contains(simulated, key):
		case slices.Contains(harmless, key) || isEmpty(sections[key]):
			r.ignored = append(r.ignored, "section "+key)
		default:
			return fmt.Errorf("section %q cannot be simulated; remove it", key)
		}
	}
	if r.Arrivals == nil && len(r.Tasks)+len(r.Gateways) == 0 {
		return errors.New("the file has no Prosimos parameters; check that it is the right one")
	}
	if r.ModelType != "" && !strings.EqualFold(r.ModelType, "crisp") {
		return fmt.Errorf("model_type %q cannot be simulated; use CRISP calendars", r.ModelType)
	}
	return nil
}

func newCalendar(periods []period) (models.Calendar, error) {
	var all []models.Hours
	for _, p := range periods {
		hours, err := models.NewHours(p.From, p.To, p.BeginTime, p.EndTime)
		if err != nil {
			return models.Calendar{}, err
		}
		all = append(all, hours)
	}
	return models.NewCalendar(all...), nil
}

func (r *reader) arrivals() (err error) {
	if r.model.Arrivals.Calendar, err = newCalendar(r.ArrivalCalendar); err == nil && r.Arrivals != nil {
		r.model.Arrivals.Gap, err = r.Arrivals.convert()
	}
	return about("arrivals", err)
}

func about(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}

// pools returns a pool for each entry of the resource lists, by id.
func (r *reader) pools() (map[string]models.Pool, error) {
	calendars := map[string]models.Calendar{}
	for _, c := range r.Calendars {
		var err error
		if calendars[c.ID], err = newCalendar(c.Periods); err != nil {
			return nil, about("calendar "+c.ID, err)
		}
	}
	pools, taken := map[string]models.Pool{}, map[string]bool{"": true}
	for _, profile := range r.Profiles {
		for _, entry := range profile.Resources {
			if _, repeated := pools[entry.ID]; repeated {
				continue
			}
			calendar, ok := calendars[entry.Calendar]
			if !ok {
				return nil, about("resource "+entry.ID, suggest.Unknown("calendar", entry.Calendar, slices.Sorted(maps.Keys(calendars))))
			}
			if taken[entry.Name] {
				entry.Name = entry.ID
			}
			pools[entry.ID], taken[entry.Name] = models.Pool{Name: entry.Name, Size: int(entry.Amount), Speed: 1, Calendar: calendar}, true
		}
	}
	return pools, nil
}

// node refuses an unknown id, since that means the file is for another model.
func (r *reader) node(id string, kind models.Kind) (*models.Node, error) {
	if n := r.graph.Node[id]; n != nil && n.Kind == kind {
		return n, nil
	}
	return nil, fmt.Errorf("the model has no %s with the id %q; check that the two files belong together", kind, id)
}

func (r *reader) tasks() error {
	pools, err := r.pools()
	if err != nil {
		return err
	}
	added := map[string]bool{}
	for _, task := range r.Tasks {
		n, err := r.node(task.ID, models.Task)
		if err != nil {
			return err
		}
		n.Pools, n.Durations = nil, nil
		for i, entry := range task.Resources {
			pool, ok := pools[entry.ID]
			if !ok {
				return about(n.String(), suggest.Unknown("resource", entry.ID, slices.Sorted(maps.Keys(pools))))
			}
			duration, err := entry.convert()
			if err != nil {
				return about(n.String(), err)
			}
			if !added[entry.ID] {
				r.model.Pools, added[entry.ID] = append(r.model.Pools, pool), true
			}
			if n.Pools = append(n.Pools, pool.Name); i == 0 {
				n.Duration = duration
			} else if !duration.Equal(n.Duration) {
				n.Durations = append(n.Durations, models.DurationRule{Pool: pool.Name, Duration: duration})
			}
		}
	}
	if idle := len(pools) - len(added); idle > 0 {
		r.ignored = append(r.ignored, fmt.Sprintf("%d resources that have no task", idle))
	}
	return nil
}

func (r *reader) events() error {
	for _, event := range r.Events {
		n, err := r.node(event.ID, models.Catch)
		if err != nil {
			return err
		}
		if n.Duration, err = event.convert(); err != nil {
			return about(n.String(), err)
		}
	}
	return nil
}

func (r *reader) gateways() error {
	given := map[string]float64{}
	for _, gateway := range r.Gateways {
		for _, p := range gateway.Probabilities {
			given[p.Flow] = float64(p.Value)
		}
	}
	unused, err := r.model.SetProbabilities(given)
	if len(unused) > 0 {
		r.ignored = append(r.ignored, "the probabilities of flows that leave no choice: "+strings.Join(unused, ", "))
	}
	return err
}

func (r *reader) attributes() error {
	for _, a := range r.Attributes {
		attribute, err := newAttribute(a.Type, a.Values)
		if err != nil {
			return about("attribute "+a.Name, err)
		}
		attribute.Name, attribute.Visible = a.Name, true
		r.model.Attributes = append(r.model.Attributes, attribute)
	}
	return nil
}

func newAttribute(kind string, values json.RawMessage) (a models.Attribute, err error) {
	switch kind {
	case "discrete":
		var shares []struct {
			Key   string
			Value number
		}
		err = json.Unmarshal(values, &shares)
		for _, s := range shares {
			a.Values = append(a.Values, models.Share{Text: s.Key, Probability: float64(s.Value)})
		}
	case "continuous":
		var d distribution
		if err = json.Unmarshal(values, &d); err == nil {
			a.Number, err = d.convert()
		}
	default:
		err = fmt.Errorf("the type %q cannot be simulated; use discrete or continuous", kind)
	}
	return a, err
}
