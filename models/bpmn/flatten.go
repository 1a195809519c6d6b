package bpmn

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

// A level is one process or sub-process on its way into the flat model.
type level struct {
	*reader
	// prefix tells apart the copies of a process that is called more than once.
	prefix string
	// within is the sub-process or call that the level stands for, or nil.
	within *fragment
	// elements are the level's flow nodes, in the order of the file.
	elements []*element
	byID     map[string]*element
	// out holds the sequence flows, by the id of their source.
	out     map[string][]*element
	entered map[string]bool
	// concurrent is whether several tokens can be in the level at once.
	concurrent bool
}

// A fragment is the ids by which tokens enter and leave a flow node.
type fragment struct{ entry, exit string }

// flatten adds the content of a process or sub-process to the model. For a
// sub-process it also adds the two gateways that within names.
func (r *reader) flatten(container *element, prefix string, within *fragment) {
	l := level{reader: r, prefix: prefix, within: within,
		byID: map[string]*element{}, out: map[string][]*element{}, entered: map[string]bool{}}
	l.collect(container)
	starts, kind := l.starts()
	l.concurrent = kind == models.Parallel && len(starts) > 1 || slices.ContainsFunc(l.elements, l.forks)

	if within != nil {
		l.refuseUnjoined()
	}

	entry := prefix + container.id() + "_start"
	switch {
	case within != nil:
		entry = within.entry
		l.add(models.Node{ID: entry, Name: container.name(), Kind: kind})
		l.add(models.Node{ID: within.exit, Kind: l.joinKind()})
	case len(starts) == 1 && starts[0].tag == "startEvent":
		entry = ""
	default:
		l.add(models.Node{ID: entry + "_event", Kind: models.Start})
		l.add(models.Node{ID: entry, Name: container.name(), Kind: kind})
		l.connect(entry+"_event", entry)
	}
	for _, e := range l.elements {
		if len(r.model.Nodes) > models.MaxNodes || len(r.model.Flows) > models.MaxFlows || len(r.refusals) >= mostRefusals {
			return // the caller reports it
		}
		if exit, err := l.addNode(e, entry == ""); err != nil {
			r.refusals = append(r.refusals, err)
		} else if exit != "" {
			l.addFlows(e, exit)
		}
	}
	for _, e := range starts {
		if entry != "" {
			l.connect(entry, prefix+e.id())
		}
	}
}

// annotations say nothing about a process. Bystanders do, but move no token.
var (
	annotations = []string{"documentation", "extensionElements", "incoming", "outgoing", "ioSpecification", "ioBinding",
		"property", "textAnnotation", "association", "group", "auditing", "monitoring", "categoryValueRef",
		"supports", "supportedInterfaceRef", "correlationSubscription"}
	bystanders = []string{"laneSet", "dataObject", "dataObjectReference", "dataStoreReference",
		"dataInputAssociation", "dataOutputAssociation", "performer", "humanPerformer", "potentialOwner", "resourceRole"}
)

func (l *level) collect(container *element) {
	for _, e := range container.children {
		switch {
		case slices.Contains(annotations, e.tag):
		case slices.Contains(bystanders, e.tag):
			l.ignored[e.tag]++
		case e.id() == "":
			l.refusals = append(l.refusals, e.Errorf("%s has no id; give it one", e))
		case e.tag != "sequenceFlow":
			l.elements, l.byID[e.id()] = append(l.elements, e), e
		}
	}
	for _, f := range container.all("sequenceFlow") {
		from, to := f.attr("sourceRef"), f.attr("targetRef")
		if l.byID[from] == nil || l.byID[to] == nil {
			l.refusals = append(l.refusals, f.Errorf("%s has a loose end; connect it within its process, or delete it", f))
		}
		l.out[from], l.entered[to] = append(l.out[from], f), true
		if hasCondition(f) {
			l.ignored["conditionExpression"]++
		}
	}
}

func hasCondition(flow *element) bool {
	condition := flow.first("conditionExpression")
	return condition != nil && len(condition.text) > 0
}

// starts returns where the level begins. One of several start events is chosen.
// With none, everything that has no incoming flow starts at once.
func (l *level) starts() ([]*element, models.Kind) {
	var events, loose []*element
	for _, e := range l.elements {
		if e.tag == "startEvent" {
			events = append(events, e)
		} else if !l.entered[e.id()] && linkName(e) == "" {
			loose = append(loose, e)
		}
	}
	if len(events) > 0 {
		return events, models.Exclusive
	}
	return loose, models.Parallel
}

// splitKind returns how a node divides its token among several flows.
func (l *level) splitKind(e *element) models.Kind {
	if kind, ok := gateways[e.tag]; ok {
		return kind
	} else if e.attr("default") != "" {
		return models.Exclusive
	} else if slices.ContainsFunc(l.out[e.id()], hasCondition) {
		return models.Inclusive
	}
	return models.Parallel
}

func (l *level) forks(e *element) bool {
	return len(l.out[e.id()]) > 1 && (l.splitKind(e) == models.Parallel || l.splitKind(e) == models.Inclusive)
}

// refuseUnjoined refuses parallel branches that meet without a join. Two tokens
// would leave the sub-process by one flow, and so end it twice.
func (l *level) refuseUnjoined() {
	for _, fork := range l.elements {
		if !l.forks(fork) || l.splitKind(fork) != models.Parallel {
			continue
		}
		branchOf := map[*element]int{}
		for branch, first := range l.out[fork.id()] {
			for flows := []*element{first}; len(flows) > 0; flows = flows[1:] {
				e := l.byID[flows[0].attr("targetRef")]
				switch other, seen := branchOf[e]; {
				case e == nil || e.tag == "endEvent" || e.tag == "parallelGateway" || e.tag == "inclusiveGateway":
				case seen && other != branch:
					l.refusals = append(l.refusals, e.refuse("a merge of parallel branches in a sub-process", "put a parallel gateway before it"))
					return
				case !seen:
					branchOf[e], flows = branch, append(flows, l.out[e.id()]...)
				}
			}
		}
	}
}

// joinKind is the gateway that lets a sub-process end once, when all its
// tokens have.
func (l *level) joinKind() models.Kind {
	if l.concurrent {
		return models.Inclusive
	}
	return models.Exclusive
}

func (l *level) add(n models.Node) { l.model.Nodes = append(l.model.Nodes, n) }

func (l *level) connect(from, to string) {
	l.model.Flows = append(l.model.Flows, models.Flow{ID: from + "_to_" + to, From: from, To: to})
}

// addFlows connects the exit of a flow node to all that follows it.
func (l *level) addFlows(e *element, exit string) {
	flows := l.out[e.id()]
	_, isGateway := gateways[e.tag]
	switch {
	case len(flows) == 0 && l.within != nil:
		l.connect(exit, l.within.exit)
	case len(flows) == 0:
		l.add(models.Node{ID: exit + "_end", Kind: models.End})
		l.connect(exit, exit+"_end")
	case len(flows) > 1 && !isGateway:
		l.add(models.Node{ID: exit + "_split", Name: e.name(), Kind: l.splitKind(e)})
		l.connect(exit, exit+"_split")
		exit += "_split"
	}
	for _, f := range flows {
		flow := models.Flow{ID: l.prefix + f.id(), Name: f.name(), From: exit, To: l.prefix + f.attr("targetRef")}
		if !isGateway && !hasCondition(f) {
			flow.Probability = 1
		}
		if e.tag == "eventBasedGateway" {
			flow.To = l.racer(f.attr("targetRef"))
		}
		l.model.Flows = append(l.model.Flows, flow)
	}
}

// racer returns the event that stands for a node after an event-based gateway.
// A receive task gets one in front of it, for the arrival of its message.
func (l *level) racer(id string) string {
	e := l.byID[id]
	if id = l.prefix + id; e == nil || e.tag != "receiveTask" {
		return id
	}
	l.add(models.Node{ID: id + "_message", Name: e.name(), Kind: models.Catch, Duration: DefaultWait})
	l.connect(id+"_message", id)
	return id + "_message"
}
