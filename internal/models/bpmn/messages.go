package bpmn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// A party is a flow node that is simulated, with the process that holds it.
type party struct {
	*element
	parent, process *element
}

// startsProcess reports whether the party is a start event of its very process.
func (p party) startsProcess() bool { return p.tag == "startEvent" && p.parent == p.process }

func (p party) sends() bool {
	return p.element != nil && (isActivity(p.element) || p.tag == "intermediateThrowEvent" || p.tag == "endEvent")
}

func (p party) receives() bool {
	return p.element != nil && (isActivity(p.element) || p.tag == "intermediateCatchEvent" || p.tag == "boundaryEvent" || p.tag == "startEvent")
}

// partiesIn returns the flow nodes of the pools and of all that they call.
func (r *reader) partiesIn(pools []*element) (parties []party) {
	seen := map[*element]bool{nil: true}
	var visit func(container, process *element)
	visit = func(container, process *element) {
		seen[container] = true
		for _, e := range container.children {
			if !isFlowNode(e) {
				continue
			}
			parties = append(parties, party{e, container, process})
			if content := r.contentOf(e); content == e {
				visit(e, process)
			} else if content != nil {
				if r.join(process, content); !seen[content] {
					visit(content, content)
				}
			}
		}
	}
	for _, p := range pools {
		visit(p, p)
	}
	return parties
}

// linkMessages finds out which elements send, and which wait for them. A message
// is known by the id of its receiver. One from outside the model is only a wait.
func (r *reader) linkMessages(pools []*element) {
	parties, byID := r.partiesIn(pools), map[string]party{}
	for _, p := range parties {
		byID[p.id()] = p
	}
	for _, f := range r.definitions.all("collaboration", "messageFlow") {
		if from, to := byID[f.ref("sourceRef")], byID[f.ref("targetRef")]; from.sends() && to.receives() && from.process != to.process {
			r.link(from, to, false)
		} else {
			r.ignored["messageFlow"]++
		}
	}
	catchers := map[string][]party{}
	for _, p := range parties {
		if name := r.signalOf(p.element); name != "" && p.receives() {
			catchers[name] = append(catchers[name], p)
		}
	}
	for _, from := range parties {
		for _, to := range catchers[r.signalOf(from.element)] {
			// Within a process, a signal on a plain path is as a rule for other cases.
			if from.sends() && (from.process != to.process || to.tag == "boundaryEvent" || isEventSubProcess(to.parent)) {
				r.link(from, to, true)
			}
		}
	}
	if !slices.ContainsFunc(pools, r.beginsAlone) {
		delete(r.awaited, pools[0].id())
		for _, e := range pools[0].all("startEvent") {
			delete(r.awaited, e.id())
		}
	}
}

// signalOf returns the name of the signal that an event throws or catches, or "".
func (r *reader) signalOf(e *element) string {
	d := r.definition(e, "signal")
	if d == nil {
		return ""
	}
	return strings.ToLower(cmp.Or(cmp.Or(r.roots[d.ref("signalRef")], d).name(), d.ref("signalRef"), e.name()))
}

func (r *reader) link(from, to party, isSignal bool) {
	if r.links++; r.links > models.MaxFlows {
		return // the caller reports it
	}
	r.join(from.process, to.process)
	r.awaited[to.id()] = true
	r.streamed[to.id()] = r.streamed[to.id()] || r.markerOf(from.element) != nil || r.markerOf(from.parent) != nil
	post := r.posts[from.id()]
	switch {
	case to.startsProcess():
		r.awaited[to.process.id()], post.Messages = true, append(post.Messages, to.id(), to.process.id())
	case isSignal:
		post.Signals = append(post.Signals, to.id())
	default:
		post.Messages = append(post.Messages, to.id())
	}
	r.posts[from.id()] = post
}

// addWithMessages adds an activity, after an event that awaits its message and
// before one that sends its own. It returns the first and the last of them.
func (l *level) addWithMessages(n models.Node, e *element) (first, last string) {
	l.add(n)
	first, last = n.ID, n.ID
	if l.awaited[e.id()] {
		first += "_message"
		l.add(models.Node{ID: first, Name: e.name(), Kind: models.Catch, Awaits: e.id()})
		l.connect(first, n.ID)
	}
	if post := l.posts[e.id()]; len(post.Messages) > 0 {
		last += "_sent"
		l.add(models.Node{ID: last, Kind: models.Catch, Throw: post})
		l.connect(n.ID, last)
		l.replies[first] = last
	}
	return first, last
}

// sendRequestsFirst turns round the activities that wait for the answer to their
// own message. They are found by following the model until it is stuck at one
// whose message another waits for.
func (r *reader) sendRequestsFirst() {
	g := r.model.Graph()
	sent, waiting, seen := map[string]bool{}, map[string][]*models.Node{}, map[*models.Node]bool{}
	var ready, twoWay []*models.Node
	post := func(t models.Throw) {
		for _, message := range slices.Concat(t.Messages, t.Signals) {
			sent[message], ready = true, append(ready, waiting[message]...)
			delete(waiting, message)
		}
	}
	replyTo := func(wait *models.Node) *models.Node { return g.Node[r.replies[wait.ID]] }
	for ready = append(ready, g.Start); ; {
		if len(ready) == 0 {
			i := slices.IndexFunc(twoWay, func(wait *models.Node) bool {
				return !sent[wait.Awaits] && slices.ContainsFunc(replyTo(wait).Throw.Messages, func(m string) bool { return waiting[m] != nil })
			})
			if i < 0 {
				return
			}
			wait := twoWay[i]
			wait.Throw, replyTo(wait).Throw = replyTo(wait).Throw, models.Throw{}
			post(wait.Throw)
		}
		n := ready[0]
		ready = ready[1:]
		post(n.Throw)
		for next := range g.Next(n) {
			switch {
			case seen[next]:
			case next.Awaits == "" || sent[next.Awaits]:
				ready = append(ready, next)
			default:
				if waiting[next.Awaits] = append(waiting[next.Awaits], next); r.replies[next.ID] != "" && n.Kind != models.EventBased {
					twoWay = append(twoWay, next)
				}
			}
			seen[next] = true
		}
	}
}
