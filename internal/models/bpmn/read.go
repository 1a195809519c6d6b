package bpmn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// What a model has until parameters say otherwise. Branches are equally likely.
var (
	DefaultArrivals = models.Exponential(30 * 60)
	DefaultDuration = models.Gamma(10*60, 3*60)
	DefaultWait     = models.Exponential(60 * 60)
	// DefaultLoop is that of a loop marker, and DefaultInstances the number of
	// runs of a multi-instance one.
	DefaultLoop      = models.Loop{Times: models.Fixed(1), Again: 0.5, Most: models.MaxRuns}
	DefaultInstances = models.Uniform(2, 4)
)

// DefaultEventProbability is that of a boundary event, or of the start of an
// event sub-process, that nothing in the model sets off.
const DefaultEventProbability = 0.1

// mostRefusals is how many refused elements one error lists.
const mostRefusals = 10

// Options say what to take from a file.
type Options struct {
	// Process is the name or id of the process, or of its pool, to simulate
	// alone in a file that has several.
	Process string
	// Prosimos reads the file as that simulator does, for use with its parameters.
	// QBP annotations, loop markers, default flows, messages and boundary events
	// then steer nothing, and all the flows out of a task are taken.
	Prosimos bool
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
	r := newReader(definitions, options)
	pools, err := r.choose(options.Process)
	if err != nil {
		return nil, root.Wrap(err)
	}
	var qbp *element
	if !options.Prosimos {
		qbp = findQBP(definitions, pools)
	}
	r.drawsLoops = options.Prosimos || qbp != nil
	m, err := r.build(pools)
	if err != nil {
		return nil, root.Wrap(err)
	}
	placeElements(m, definitions)
	if qbp != nil {
		if err := applyQBP(m, qbp); err != nil {
			return nil, err
		}
	}
	if err := m.Validate(); err != nil {
		return nil, root.Wrap(err)
	}
	return m, nil
}

// A reader builds one model. Its maps are keyed by the ids in the file.
type reader struct {
	definitions *element
	options     Options
	// drawsLoops is set for the files of other simulators, which ignore loop markers.
	drawsLoops bool
	// roots are the elements at the top of the file, and processes those of them
	// that are not empty. participants holds the pool of each.
	roots, processes, participants map[string]*element
	// hosts are the activities that have boundary events.
	hosts      map[string]bool
	associated map[string][]string

	// posts holds what each element sends, and awaited those that have a sender.
	posts   map[string]models.Throw
	awaited map[string]bool
	// streamed holds those with a sender that has a loop or multi-instance marker.
	streamed map[string]bool
	links    int
	// joined holds for each process the others that it has to do with.
	joined map[*element][]*element
	// replies leads from the first node of an activity to the one that sends.
	replies map[string]string

	model models.Model
	// calling holds the processes that are being added, and calls counts how
	// often each has been.
	calling  map[*element]bool
	calls    map[*element]int
	ignored  map[string]int
	refusals []error
}

func newReader(definitions *element, options Options) *reader {
	r := &reader{
		definitions: definitions, options: options,
		roots: map[string]*element{}, processes: map[string]*element{}, participants: map[string]*element{},
		hosts: map[string]bool{}, associated: map[string][]string{},
		posts: map[string]models.Throw{}, awaited: map[string]bool{}, streamed: map[string]bool{},
		joined: map[*element][]*element{}, replies: map[string]string{},
		calling: map[*element]bool{}, calls: map[*element]int{}, ignored: map[string]int{},
	}
	for _, e := range definitions.children {
		if e.id() != "" {
			r.roots[e.id()] = e
		}
		if e.tag == "process" && slices.ContainsFunc(e.children, isFlowNode) {
			r.processes[e.id()] = e
		}
	}
	for e := range definitions.descendants() {
		switch from, to := e.ref("sourceRef"), e.ref("targetRef"); e.tag {
		case "participant":
			r.participants[e.ref("processRef")] = e
		case "participantMultiplicity":
			r.ignored[e.tag]++
		case "boundaryEvent":
			r.hosts[e.ref("attachedToRef")] = true
		case "association":
			r.associated[from], r.associated[to] = append(r.associated[from], to), append(r.associated[to], from)
		}
	}
	return r
}

func (r *reader) build(pools []*element) (*models.Model, error) {
	m := &r.model
	m.Name, m.Arrivals.Gap = cmp.Or(pools[0].name(), r.definitions.name()), DefaultArrivals
	if !r.options.Prosimos {
		r.linkMessages(pools)
	}
	if r.links > models.MaxFlows {
		return nil, fmt.Errorf("the model has more than %d pairs of a sender and a receiver; simulate a part of it", models.MaxFlows)
	}
	if err := r.checkTogether(pools); err != nil {
		return nil, err
	}
	r.addPools(pools)
	if len(r.refusals) > 0 {
		return nil, errors.Join(r.refusals[:min(len(r.refusals), mostRefusals)]...)
	}
	if err := m.ValidateGraph(); err != nil {
		return nil, err
	}
	if len(m.Activities()) == 0 {
		return nil, errors.New("the process has no task, so its log would be empty; add one")
	}
	evenOdds(m)
	quietCatchers(m)
	r.sendRequestsFirst()
	r.noteIgnored()
	return m, nil
}

func (r *reader) noteIgnored() {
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
