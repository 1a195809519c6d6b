package prosimos

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// MaxBytes is the limit on a file's size.
const MaxBytes = 32 << 20

// A file holds the sections that are simulated.
type file struct {
	Arrivals         *distribution       `json:"arrival_time_distribution"`
	ArrivalCalendar  list[period]        `json:"arrival_time_calendar"`
	ModelType        string              `json:"model_type"`
	Granule          granule             `json:"granule_size"`
	Calendars        list[calendar]      `json:"resource_calendars"`
	Profiles         list[profile]       `json:"resource_profiles"`
	Multitasking     multitasking        `json:"multitask"`
	Tasks            list[task]          `json:"task_resource_distribution"`
	Events           list[event]         `json:"event_distribution"`
	Gateways         list[gateway]       `json:"gateway_branching_probabilities"`
	BranchRules      list[branchRule]    `json:"branch_rules"`
	GatewayLimit     number              `json:"gateway_execution_limit"`
	GlobalAttributes list[attribute]     `json:"global_attributes"`
	CaseAttributes   list[attribute]     `json:"case_attributes"`
	EventAttributes  list[taskAttribute] `json:"event_attributes"`
	Priorities       list[priority]      `json:"prioritisation_rules"`
	Batches          list[batching]      `json:"batch_processing"`
}

type event struct {
	ID string `json:"event_id"`
	distribution
}

// Apply changes m in place, and tells in its notes what was approximated or
// ignored. Errors begin with name.
func Apply(m *models.Model, name string, data []byte) error {
	where := yamlfile.Pos{File: name}
	if len(data) > MaxBytes {
		return where.Errorf("the file is larger than %d MB, the limit for parameters; check that it is the right file", MaxBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return where.Wrap(err)
	}
	data = quoteNonFinite(data)
	var sections map[string]json.RawMessage
	r := reader{file: file{Granule: granule{60, "MINUTES"}, GatewayLimit: defaultGatewayLimit}, model: m, graph: m.Graph()}
	if err := cmp.Or(json.Unmarshal(data, &sections), json.Unmarshal(data, &r.file)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			where.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return where.Errorf("%w; check that it is a parameter file that today's Prosimos reads", err)
	}
	if r.Arrivals == nil && len(r.Tasks)+len(r.Gateways) == 0 {
		return where.Errorf("the file has no Prosimos parameters; check that it is the right one")
	}
	r.ignoreOthers(sections)
	steps := []func() error{r.arrivals, r.tasks, r.events, r.attributes, r.gateways, r.priorities, r.batches, m.Validate}
	for _, step := range steps { // conditions need the attributes
		if err := step(); err != nil {
			return where.Wrap(err)
		}
	}
	m.Notes = slices.Concat(m.Notes, r.approximated.note("approximated"), r.ignored.note("ignored"))
	return nil
}

type reader struct {
	file
	model                 *models.Model
	graph                 models.Graph
	approximated, ignored remarks
}

// ignoreOthers notes the sections that file lacks. Prosimos, too, passes over
// those that it does not know.
func (r *reader) ignoreOthers(sections map[string]json.RawMessage) {
	r.ignored.add("any costs")
	for field := range reflect.TypeFor[file]().Fields() {
		delete(sections, field.Tag.Get("json"))
	}
	for _, key := range slices.Sorted(maps.Keys(sections)) {
		if !isEmpty(sections[key]) {
			r.ignored.add("section " + key)
		}
	}
}

func about(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}

func (r *reader) arrivals() error {
	hours, err := crispHours(r.ArrivalCalendar)
	arrivals := &r.model.Arrivals
	if arrivals.Calendar, arrivals.ByClock = models.NewCalendar(hours...), true; err == nil && r.Arrivals != nil {
		arrivals.Gap, err = r.distribution(*r.Arrivals)
	}
	return about("arrivals", err)
}

// node returns the node of the given kind and id. Simod writes entries for nodes
// that it then leaves out, so if there is none it notes that, and returns nil.
func (r *reader) node(id string, kind models.Kind) *models.Node {
	if n := r.graph.Node[id]; n != nil && n.Kind == kind {
		return n
	}
	r.ignored.add(fmt.Sprintf("entries for no %s of the model", kind), id)
	return nil
}

func (r *reader) events() (err error) {
	for _, e := range r.Events {
		if n := r.node(e.ID, models.Catch); n != nil {
			if n.Duration, err = r.distribution(e.distribution); err != nil {
				return about(n.String(), err)
			}
		}
	}
	return nil
}
