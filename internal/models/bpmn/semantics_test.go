package bpmn_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// An artist draws a random collaboration twice over: as BPMN, and as a term.
type artist struct {
	*rand.Rand
	ids, tasksLeft int
	// pool is "a" or "b". Its nth message goes to the nth receiver of the other.
	pool               string
	senders, receivers map[string][]string
	used               map[string]bool
}

// A drawing is a part of a process, with one way in and one way out.
type drawing struct {
	xml, first, last string
	term             *term
	// throws holds what it throws and does not catch.
	throws []string
}

func (a *artist) pick(options ...string) string {
	option := options[a.IntN(len(options))]
	a.used[option] = true
	return option
}

func (a *artist) node(tag, attributes, inner string, t *term) drawing {
	a.ids++
	id := fmt.Sprint("n", a.ids)
	return drawing{xml: fmt.Sprintf(`<%s id="%s" %s>%s</%[1]s>`, tag, id, attributes, inner), first: id, last: id, term: t}
}

func (d drawing) then(next drawing) drawing {
	return drawing{d.xml + next.xml + flows(d.last+" "+next.first), d.first, next.last, both("seq", d.term, next.term), slices.Concat(d.throws, next.throws)}
}

func (a *artist) task(attributes, inner string) drawing {
	a.tasksLeft--
	d := a.node("task", attributes, inner, nil)
	d.term = newTerm("task", d.first, nil, nil)
	return d
}

func (a *artist) gateways(tag string, t *term, branches ...drawing) drawing {
	attributes := ""
	if len(branches) == 3 {
		attributes = fmt.Sprintf(`default="n%d-%s"`, a.ids+1, branches[2].first)
	}
	split, join := a.node(tag, attributes, "", nil), a.node(tag, "", "", nil)
	d := drawing{xml: split.xml + join.xml, first: split.first, last: join.last, term: t}
	for _, b := range branches {
		d.xml, d.throws = d.xml+b.xml+flows(split.last+" "+b.first), append(d.throws, b.throws...)
		if b.last != "" {
			d.xml += flows(b.last + " " + join.first)
		}
	}
	return d
}

// block draws any part. plain keeps compensation out, as in an event sub-process
// that would speak of the scope around it.
func (a *artist) block(plain bool) drawing {
	if a.tasksLeft <= 0 {
		return a.task("", "")
	}
	a.tasksLeft--
	switch kind := a.pick("sequence", "sequence", "exclusive", "parallel", "inclusive", "activity", "activity", "activity", "activity", "break", "escalate", "compensate", "send", "receive"); kind {
	case "sequence":
		return a.block(plain).then(a.block(plain))
	case "exclusive":
		x, y := a.block(plain), a.block(plain)
		return a.gateways("exclusiveGateway", either(x.term, y.term), x, y)
	case "parallel":
		x, y := a.block(plain), a.block(plain)
		return a.gateways("parallelGateway", both("and", x.term, y.term), x, y)
	case "inclusive":
		x, y, z := a.block(plain), a.task("", ""), a.task("", "")
		return a.gateways("inclusiveGateway", either(either(x.term, y.term), either(both("and", x.term, y.term), z.term)), x, y, z)
	case "break":
		how := a.pick("error", "terminate")
		x, y := a.block(plain), a.node("endEvent", "", "<"+how+"EventDefinition/>", effect(how))
		y.last, y.throws = "", []string{how}
		return a.gateways("exclusiveGateway", either(x.term, y.term), x, y)
	case "escalate":
		d := a.node("intermediateThrowEvent", "", "<escalationEventDefinition/>", effect("escalation"))
		d.throws = []string{"escalation"}
		return d.then(a.block(plain))
	case "compensate":
		if !plain {
			return a.undoable().then(a.block(plain)).then(a.node("intermediateThrowEvent", "", "<compensateEventDefinition/>", effect(kind)))
		}
	case "send":
		d := a.task("", "")
		d.term = both("seq", d.term, effect(fmt.Sprint("send ", a.pool, len(a.senders[a.pool]))))
		a.senders[a.pool] = append(a.senders[a.pool], d.first)
		return d.then(a.block(plain))
	case "receive":
		d, from := a.task("", ""), map[string]string{"a": "b", "b": "a"}[a.pool]
		d.term = both("seq", effect(fmt.Sprint("receive ", from, len(a.receivers[from]))), d.term)
		a.receivers[from] = append(a.receivers[from], d.first)
		return d.then(a.block(plain))
	}
	return a.activity(plain)
}

func (a *artist) undoable() drawing {
	d, handler := a.task("", ""), a.task(`isForCompensation="true"`, "")
	event := a.node("boundaryEvent", `attachedToRef="`+d.first+`"`, "<compensateEventDefinition/>", nil)
	d.xml += handler.xml + event.xml + fmt.Sprintf(`<association sourceRef="%s" targetRef="%s"/>`, event.first, handler.first)
	d.term = newTerm("task", d.first, handler.term, nil)
	return d
}

// activity draws a task or a sub-process, perhaps with a marker and a boundary event.
func (a *artist) activity(plain bool) (d drawing) {
	const two = "<loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>"
	kind := a.pick("once", "once", "once", "loop", "in turn", "at once")
	marker := map[string]string{
		"loop":    "<standardLoopCharacteristics/>",
		"in turn": `<multiInstanceLoopCharacteristics isSequential="true">` + two, "at once": "<multiInstanceLoopCharacteristics>" + two,
	}[kind]
	switch a.pick("task", "undoable", "sub-process", "sub-process") {
	case "sub-process":
		content := a.process("no effect", "", plain)
		d = a.node("subProcess", "", marker+content.xml, content.term)
		d.throws = content.throws
	case "undoable":
		if !plain {
			return a.undoable()
		}
		fallthrough
	default:
		d = a.task("", marker)
	}
	switch kind {
	case "loop":
		d.term = newTerm("loop", "", d.term, nil)
	case "in turn":
		d.term = both("seq", d.term, d.term)
	case "at once":
		d.term = both("and", d.term, d.term)
	}
	if a.IntN(3) == 0 {
		return d
	}
	definition, op, guard := a.event(&d)
	event := a.node("boundaryEvent", fmt.Sprintf(`attachedToRef="%s" cancelActivity="%v"`, d.first, op == "instead"), definition, nil)
	path := event.then(a.block(plain))
	d.xml, d.term, d.throws = d.xml+path.xml, guard(d.term, path.term), append(d.throws, path.throws...)
	if op == "beside" {
		return d
	}
	merge := a.node("exclusiveGateway", "", "", nil)
	d.xml += flows(path.last + " " + merge.first)
	return d.then(merge)
}

// event picks an event to listen to a host, and takes from it what that catches.
func (a *artist) event(host *drawing) (definition, op string, guard func(host, path *term) *term) {
	kind, trigger := a.pick("timer", "message", "conditional", "error", "escalation"), "anytime"
	if i := slices.IndexFunc(host.throws, func(s string) bool { return s != "terminate" }); i >= 0 && a.IntN(4) > 0 {
		kind = host.throws[i]
	}
	if op = a.pick("instead", "beside"); kind == "error" {
		op = "instead"
	}
	if slices.Contains(host.throws, kind) {
		a.used["caught "+kind+" "+op] = true
		trigger, host.throws = kind, slices.DeleteFunc(slices.Clone(host.throws), func(s string) bool { return s == kind })
	}
	definition = fmt.Sprintf("<%sEventDefinition><timeDuration>PT9M</timeDuration></%[1]sEventDefinition>", kind)
	return definition, op, func(host, path *term) *term { return newTerm(op, trigger, host, path) }
}

// process draws content from its start to its end, perhaps with an event
// sub-process. The effect fatal ends it.
func (a *artist) process(fatal, start string, plain bool) drawing {
	begin := a.node("startEvent", "", "", nil)
	if start != "" {
		begin = drawing{xml: `<startEvent id="` + start + `"/>`, first: start, last: start}
	}
	d := begin.then(a.block(plain)).then(a.node("endEvent", "", "", effect("end")))
	d.term = newTerm("threads", "", d.term, nil)
	if a.pick("none", "none", "event sub-process") != "none" {
		definition, op, guard := a.event(&d)
		path := a.node("startEvent", fmt.Sprintf(`isInterrupting="%v"`, op == "instead"), definition, nil).then(a.block(true))
		d.xml += a.node("subProcess", `triggeredByEvent="true"`, path.xml, nil).xml
		handler := newTerm("scope", "no effect", newTerm("threads", "", path.term, nil), nil)
		d.term, d.throws = newTerm("threads", "", guard(d.term, handler), nil), append(d.throws, path.throws...)
	}
	d.term = newTerm("scope", fatal, d.term, nil)
	return d
}

// collaboration draws one pool or two. The first may start the second.
func (a *artist) collaboration() (xml string, sp *space, start state) {
	sp = &space{sent: map[string]bool{}, known: map[string][]step{}}
	a.senders, a.receivers, a.pool, a.tasksLeft = map[string][]string{}, map[string][]string{}, "a", 7
	first := a.process("error", "", false)
	xml, start.pools = `<definitions><process id="a">`+first.xml+`</process>`, first.term
	if len(a.senders["a"])+len(a.receivers["b"]) == 0 {
		return xml + "</definitions>", sp, start
	}
	isStarted := len(a.senders["a"]) > 0 && a.pick("pool starts alone", "pool is started") == "pool is started"
	if isStarted {
		a.receivers["a"] = []string{"begin"}
	}
	a.pool, a.tasksLeft = "b", 3
	second := a.process("error", "begin", false)
	if xml += `<process id="b">` + second.xml + `</process><collaboration><participant processRef="a"/><participant processRef="b"/>`; isStarted {
		sp.started = second.term
	} else {
		start.pools = both("and", first.term, second.term)
	}
	for _, pool := range []string{"a", "b"} {
		for i := range min(len(a.senders[pool]), len(a.receivers[pool])) {
			xml += fmt.Sprintf(`<messageFlow sourceRef="%s" targetRef="%s"/>`, a.senders[pool][i], a.receivers[pool][i])
			sp.sent[fmt.Sprint(pool, i)], a.used["message flow"] = true, true
		}
	}
	return xml + "</collaboration></definitions>", sp, start
}

func TestEveryTraceIsOneThatBPMNAllows(t *testing.T) { checkTraces(t, 0, 150) }

func TestEveryTraceIsOneThatBPMNAllowsInManyModels(t *testing.T) {
	testenv.Long(t)
	checkTraces(t, 150, 1500)
}

func TestEveryCaseEndsWhenAModelDriftsUnderIt(t *testing.T) {
	drifted := 0
	for seed := range uint64(200) {
		xml, _, _ := (&artist{Rand: rand.New(rand.NewPCG(seed, 2)), used: map[string]bool{}}).collaboration()
		s, err := scenarioOf(t, xml, "{arrivals: 2m, durations: {'*': exponential(10m)}}",
			"cases: 60\ndrifts: [{at: 20, scope: running, change: {random: control-flow}}, {at: 40, scope: running, change: {set: {loops: {'*': 3}, arrivals: 3m}}}]")
		if err != nil && strings.Contains(err.Error(), "no place for the patterns") {
			continue
		} else if err == nil {
			_, err = s.Run(t.Context(), simulator.Options{})
		}
		if drifted++; err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, xml)
		}
	}
	if drifted < 150 {
		t.Errorf("only %d models could drift", drifted)
	}
}

func checkTraces(t *testing.T, from, to uint64) {
	const cases, longest = 30, 10 // longer traces have too many states to search
	used, checked, undecided, garbledAllowed := map[string]bool{}, 0, 0, 0
	for seed := from; seed < to; seed++ {
		xml, sp, start := (&artist{Rand: rand.New(rand.NewPCG(seed, 1)), used: used}).collaboration()
		parameters := "durations: {'*': exponential(10m)}"
		if strings.Contains(xml, "boundaryEvent") || strings.Contains(xml, "triggeredByEvent") {
			parameters += "\nevents: {'*': 40%}"
		}
		log := simulate(t, xml, parameters, cases).Log
		for _, variant := range slices.Sorted(maps.Keys(variants(log))) {
			trace := strings.Fields(variant)
			if len(trace) > longest {
				continue
			}
			if checked++; !sp.allows(start, trace) {
				t.Fatalf("seed %d: BPMN does not allow %s in\n%s", seed, variant, xml)
			}
			if sp.isTooLarge() {
				undecided++
			} else if len(trace) < 4 && sp.allows(start, append(trace, trace[0])) {
				garbledAllowed++
			}
		}
	}
	t.Logf("%d traces, %d undecided; the search allows %d of the short ones with their first event repeated", checked, undecided, garbledAllowed)
	if garbledAllowed+undecided > checked/5 || !used["caught error instead"] || !used["caught escalation beside"] || !used["pool is started"] || !used["message flow"] {
		t.Errorf("the test proves little: it drew only %v", slices.Sorted(maps.Keys(used)))
	}
}
