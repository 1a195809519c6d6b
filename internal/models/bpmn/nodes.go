package bpmn

import (
	"cmp"
	"slices"
	"strconv"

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

func isActivity(e *element) bool { return slices.Contains(activities, e.tag) }

func isEventSubProcess(e *element) bool { return e.flag("triggeredByEvent", false) }

func (l *level) inEventSubProcess() bool { return l.owner != nil && isEventSubProcess(l.owner) }

// addNode adds a flow node, and returns the id that its outgoing flows leave
// from, or "" if it has dealt with them.
func (l *level) addNode(e *element) (exit string, err error) {
	n := models.Node{ID: l.entryOf(e), Name: e.name(), Kind: models.Catch}
	switch kind, isGateway := gateways[e.tag]; {
	case isActivity(e):
		return l.addActivity(e)
	case isGateway && e.attr("eventGatewayType") == "Parallel":
		n.Kind = models.Parallel
	case kind == models.Inclusive:
		n.Kind, n.Default = kind, l.defaultOf(e)
	case isGateway:
		n.Kind = kind
	case e.tag == "startEvent":
		l.makeStart(&n, e)
	case e.tag == "boundaryEvent":
		return l.addBoundary(e)
	case e.tag == "endEvent":
		return "", l.addEnd(n, e)
	case e.tag == "intermediateThrowEvent" && l.definition(e, "link") != nil:
		return "", l.addLink(n, e)
	case e.tag == "intermediateThrowEvent":
		n.Throw = l.throwOf(e)
	case e.tag == "intermediateCatchEvent" && l.awaited[e.id()]:
		n.Awaits = e.id()
	case e.tag == "intermediateCatchEvent":
		n.Duration = l.waitOf(e)
	default:
		return "", e.refuse("this kind of element", "draw it with tasks and gateways")
	}
	l.add(n)
	return n.ID, nil
}

// contentOf returns the process or sub-process whose flow nodes an activity
// runs, or nil for one that is a task.
func (r *reader) contentOf(e *element) *element {
	if (e.tag == "subProcess" || e.tag == "transaction") && slices.ContainsFunc(e.children, isFlowNode) {
		return e
	}
	if called := e.ref("calledElement"); called != "" {
		return r.processes[called]
	}
	return nil
}

// addActivity adds a task, a sub-process or a call, with its messages around it.
func (l *level) addActivity(e *element) (exit string, err error) {
	for _, quantity := range []string{"startQuantity", "completionQuantity"} {
		if !slices.Contains([]string{"", "0", "1"}, e.attr(quantity)) { // 0 is not valid, and so not set
			return "", e.refuse("a start or completion quantity", "set both to 1")
		}
	}
	n := models.Node{ID: l.prefix + e.id(), Name: cmp.Or(e.name(), e.id()), Kind: models.Task, Duration: DefaultDuration}
	if content := l.contentOf(e); content != nil {
		n = models.Node{ID: n.ID, Name: e.name(), Kind: models.SubProcess}
		if n.Content, err = l.addInner(e, content); err != nil {
			return "", err
		}
	}
	loop, err := l.loopOf(e)
	if !l.isWrapped(e) || l.receivesOnce(e) {
		n.Loop, loop = loop, models.Loop{}
	}
	first, last := l.addWithMessages(n, e)
	if l.isWrapped(e) {
		scope := models.Node{ID: l.hostOf(e), Name: n.Name, Kind: models.SubProcess, Content: n.ID + "_start", Loop: loop}
		l.add(scope)
		l.add(models.Node{ID: scope.Content, Kind: models.Exclusive})
		l.connect(scope.Content, first)
		l.addEndAfter(last)
		last = scope.ID
	}
	if isEventSubProcess(e) {
		l.addTriggerOf(e)
	}
	return last, err
}

// isWrapped reports whether a task needs a sub-process around it, so that its
// loop or its boundary events take in its messages.
func (l *level) isWrapped(e *element) bool {
	hasMessages := l.awaited[e.id()] || len(l.posts[e.id()].Messages) > 0
	return hasMessages && isActivity(e) && l.contentOf(e) == nil && (l.hosts[e.id()] || l.markerOf(e) != nil)
}

// receivesOnce reports whether one message starts all the runs of a task. It does
// unless the task answers, or a sender has runs too.
func (r *reader) receivesOnce(e *element) bool {
	return len(r.posts[e.id()].Messages) == 0 && !r.streamed[e.id()]
}

// hostOf returns the id of the node that has an activity's boundary events.
func (l *level) hostOf(e *element) string {
	if l.isWrapped(e) {
		return l.prefix + e.id() + "_scope"
	}
	return l.prefix + e.id()
}

// addInner adds the content of a sub-process or call, and returns its entry.
func (l *level) addInner(e, content *element) (entry string, err error) {
	inner := level{reader: l.reader, container: content, prefix: l.prefix, id: l.prefix + e.id(), owner: e, outer: l}
	if content != e {
		if l.calling[content] || len(l.calling) > maxDepth {
			return "", e.refuse("a process that calls itself", "draw a loop instead")
		}
		l.calling[content], inner.prefix = true, ""
		defer delete(l.calling, content)
		if l.calls[content]++; l.calls[content] > 1 {
			inner.prefix = "call" + strconv.Itoa(l.calls[content]) + "_"
		}
	}
	inner.addContent()
	return inner.entry, nil
}

func (r *reader) markerOf(e *element) *element {
	if r.drawsLoops {
		return nil
	}
	return cmp.Or(e.first("standardLoopCharacteristics"), e.first("multiInstanceLoopCharacteristics"))
}

// loopOf reads an activity's loop or multi-instance marker. Their expressions
// are not evaluated, but for a plain number.
func (l *level) loopOf(e *element) (loop models.Loop, err error) {
	switch marker := l.markerOf(e); {
	case marker == nil:
		if e.first("standardLoopCharacteristics") != nil || e.first("multiInstanceLoopCharacteristics") != nil {
			l.ignored["loop marker"]++
		}
		return loop, nil
	case marker.tag == "standardLoopCharacteristics":
		if loop = DefaultLoop; marker.flag("testBefore", false) {
			loop.Times = models.Fixed(0)
		}
		if most, _ := strconv.Atoi(marker.attr("loopMaximum")); most > 0 {
			loop.Most = min(most, loop.Most)
		}
	default:
		loop = models.Loop{Times: DefaultInstances, Most: models.MaxRuns, Parallel: !marker.flag("isSequential", false)}
		if count, err := strconv.Atoi(marker.textOf("loopCardinality")); err == nil && count > 0 {
			loop.Times = models.Fixed(float64(count))
		}
		if marker.textOf("completionCondition") != "" {
			l.ignored["completionCondition"]++
		}
	}
	if err := loop.Validate(); err != nil {
		return loop, e.Errorf("%s: %w", e, err)
	}
	return loop, nil
}
