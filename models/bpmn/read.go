// Package bpmn reads and writes process models as BPMN 2.0 XML. It is the first
// step from a user's file to a simulation.
//
// Reading flattens sub-processes, makes implicit splits, starts and ends
// explicit, and applies BIMP's QBP annotations. An element that would change
// the flow and cannot be simulated is refused by id and name. What has no
// bearing on the flow is listed in the model's notes.
package bpmn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

// What a model has until parameters say otherwise. Branches are equally likely.
var (
	DefaultArrivals = models.Exponential(30 * 60)
	DefaultDuration = models.Gamma(10*60, 3*60)
	DefaultWait     = models.Exponential(60 * 60)
)

// mostRefusals is how many refused elements one error lists.
const mostRefusals = 10

// Options say what to take from a file.
type Options struct {
	// Process is the name or id of the process, or of its pool, in a file that
	// has several.
	Process string
	// SkipQBP leaves out the file's own simulation parameters.
	SkipQBP bool
}

// Read returns the valid model in a BPMN file. It has no pools unless QBP
// annotations give some. Errors begin with name.
func Read(name string, data []byte, options Options) (*models.Model, error) {
	root, err := parseXML(name, data)
	if err != nil {
		return nil, err
	}
	definitions := root.first("definitions")
	if definitions == nil {
		return nil, root.Errorf("the file has no definitions element; export the model as BPMN 2.0 XML")
	}
	r := newReader(definitions)
	process, err := r.choose(options.Process)
	if err != nil {
		return nil, root.Wrap(err)
	}
	m, err := r.build(process)
	if err != nil {
		return nil, root.Wrap(err)
	}
	placeElements(m, definitions)
	if info := findQBP(definitions, []*element{process}); info != nil && !options.SkipQBP {
		if err := applyQBP(m, info); err != nil {
			return nil, err
		}
	}
	if err := m.Validate(); err != nil {
		return nil, root.Wrap(err)
	}
	return m, nil
}

// A reader builds one model.
type reader struct {
	definitions *element
	// processes holds those that are not empty, by id.
	processes map[string]*element
	model     models.Model
	// calling holds the processes that are being flattened, and calls counts
	// how often each has been.
	calling  map[*element]bool
	calls    map[*element]int
	ignored  map[string]int
	refusals []error
}

func newReader(definitions *element) *reader {
	r := &reader{definitions: definitions, processes: map[string]*element{},
		calling: map[*element]bool{}, calls: map[*element]int{}, ignored: map[string]int{}}
	for _, p := range definitions.all("process") {
		if hasFlowNodes(p) {
			r.processes[p.id()] = p
		}
	}
	return r
}

func hasFlowNodes(container *element) bool {
	return slices.ContainsFunc(container.children, func(e *element) bool {
		return e.tag != "sequenceFlow" && !slices.Contains(annotations, e.tag) && !slices.Contains(bystanders, e.tag)
	})
}

// choose returns the named process or else the only one that no other calls.
func (r *reader) choose(wanted string) (*element, error) {
	pools, called := map[string]string{}, map[string]bool{}
	for _, p := range r.definitions.all("collaboration", "participant") {
		pools[p.ref("processRef")] = p.name()
	}
	noteCalls(r.definitions, called)
	var main []*element
	var names, listed []string
	for _, id := range slices.Sorted(maps.Keys(r.processes)) {
		p := r.processes[id]
		if wanted != "" && (wanted == id || wanted == p.name() || wanted == pools[id]) {
			return p, nil
		}
		if names = append(names, cmp.Or(pools[id], p.name(), id)); !called[id] || len(r.processes) == 1 {
			main, listed = append(main, p), append(listed, fmt.Sprintf("%q (%s)", names[len(names)-1], id))
		}
	}
	switch {
	case wanted != "":
		return nil, suggest.Unknown("process", wanted, names)
	case len(main) == 0:
		return nil, errors.New("the file has no process to start from; draw one, or check that it is the right file")
	case len(main) > 1:
		return nil, fmt.Errorf("the processes %s cannot be simulated together; name one in a scenario, as in model: {bpmn: FILE, process: %s}", strings.Join(listed, ", "), main[0].id())
	}
	return main[0], nil
}

func noteCalls(e *element, called map[string]bool) {
	if e.tag == "callActivity" {
		called[e.ref("calledElement")] = true
	}
	for _, child := range e.children {
		noteCalls(child, called)
	}
}

func (r *reader) build(process *element) (*models.Model, error) {
	m := &r.model
	m.Name, m.Arrivals.Gap = cmp.Or(process.name(), r.definitions.name()), DefaultArrivals
	r.calling[process] = true
	r.flatten(process, "", nil)
	if len(r.refusals) > 0 {
		return nil, errors.Join(r.refusals[:min(len(r.refusals), mostRefusals)]...)
	}
	if err := m.ValidateGraph(); err != nil {
		return nil, err
	}
	if len(m.Activities()) == 0 {
		return nil, errors.New("the process has no task, so its log would be empty; add one")
	}
	g := m.Graph()
	for _, n := range m.Nodes {
		for _, f := range g.Out[n.ID] {
			if n.Kind == models.Exclusive {
				f.Probability = 1 / float64(len(g.Out[n.ID]))
			} else if n.Kind == models.Inclusive && f.Probability == 0 {
				f.Probability = 0.5
			}
		}
	}
	r.noteIgnored()
	return m, nil
}

func (r *reader) noteIgnored() {
	r.ignored["messageFlow"] = len(r.definitions.all("collaboration", "messageFlow"))
	r.ignored["BPSim scenario"] = len(r.definitions.all("relationship", "extensionElements", "BPSimData", "Scenario"))
	var parts []string
	for _, tag := range slices.Sorted(maps.Keys(r.ignored)) {
		if r.ignored[tag] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", r.ignored[tag], tag))
		}
	}
	if len(parts) > 0 {
		r.model.Notes = append(r.model.Notes, "these BPMN elements do not steer the simulation: "+strings.Join(parts, ", "))
	}
}

// placeElements copies the coordinates of the first diagram that shows every
// node. Malformed coordinates count as absent, as nothing else needs them.
func placeElements(m *models.Model, definitions *element) {
	for _, plane := range definitions.all("BPMNDiagram", "BPMNPlane") {
		boxes, routes := map[string]models.Box{}, map[string][]models.Point{}
		for _, shape := range plane.all("BPMNShape") {
			if b := shape.first("Bounds"); b != nil {
				boxes[shape.ref("bpmnElement")] = models.Box{X: b.pixels("x"), Y: b.pixels("y"), Width: b.pixels("width"), Height: b.pixels("height")}
			}
		}
		if slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return boxes[n.ID] == models.Box{} }) {
			continue
		}
		for _, edge := range plane.all("BPMNEdge") {
			for _, p := range edge.all("waypoint") {
				routes[edge.ref("bpmnElement")] = append(routes[edge.ref("bpmnElement")], models.Point{X: p.pixels("x"), Y: p.pixels("y")})
			}
		}
		for i, n := range m.Nodes {
			m.Nodes[i].Bounds = boxes[n.ID]
		}
		for i, f := range m.Flows {
			m.Flows[i].Waypoints = routes[f.ID]
		}
		return
	}
}

func (e *element) pixels(name string) float64 {
	x, _ := e.number(name)
	return x
}
