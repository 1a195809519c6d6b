package bpmn

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/models"
)

var gateways = map[string]models.Kind{
	"exclusiveGateway":  models.Exclusive,
	"parallelGateway":   models.Parallel,
	"inclusiveGateway":  models.Inclusive,
	"eventBasedGateway": models.EventBased,
}

var activities = []string{"task", "userTask", "manualTask", "serviceTask", "scriptTask", "sendTask", "receiveTask",
	"businessRuleTask", "callActivity", "subProcess", "transaction"}

// addNode adds a flow node, and returns the id that its outgoing flows leave
// from, or "" if tokens go no further. soleStart is whether a start event is
// the start of the whole model.
func (l *level) addNode(e *element, soleStart bool) (exit string, err error) {
	n := models.Node{ID: l.prefix + e.id(), Name: e.name(), Kind: models.Catch}
	if e.tag == "startEvent" && trigger(e) == "timer" {
		l.ignored["timer of a start event"]++
	} else if e.tag == "inclusiveGateway" && e.attr("default") != "" {
		l.ignored["default of an inclusive gateway"]++
	}
	switch kind, isGateway := gateways[e.tag]; {
	case slices.Contains(activities, e.tag):
		return l.addActivity(e)
	case isGateway && (e.attr("eventGatewayType") == "Parallel" || e.attr("instantiate") == "true"):
		return "", e.refuse("a gateway that starts the process", "use a start event and a plain event-based gateway")
	case isGateway:
		n.Kind = kind
	case e.tag == "startEvent" && soleStart:
		n.Kind = models.Start
	case e.tag == "startEvent":
		n.Kind = models.Exclusive
	case e.tag == "endEvent":
		return l.addEnd(e, n)
	case e.tag == "intermediateThrowEvent" && linkName(e) != "":
		return "", l.addLink(e, n)
	case e.tag == "intermediateThrowEvent" && !slices.Contains([]string{"", "message", "signal"}, trigger(e)):
		return "", e.refuse("an event that throws "+trigger(e), "remove it")
	case e.tag == "intermediateThrowEvent":
	case e.tag == "intermediateCatchEvent":
		n.Duration = wait(e)
	case e.tag == "boundaryEvent":
		return "", e.refuse("an event on an activity's boundary", "draw a choice after the activity instead")
	default:
		return "", e.refuse("this kind of element", "draw it with tasks and gateways")
	}
	l.add(n)
	return n.ID, nil
}

// addActivity adds a task, or the content of a sub-process or called process.
func (l *level) addActivity(e *element) (exit string, err error) {
	if err := checkActivity(e); err != nil {
		return "", err
	}
	id, content, prefix := l.prefix+e.id(), e, l.prefix
	if called := l.processes[e.ref("calledElement")]; called != nil {
		if l.calling[called] || len(l.calling) > maxDepth {
			return "", e.refuse("a process that calls itself", "draw a loop instead")
		}
		l.calling[called] = true
		defer delete(l.calling, called)
		content, prefix = called, ""
		if l.calls[called]++; l.calls[called] > 1 {
			prefix = "call" + strconv.Itoa(l.calls[called]) + "_"
		}
	} else if e.tag != "subProcess" && e.tag != "transaction" || !hasFlowNodes(e) {
		l.add(models.Node{ID: id, Name: cmp.Or(e.name(), e.id()), Kind: models.Task, Duration: DefaultDuration})
		return id, nil
	}
	l.flatten(content, prefix, &fragment{id, id + "_exit"})
	return id + "_exit", nil
}

func checkActivity(e *element) error {
	switch {
	case e.first("multiInstanceLoopCharacteristics") != nil:
		return e.refuse("a multi-instance marker", "remove it, or draw the instances")
	case e.first("standardLoopCharacteristics") != nil:
		return e.refuse("a loop marker", "draw the loop with gateways")
	case e.attr("triggeredByEvent") == "true":
		return e.refuse("an event sub-process", "remove it")
	case e.attr("isForCompensation") == "true":
		return e.refuse("compensation", "remove the activity")
	case cmp.Or(e.attr("startQuantity"), "1") != "1" || cmp.Or(e.attr("completionQuantity"), "1") != "1":
		return e.refuse("a start or completion quantity", "set both to 1")
	}
	return nil
}

// trigger returns what kind of event e is, such as "timer", or "" for a plain one.
func trigger(e *element) string {
	for _, child := range e.children {
		if kind, ok := strings.CutSuffix(child.tag, "EventDefinition"); ok {
			return kind
		}
	}
	return ""
}

func (l *level) addEnd(e *element, n models.Node) (exit string, err error) {
	kind := trigger(e)
	stopsAll := kind == "terminate" || kind == "error"
	switch {
	case len(l.out[e.id()]) > 0:
		return "", e.Errorf("%s has an outgoing flow; delete that", e)
	case kind == "compensate" || kind == "cancel":
		return "", e.refuse("an event that throws "+kind, "make it a plain end event")
	case l.within != nil && (kind == "error" || stopsAll && l.concurrent):
		return "", e.refuse("breaking off a sub-process", "make it a plain end event")
	case l.within != nil:
		n.Kind, exit = l.joinKind(), n.ID
	case stopsAll:
		n.Kind = models.Terminate
	default:
		n.Kind = models.End
	}
	l.add(n)
	return exit, nil
}

// linkName returns the name by which a link event finds its partner, or "".
func linkName(e *element) string {
	if link := e.first("linkEventDefinition"); link != nil {
		return cmp.Or(link.name(), e.name(), "link")
	}
	return ""
}

func (l *level) addLink(e *element, n models.Node) error {
	name := linkName(e)
	i := slices.IndexFunc(l.elements, func(to *element) bool { return to.tag == "intermediateCatchEvent" && linkName(to) == name })
	if i < 0 {
		return e.Errorf("%s links to nothing; add a catching link event named %q", e, name)
	}
	l.add(n)
	l.connect(n.ID, l.prefix+l.elements[i].id())
	return nil
}

// isoDuration matches the ISO 8601 durations that have a fixed length.
var isoDuration = regexp.MustCompile(`^P((?:[\d.]+[WD])*)(?:T((?:[\d.]+[HMS])+))?$`)

// wait returns how long a catching event holds a token.
func wait(e *element) models.Distribution {
	if trigger(e) == "link" || trigger(e) == "" {
		return models.Fixed(0)
	}
	if timer := e.first("timerEventDefinition", "timeDuration"); timer != nil {
		if match := isoDuration.FindSubmatch(timer.text); match != nil {
			if seconds, err := models.ParseSeconds(string(match[1]) + string(match[2])); err == nil {
				return models.Fixed(seconds)
			}
		}
	}
	return DefaultWait
}
