package bpmn_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/simulator"
)

// scenarioOf reads a scenario of a BPMN text, its parameters and further keys.
func scenarioOf(t *testing.T, xml, parameters, more string) (*simulator.Scenario, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.bpmn"), []byte(xml), 0o600); err != nil {
		t.Fatal(err)
	}
	text := "model:\n  bpmn: m.bpmn\n  parameters:\n    " + strings.ReplaceAll(parameters, "\n", "\n    ") + "\n" + more
	return simulator.Parse(filepath.Join(dir, "s.yaml"), []byte(text))
}

func simulate(t *testing.T, xml, parameters string, cases int, more ...string) simulator.Result {
	t.Helper()
	s, err := scenarioOf(t, xml, parameters, fmt.Sprintln("cases:", cases)+strings.Join(more, "\n"))
	if err != nil {
		t.Fatalf("%v\n%s", err, xml)
	}
	result, err := s.Run(t.Context(), simulator.Options{Seed: 1})
	if err != nil {
		t.Fatalf("%v\n%s", err, xml)
	}
	return result
}

// variants counts the traces, such as "a b".
func variants(l *eventlog.Log) map[string]float64 {
	counts := map[string]float64{}
	for c := range l.Len() {
		var names []string
		for _, activity := range l.Trace(c) {
			names = append(names, l.Activities.Name(activity))
		}
		counts[strings.Join(names, " ")]++
	}
	return counts
}

func checkShares(t *testing.T, l *eventlog.Log, cases int, want map[string]float64) {
	t.Helper()
	got := variants(l)
	for trace, p := range want {
		if math.Abs(got[trace]/float64(cases)-p) > 4*math.Sqrt(p*(1-p)/float64(cases)) {
			t.Errorf("%q should be %.3f of %d cases in %v", trace, p, cases, got)
		}
	}
}

// draw writes elements from a short form: "tag id attributes|content" between semicolons.
func draw(elements string) (xml string) {
	for e := range strings.SplitSeq(elements, ";") {
		head, content, _ := strings.Cut(e, "|")
		f := strings.Fields(head)
		if content != "" && !strings.HasPrefix(content, "<") {
			content = "<" + content + "EventDefinition/>"
		}
		xml += fmt.Sprintf(`<%s id="%s" %s>%s</%[1]s>`, f[0], f[1], strings.Join(f[2:], " "), content)
	}
	return xml
}

func timer(kind, value string) string {
	return fmt.Sprintf("<timerEventDefinition><time%s>%s</time%[1]s></timerEventDefinition>", kind, value)
}

func sub(tag, id, attributes, content string) string {
	return fmt.Sprintf(`<%s id="%s" %s>%s</%[1]s>`, tag, id, attributes, content)
}

func conditional(from, to string) string {
	return fmt.Sprintf(`<sequenceFlow id="%s-%s" sourceRef="%[1]s" targetRef="%[2]s">`, from, to) + condition
}

// pools adds to a [file] a second process and the message flows "from to, from to".
func pools(first, second, messages string) string {
	return file(first, `<process id="q">`+second+`</process><collaboration>`+strings.ReplaceAll(flows(messages), "sequenceFlow", "messageFlow")+`</collaboration>`)
}

// Tasks take a minute, unless the parameters say more, and never queue.
const unstaffed = "- {who: {'*': []}, durations: {'*': 1m}}\n- "

var (
	lateA    = file(draw(`task c;boundaryEvent late attachedToRef="a"|`+timer("Duration", "PT1H")) + flows("s a b e, late c e"))
	failingA = file(draw(`task c;boundaryEvent fails attachedToRef="a"|error`) + flows("s a b e, fails c e"))
	loopingC = file(draw("task c|<standardLoopCharacteristics/>") + flows("s a c b e"))
)

func TestElementsGiveTheirShares(t *testing.T) {
	const cases = 4000
	undoable := func(id string) string {
		return draw(fmt.Sprintf(`boundaryEvent %s-undo attachedToRef="%[1]s"|compensate;task un%[1]s isForCompensation="true";association %[1]s-to sourceRef="%[1]s-undo" targetRef="un%[1]s"`, id))
	}
	for name, c := range map[string]struct {
		xml, parameters string
		want            map[string]float64
	}{
		"a timer interrupts":                 {lateA, "durations: {a: exponential(1h)}", map[string]float64{"c": 1 / math.E, "a b": 1 - 1/math.E}},
		"a timer counts the wait in a queue": {lateA, "{arrivals: fixed(1d), pools: {x: {size: 1, calendar: Mon}}, who: {a: x}}", map[string]float64{"c": 6.0 / 7}},
		"a timer in a name": {file(draw(`task c;boundaryEvent x name="after 2 hours" attachedToRef="a"|timer`) + flows("s a b e, x c e")),
			`durations: {a: "uniform(0, 8h)"}`, map[string]float64{"c": 0.75}},
		"a cycle reminds": {file(draw(`task c;boundaryEvent x cancelActivity="false" attachedToRef="a"|`+timer("Cycle", "R2/PT1H")) + flows("s a b e, x c e")),
			"durations: {a: 5h}", map[string]float64{"c c a b": 1}},
		"an error on a task, by default":    {failingA, "durations: {a: exponential(1h)}", map[string]float64{"c": 0.1, "a b": 0.9}},
		"an error on a task, as it is told": {failingA, "events: {fails: 35%}", map[string]float64{"c": 0.35, "a b": 0.65}},
		"an event is given a time":          {failingA, `{timers: {fails: 30s}, events: {fails: 0.5}}`, map[string]float64{"c": 0.5}},
		"a condition interrupts": {file(draw(`task c;parallelGateway g;boundaryEvent x attachedToRef="a"|conditional`) + flows("s g a e, g b e, x c e")),
			`{durations: {a: "uniform(0, 4m)"}, timers: {x: {until: done("b")}}}`, map[string]float64{"a b": 0.25, "b c": 0.75}},
		"errors find their own catcher": {file(
			sub("subProcess", "u", "", draw(`exclusiveGateway g;endEvent one|<errorEventDefinition errorRef="E1"/>;endEvent two|<errorEventDefinition errorRef="E2"/>`)+flows("g one, g two"))+
				draw(`task c;boundaryEvent any attachedToRef="u"|error;boundaryEvent first attachedToRef="u"|<errorEventDefinition errorRef="E1"/>`)+flows("s u a e, any b e, first c e"),
			draw(`error E1 errorCode="1";error E2 errorCode="2"`)), "branches: {one: 0.2}", map[string]float64{"c": 0.2, "b": 0.8}},
		"an event sub-process interrupts": {file(sub("subProcess", "u", `triggeredByEvent="true"`, draw("task c;startEvent stop|"+timer("Duration", "PT90S"))+flows("stop c")) + flows("s a b e")),
			`durations: {b: "uniform(0, 1m)"}`, map[string]float64{"a c": 0.5, "a b": 0.5}},
		"a loop marker":            {loopingC, "arrivals: 1h", map[string]float64{"a c b": 0.5, "a c c b": 0.25, "a c c c b": 0.125}},
		"a loop with a bound":      {loopingC, "loops: {c: {again: 0.2, most: 2}}", map[string]float64{"a c b": 0.8, "a c c b": 0.2}},
		"a fraction of a run":      {loopingC, "loops: {c: 0.25, b: 2}", map[string]float64{"a b b": 0.75, "a c b b": 0.25}},
		"instances, by default":    {file(draw("task c|<multiInstanceLoopCharacteristics/>") + flows("s a c b e")), "arrivals: 1h", map[string]float64{"a c c b": 0.25, "a c c c b": 0.5, "a c c c c b": 0.25}},
		"instances run at once":    {file(sub("subProcess", "u", "", draw("task c;task d")+flows("c d")) + flows("s a u b e")), "loops: {u: {times: 2, parallel: true}}", map[string]float64{"a c c d d b": 1}},
		"the default of a gateway": {file(draw(`inclusiveGateway g default="g-d";task d`) + flows("s g a e, g b e, g d e")), "{branches: {a: 0.2, b: 0.5, d: 0.9}, durations: {b: 2m}}", map[string]float64{"d": 0.4, "a": 0.1, "b": 0.4, "a b": 0.1}},
		"the default of a task": {file(draw(`task c default="c-d";task d`) + conditional("c", "a") + flows("s c b e, c d e, a e")),
			"durations: {b: 2m}", map[string]float64{"c a b": 0.5, "c d b": 0.5}},
		"a sub-process ends once": {file(sub("subProcess", "u", "", draw("task c;task d;task x")+flows("c d x, c x")) + flows("s a u b e")),
			"durations: {d: 2m}", map[string]float64{"a c x d x b": 1}},
		"terminate ends only its sub-process": {file(sub("subProcess", "u", "", draw("task c;task d;endEvent x|<eventDefinitionRef>tns:stop</eventDefinitionRef>")+flows("c x"))+flows("s a u b e"),
			draw("terminateEventDefinition stop")), "durations: {d: 2m}", map[string]float64{"a c b": 1}},
		"links join by target": {file(draw(`intermediateThrowEvent x|<linkEventDefinition><target>d</target></linkEventDefinition>;intermediateCatchEvent y name="other"|<linkEventDefinition id="d"/>`) + flows("s a x, y b e")),
			"arrivals: 1h", map[string]float64{"a b": 1}},
		"compensation goes backwards": {file(undoable("a") + undoable("b") + draw("endEvent x|compensate;exclusiveGateway g") + flows("s a b g x, g e")),
			"arrivals: 1h", map[string]float64{"a b unb una": 0.5, "a b": 0.5}},
		"compensation of one activity": {file(undoable("a") + undoable("b") + draw(`intermediateThrowEvent x|<compensateEventDefinition activityRef="a"/>`) + flows("s a b x e")),
			"arrivals: 1h", map[string]float64{"a b una": 1}},
		"a handler undoes a sub-process": {file(sub("subProcess", "u", "", draw("task c")+undoable("c")+
			sub("subProcess", "h", `triggeredByEvent="true"`, draw("startEvent v|compensate;task d;endEvent w|compensate")+flows("v d w"))) +
			draw("intermediateThrowEvent x|compensate") + flows("s u a x b e")), "arrivals: 1h", map[string]float64{"c a d unc b": 1}},
		"a transaction is cancelled": {file(sub("transaction", "u", "", draw("task c;endEvent x|cancel")+undoable("c")+flows("c x")) + draw(`boundaryEvent y attachedToRef="u"|cancel`) + flows("s u a e, y b e")),
			"arrivals: 1h", map[string]float64{"c unc b": 1}},
		"a receiver waits for its sender": {pools(flows("s a b e"), draw("task c"), "c b"), "durations: {c: 1h}", map[string]float64{"a c b": 1}},
		"a task waits for its answer":     {pools(flows("s a b e"), draw("startEvent t;task c;endEvent f")+flows("t c f"), "a t, f a"), "durations: {c: 1h}", map[string]float64{"c a b": 1}},
		"an answer comes too late": {pools(draw(`task d;boundaryEvent late attachedToRef="b"|`+timer("Duration", "PT1H"))+flows("s a b e, late d e"), draw("startEvent t;task c")+flows("t c"), "a t, c b"),
			`durations: {c: "uniform(0, 4h)", b: 0, d: 0}`, map[string]float64{"a c b": 0.25, "a d c": 0.75}},
		"a message interrupts": {pools(draw(`task d;boundaryEvent x attachedToRef="a"|message`)+flows("s a b e, x d e"), draw("task c"), "c x"),
			`durations: {a: "uniform(0, 4m)", b: 1h}`, map[string]float64{"a c b": 0.25, "c d": 0.75}},
		"a signal starts a process": {file(draw(`endEvent x|<signalEventDefinition signalRef="go"/>;exclusiveGateway g`)+flows("s a b g x, g e"),
			`<process id="q">`+draw(`startEvent t|<signalEventDefinition signalRef="go"/>;task c`)+flows("t c")+`</process>`), "arrivals: 1h", map[string]float64{"a b c": 0.5, "a b": 0.5}},
		"a pool has two ways to start": {pools(flows("s a b e"), draw("startEvent t;startEvent v;task c;task d")+flows("t c, v d"), "b t"), "durations: {d: 1s}", map[string]float64{"d a b c": 1}},
		"one message starts all the runs": {pools(flows("s a e, s b e"), draw("task c|<multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>;task d")+flows("c d"), "b c"),
			"durations: {b: 2m}", map[string]float64{"a b c c d": 1}},
		"a pool never ends": {pools(flows("s a b e"), draw("startEvent t;intermediateCatchEvent x|message;task c")+flows("t x c x"), "a x"),
			"durations: {b: 1h}", map[string]float64{"a c b": 1}},
		"an error always interrupts": {file(draw(`task c;boundaryEvent x cancelActivity="false" attachedToRef="a"|error`) + flows("s a b e, x c e")),
			"arrivals: 1h", map[string]float64{"c": 0.1, "a b": 0.9}},
		"no event sub-process starts after the last task": {file(sub("subProcess", "u", `triggeredByEvent="true"`, draw(`task c;startEvent v isInterrupting="false"|`+timer("Cycle", "R/PT90S"))+flows("v c")) + flows("s a b e")),
			"durations: {c: 1h}", map[string]float64{"a b c": 1}},
		"links join by their label": {file(draw(`intermediateThrowEvent x name="L"|<linkEventDefinition name="1"/>;intermediateCatchEvent y name="L"|<linkEventDefinition name="2"/>`) + flows("s a x, y b e")),
			"arrivals: 1h", map[string]float64{"a b": 1}},
		"what tools add is passed over": {file(`<x:layout xmlns:x="urn:x"/>` + draw(`task c startQuantity="0"`) + flows("s a c b e")), "arrivals: 1h", map[string]float64{"a c b": 1}},
		"two gateways race one task": {file(draw("exclusiveGateway x;eventBasedGateway g;eventBasedGateway h;receiveTask c") + flows("s a x g c b e, x h c")),
			"arrivals: 1h", map[string]float64{"a c b": 1}},
		"inclusive joins wait for each other": {file(draw("parallelGateway g;inclusiveGateway x;inclusiveGateway y;exclusiveGateway v;exclusiveGateway w") + flows("s g a x v e, g b y w e, v y, w x")),
			"{branches: {v-y: 0, w-x: 0}, durations: {b: 2m}}", map[string]float64{"a b": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			checkShares(t, simulate(t, c.xml, unstaffed+c.parameters, cases).Log, cases, c.want)
		})
	}
}

func TestAMessageThatNeverComesEndsTheCaseWithAWarning(t *testing.T) {
	r := simulate(t, pools(flows("s a b e"), draw("exclusiveGateway g;task c;task d")+flows("g c, g d"), "c b"), unstaffed+"durations: {a: 1h}", 400)
	counts := variants(r.Log)
	want := fmt.Sprintf(`%v cases ended at intermediate event b_message, waiting`, counts["d a"])
	if counts["d a"]+counts["c a b"] != 400 || !strings.Contains(strings.Join(r.Warnings, "\n"), want) {
		t.Errorf("%v: %q", counts, r.Warnings)
	}
}

func TestRemindersEndIfNobodyIsLeftToAnswer(t *testing.T) {
	polling := draw("eventBasedGateway g;intermediateCatchEvent m|message;intermediateCatchEvent w|"+timer("Duration", "PT1H")) + flows("s g m b e, g w a g")
	r := simulate(t, pools(polling, draw("exclusiveGateway x;task c;task d")+flows("x c, x d"), "c m"), unstaffed+"arrivals: 1h", 200)
	checkShares(t, r.Log, 200, map[string]float64{"c b": 0.5, "d" + strings.Repeat(" a", 100): 0.5})
}

func TestEachOfManyInstancesTakesItsOwnMessage(t *testing.T) {
	const runs = 3000
	marker := fmt.Sprintf(`<multiInstanceLoopCharacteristics><loopCardinality>%d</loopCardinality></multiInstanceLoopCharacteristics>`, runs)
	xml := pools(draw("task c|"+marker)+flows("s a c b e"), draw("task d|"+marker), "c d")
	l := simulate(t, xml, unstaffed+`durations: {c: "uniform(0, 9h)", d: 0}`, 1, "warm_up: 0").Log
	if got := variants(l); got["a"+strings.Repeat(" c d", runs)+" b"]+got["a"+strings.Repeat(" c d", runs-1)+" c b d"] != 1 {
		t.Errorf("%d events, in another order", l.Events())
	}
}

func TestATimerThatDefaultsNeverReachIsToldOf(t *testing.T) {
	xml := file(draw(`task c;boundaryEvent late attachedToRef="a"|`+timer("Duration", "P2D")) + flows("s a b e, late c e"))
	for parameters, want := range map[string]bool{"arrivals: 1h": true, "durations: {a: 1d}": false} {
		if warnings := simulate(t, xml, parameters, 10).Warnings; strings.Contains(fmt.Sprint(warnings), "the timer late, of 2d, will hardly ever fire") != want {
			t.Errorf("%s: %q", parameters, warnings)
		}
	}
}

func TestDriftsThatNoLogShowsAreRefused(t *testing.T) {
	xml := file(draw("exclusiveGateway g;task c") + flows("s a g b e, g c e"))
	const parameters = "{branches: {c: 0}, batches: {b: {every: 1d}}, attributes: {x: {number: 1, visible: true, after: {a: %s, c: 3}}}}"
	for _, c := range []struct {
		update, change string
		shows          bool
	}{
		{"2", "attributes: {x: x2}", false}, {"{add: 2}", "attributes: {x: x2}", true},
		{"2", "attributes: {x: {after: {c: 4}}}", false}, {"2", "attributes: {x: {after: {b: 4}}}", true},
		{"2", "handovers: {a: keep}", false}, {"2", "handovers: {b: keep}", true},
		{"2", "zone: Asia/Tokyo", true}, // it moves the batch
	} {
		s, err := scenarioOf(t, xml, fmt.Sprintf(parameters, c.update), "cases: 20\ndrifts: [{at: 9, change: {set: {"+c.change+"}}}]")
		if err == nil {
			_, err = s.Run(t.Context(), simulator.Options{})
		}
		if c.shows != (err == nil) || err != nil && !strings.Contains(err.Error(), "changes nothing") {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestElementsDrift(t *testing.T) {
	const half = 2000
	for _, c := range []struct {
		xml, drift, truth string
		before, after     map[string]float64
	}{
		{failingA, "change: {set: {events: {fails: 0.5}}}, magnitude: 0.5", "the event fails: 10% → 30% [control-flow] [a c]",
			map[string]float64{"c": 0.1}, map[string]float64{"c": 0.3}},
		{lateA, "change: {set: {timers: {late: 30s}}}, scope: running", "the event late: 100% after 1h → 100% after 30s [control-flow] [a c]",
			map[string]float64{"a b": 1}, map[string]float64{"c": 0.999}},
		{loopingC, "change: {set: {loops: {c: 2}}}", "the runs of c: 1, then again 50% of the time → 2 [control-flow] [c]",
			map[string]float64{"a c c b": 0.25}, map[string]float64{"a c c b": 1}},
		{loopingC, "change: {set: {loops: {b: 3}}}, magnitude: 0.25, scope: running", "the runs of b: 1 → 1.5 [control-flow] [b]",
			map[string]float64{"a c b": 0.5}, map[string]float64{"a c b": 0.25, "a c b b": 0.25}},
		{failingA, "change: {remove: a}", "the process loses a [control-flow] [a]", map[string]float64{"c": 0.1}, map[string]float64{"b": 1}},
		{failingA, "change: {insert: {activity: x, after: a}}", "x is inserted after a [control-flow] [x]", map[string]float64{"c": 0.1}, map[string]float64{"c": 0.1, "a x b": 0.9}},
	} {
		r := simulate(t, c.xml, unstaffed+"arrivals: 1h", 2*half, fmt.Sprintf("drifts: [{at: %d, %s}]", half, c.drift))
		change := r.Truth.Changes[0]
		if got := fmt.Sprint(change.Description, " ", change.Perspectives, change.Activities); got != c.truth {
			t.Errorf("the truth is %s, want %s", got, c.truth)
		}
		checkShares(t, r.Log.Slice(0, half), half, c.before)
		checkShares(t, r.Log.Slice(half, 2*half), half, c.after)
	}
}

func TestParametersThatCannotApplyAreRefused(t *testing.T) {
	for _, c := range []struct{ xml, parameters, more, want string }{
		{failingA, "events: {fail: 0.1}", "", `s.yaml:4: unknown boundary event "fail"`},
		{failingA, "events: {fails: {times: 3}}", "", "can fire only once"},
		{failingA, "timers: {fails: x2}", "", "has no time yet"},
		{loopingC, "loops: {c: {again: 1}}", "", "would never end"},
		{loopingC, "loops: {c: 1e9}", "", "out of range"},
		{pools(flows("s a b e"), draw("task c"), "c b"), "timers: {b_message: 1h}", "", "waits for its sender"},
		{failingA, "arrivals: 1h", "drifts: [{at: 9, change: {parallel: [a, b]}}]", `has boundary event fails, whose path would not fit`},
	} {
		if _, err := scenarioOf(t, c.xml, c.parameters, c.more); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
