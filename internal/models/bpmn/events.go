package bpmn

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/models"
)

// definition returns what makes an event one of a kind, such as "timer", or nil.
// It may stand in the event, or at the top of the file.
func (r *reader) definition(e *element, kind string) *element {
	for _, child := range e.children {
		if child.tag == "eventDefinitionRef" {
			child = cmp.Or(r.roots[unprefixed(string(child.text))], child)
		}
		if child.tag == kind+"EventDefinition" {
			return child
		}
	}
	return nil
}

func (r *reader) isAny(e *element, kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return r.definition(e, kind) != nil })
}

// makeStart makes n the node of a start event.
func (l *level) makeStart(n *models.Node, e *element) {
	switch {
	case l.inEventSubProcess():
		n.Kind, n.Name = models.Exclusive, ""
		return
	case l.awaited[e.id()]:
		n.Awaits = e.id()
	case l.isStartedByMessage():
		n.Awaits = arrivalMessage(l.container)
	case l.id == "" && l.entry == n.ID:
		n.Kind = models.Start
	default:
		n.Kind = models.Exclusive
	}
	if l.definition(e, "timer") != nil {
		l.ignored["timer of a start event"]++
	}
}

// waitOf returns how long a catching event that has no sender holds a token.
func (l *level) waitOf(e *element) models.Distribution {
	if seconds, _, ok := l.timerOf(e); ok {
		return models.Fixed(seconds)
	} else if l.isAny(e, "timer", "message", "signal", "conditional", "error", "escalation") {
		return DefaultWait
	}
	return models.Fixed(0)
}

// boundary returns the node of a boundary event, or of the start of an event
// sub-process. One with no timer and no sender has the default probability.
func (l *level) boundary(e *element, how models.Attachment) models.Node {
	n := models.Node{ID: l.prefix + e.id(), Name: e.name(), Kind: models.Boundary, Attachment: how}
	a := &n.Attachment
	a.Untimed, a.Times, a.Interrupts = true, 1, a.Interrupts || l.isAny(e, "error", "cancel")
	switch seconds, times, isTimed := l.timerOf(e); {
	case l.definition(e, "compensate") != nil:
		*a = models.Attachment{Host: a.Host, Inside: a.Inside, Compensates: true}
	case l.options.Prosimos:
		l.ignored["boundary event"]++
	case l.awaited[e.id()]:
		n.Awaits = e.id()
	case isTimed:
		n.Duration, a.Probability, a.Untimed, a.Times = models.Fixed(seconds), 1, false, times
	default:
		a.Probability = DefaultEventProbability
	}
	return n
}

func (l *level) addBoundary(e *element) (exit string, err error) {
	host := l.byID[e.ref("attachedToRef")]
	if host == nil || !isActivity(host) {
		return "", e.Errorf("%s is attached to no activity beside it; drag it onto the border of one", e)
	}
	n := l.boundary(e, models.Attachment{Host: l.hostOf(host), Interrupts: e.flag("cancelActivity", true)})
	l.add(n)
	for _, id := range l.associated[e.id()] {
		if handler := l.byID[id]; n.Attachment.Compensates && handler != nil && isActivity(handler) && len(l.out[e.id()]) == 0 {
			l.connect(n.ID, l.entryOf(handler))
			return "", nil
		}
	}
	return n.ID, nil
}

// addTriggerOf adds the event that starts an event sub-process. That of a
// collapsed one is unknown, and taken not to interrupt.
func (l *level) addTriggerOf(sub *element) {
	how := models.Attachment{Host: l.id, Inside: true}
	start := sub.first("startEvent")
	if start != nil {
		how.Interrupts = start.flag("isInterrupting", true)
	}
	n := l.boundary(cmp.Or(start, &element{}), how)
	if n.Name = cmp.Or(n.Name, sub.name()); start == nil {
		n.ID += sub.id() + "_event"
	}
	l.add(n)
	l.connect(n.ID, l.entryOf(sub))
}

func (l *level) addEnd(n models.Node, e *element) error {
	if len(l.out[e.id()]) > 0 {
		return e.Errorf("%s has an outgoing flow; delete that", e)
	}
	n.Kind, n.Throw = models.End, l.throwOf(e)
	if l.definition(e, "terminate") != nil || n.Throw.Raises == "" && l.isAny(e, "error", "cancel") {
		n.Kind = models.Terminate
	}
	if n.Throw.Raises == "" && l.definition(e, "error") != nil { // nobody catches it, so it ends the process
		for at := l; at.outer != nil; at = at.outer {
			n.Throw.Outer++
		}
	}
	l.add(n)
	return nil
}

// throwOf returns what a throwing or end event does to the rest of its case.
func (l *level) throwOf(e *element) models.Throw {
	throw := l.posts[e.id()]
	if d := cmp.Or(l.definition(e, "compensate"), l.definition(e, "cancel")); d != nil {
		throw.Compensation = &models.Compensation{Outer: l.inEventSubProcess()}
		within := l
		if throw.Compensation.Outer {
			within = l.outer
		}
		if activity := within.byID[d.ref("activityRef")]; activity != nil {
			throw.Compensation.Activity = within.hostOf(activity)
		}
	}
	for _, kind := range []string{"error", "escalation", "cancel"} {
		if l.definition(e, kind) != nil {
			throw.Raises = cmp.Or(throw.Raises, l.catcher(e, kind))
		}
	}
	return throw
}

// catcher returns the id of the nearest event around a thrower that catches its
// kind, or "". An event sub-process comes before the boundary of its scope, but
// does not catch what another throws.
func (l *level) catcher(thrower *element, kind string) string {
	var inner *level
	for at := l; at != nil; inner, at = at, at.outer {
		var starts, boundaries []*element
		for _, e := range at.elements {
			if isEventSubProcess(e) && (inner == nil || !inner.inEventSubProcess()) {
				starts = append(starts, e.all("startEvent")...)
			}
			if e.tag == "boundaryEvent" && inner != nil && e.ref("attachedToRef") == inner.owner.id() {
				boundaries = append(boundaries, e)
			}
		}
		if e := cmp.Or(l.bestCatcher(thrower, kind, boundaries), l.bestCatcher(thrower, kind, starts)); e != nil {
			return at.prefix + e.id()
		}
	}
	return ""
}

// bestCatcher returns the event that catches the thrower's code, or nil. One with
// no code catches all, and so one that refers to the same error, or has the same
// name, is preferred.
func (r *reader) bestCatcher(thrower *element, kind string, events []*element) (best *element) {
	describe := func(e *element) (ref, code string) {
		ref = r.definition(e, kind).ref(kind + "Ref")
		return ref, cmp.Or(r.roots[ref], &element{}).attr(kind + "Code")
	}
	ref, code := describe(thrower)
	bestFit := 0
	for _, e := range events {
		if r.definition(e, kind) == nil {
			continue
		}
		fit := 0
		switch otherRef, otherCode := describe(e); {
		case ref != "" && ref == otherRef, code != "" && code == otherCode:
			fit = 4
		case code != "" && otherCode != "":
		case e.name() != "" && e.name() == thrower.name():
			fit = 3
		case otherRef == "":
			fit = 2
		default:
			fit = 1
		}
		if fit > bestFit {
			best, bestFit = e, fit
		}
	}
	return best
}

// quietCatchers keeps the events that something in the model raises from also
// firing of themselves.
func quietCatchers(m *models.Model) {
	g := m.Graph()
	for _, n := range m.Nodes {
		if catcher := g.Node[n.Throw.Raises]; catcher != nil {
			catcher.Attachment.Probability = 0
		}
	}
}

// addLink leads a throwing link event to its partner: the one that either
// refers to, or else the one with its link's name, or with its label.
func (l *level) addLink(n models.Node, e *element) error {
	link := l.definition(e, "link")
	nameOf := func(event *element) string { return cmp.Or(l.definition(event, "link").name(), event.name(), "link") }
	refersTo := func(from *element, tag string, event *element) bool {
		return slices.ContainsFunc(from.all(tag), func(ref *element) bool {
			id := unprefixed(string(ref.text))
			return id != "" && (id == event.id() || id == l.definition(event, "link").id())
		})
	}
	var partner *element
	for _, to := range l.elements {
		if other := l.definition(to, "link"); other == nil || to.tag != "intermediateCatchEvent" {
			continue
		} else if refersTo(link, "target", to) || refersTo(other, "source", e) {
			partner = to
			break
		} else if nameOf(to) == nameOf(e) && (partner == nil || nameOf(partner) != nameOf(e)) || partner == nil && e.name() != "" && to.name() == e.name() {
			partner = to
		}
	}
	if partner == nil {
		return e.Errorf("%s links to nothing; add a catching link event named %q", e, nameOf(e))
	}
	l.add(n)
	l.connect(n.ID, l.entryOf(partner))
	return nil
}
