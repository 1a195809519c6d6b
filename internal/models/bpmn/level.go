package bpmn

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// A level is one process or sub-process on its way into the model.
type level struct {
	*reader
	container *element
	// prefix tells apart the copies of a process that is called more than once.
	prefix string
	// id is that of the level's own node. It is empty for a process that is the
	// whole model.
	id string
	// owner is the sub-process or call that the level stands for, in outer. Both
	// are nil for a pool's process.
	owner *element
	outer *level

	// elements are the level's flow nodes, in the order of the file.
	elements []*element
	byID     map[string]*element
	// out holds the sequence flows, by the id of their source.
	out     map[string][]*element
	entered map[string]bool
	// raced holds the receive tasks that have got an event for a gateway's race.
	raced map[*element]bool
	// entry is the node at which tokens begin.
	entry string
}

// addContent adds what the level holds to the model.
func (l *level) addContent() {
	l.collect()
	l.addEntry()
	for _, e := range l.elements {
		if len(l.model.Nodes) > models.MaxNodes || len(l.model.Flows) > models.MaxFlows || len(l.refusals) >= mostRefusals {
			return // the caller reports it
		}
		if exit, err := l.addNode(e); err != nil {
			l.refusals = append(l.refusals, err)
		} else if exit != "" {
			l.addFlows(e, exit)
		}
	}
}

// annotations say nothing about a process, or are read with their activity.
var annotations = []string{"documentation", "extensionElements", "incoming", "outgoing", "ioSpecification", "ioBinding",
	"property", "textAnnotation", "association", "group", "auditing", "monitoring", "categoryValueRef",
	"supports", "supportedInterfaceRef", "correlationSubscription",
	"standardLoopCharacteristics", "multiInstanceLoopCharacteristics"}

// isFlowNode reports whether e is an activity, an event or a gateway, of a kind
// that can be simulated or not.
func isFlowNode(e *element) bool {
	return isActivity(e) || slices.ContainsFunc([]string{"Event", "Gateway", "Task", "SubProcess", "Choreography"},
		func(kind string) bool { return strings.HasSuffix(e.tag, kind) })
}

func (l *level) collect() {
	l.byID, l.out, l.entered, l.raced = map[string]*element{}, map[string][]*element{}, map[string]bool{}, map[*element]bool{}
	for _, e := range l.container.children {
		switch {
		case slices.Contains(annotations, e.tag):
		case !isFlowNode(e) && e.tag != "sequenceFlow":
			l.ignored[e.tag]++
		case e.id() == "":
			l.refusals = append(l.refusals, e.Errorf("%s has no id; give it one", e))
		case e.tag != "sequenceFlow":
			l.elements, l.byID[e.id()] = append(l.elements, e), e
		}
	}
	for _, f := range l.container.all("sequenceFlow") {
		from, to := f.attr("sourceRef"), f.attr("targetRef")
		if l.byID[from] == nil || l.byID[to] == nil {
			l.refusals = append(l.refusals, f.Errorf("%s has a loose end; connect it within its process, or delete it", f))
			continue
		}
		l.out[from], l.entered[to] = append(l.out[from], f), true
		if hasCondition(f) {
			l.ignored["conditionExpression"]++
		}
	}
}

// addEntry makes the way into the level. One of several start events is chosen,
// or in a pool that messages start, the one whose message it was. With no start
// event, everything that nothing leads to starts at once.
func (l *level) addEntry() {
	starts, kind := l.container.all("startEvent"), models.Exclusive
	if l.isStartedByMessage() {
		kind = models.EventBased
	} else if len(starts) == 0 {
		starts, kind = slices.DeleteFunc(slices.Clone(l.elements), l.hasWayIn), models.Parallel
	}
	if len(starts) == 1 && starts[0].tag == "startEvent" {
		l.entry = l.entryOf(starts[0])
		return
	}
	l.entry = l.prefix + l.container.id() + "_start"
	if l.id == "" {
		l.add(models.Node{ID: l.entry + "_event", Kind: models.Start})
		l.connect(l.entry+"_event", l.entry)
	}
	l.add(models.Node{ID: l.entry, Name: l.container.name(), Kind: kind})
	for _, e := range starts {
		l.connect(l.entry, l.entryOf(e))
	}
}

func (l *level) isStartedByMessage() bool { return l.outer == nil && l.awaited[l.container.id()] }

func (l *level) hasWayIn(e *element) bool {
	return l.entered[e.id()] || l.definition(e, "link") != nil && e.tag == "intermediateCatchEvent" ||
		e.tag == "boundaryEvent" || isEventSubProcess(e) || e.flag("isForCompensation", false)
}

// entryOf returns the id of the node that the flows into an element lead to.
func (l *level) entryOf(e *element) string {
	switch id := l.prefix + e.id(); {
	case l.isWrapped(e):
		return l.hostOf(e)
	case isActivity(e) && l.awaited[e.id()]:
		return id + "_message"
	case e.tag == "startEvent" && l.inEventSubProcess():
		return id + "_fired" // the id is that of the event in the outer level
	default:
		return id
	}
}

func (r *reader) add(n models.Node) { r.model.Nodes = append(r.model.Nodes, n) }

func (r *reader) connect(from, to string) {
	r.model.Flows = append(r.model.Flows, models.Flow{ID: from + "_to_" + to, From: from, To: to})
}

// addEndAfter gives a node an end event of its own.
func (r *reader) addEndAfter(id string) {
	r.add(models.Node{ID: id + "_end", Kind: models.End})
	r.connect(id, id+"_end")
}
