package bpmn_test

import (
	"fmt"
	"log"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/simulator"
)

func ExampleRead() {
	m, err := bpmn.Read("order.bpmn", []byte(`<definitions><process id="p">
		<userTask id="a" name="Take order"/> <serviceTask id="b" name="Ship"/>
		<sequenceFlow id="f" sourceRef="a" targetRef="b"/>
	</process></definitions>`), bpmn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Node("b"), "takes", m.Node("b").Duration)
	// Output: task "Ship" (b) takes gamma(10m, 3m)
}

// flows writes the sequence flows along paths such as "a b c, a d".
func flows(paths string) (xml string) {
	for path := range strings.SplitSeq(paths, ",") {
		ids := strings.Fields(path)
		for i, to := range ids[1:] {
			xml += fmt.Sprintf(`<sequenceFlow id="%s-%s" sourceRef="%[1]s" targetRef="%[2]s"/>`, ids[i], to)
		}
	}
	return xml
}

// file has a process with the start s, the tasks a and b and the end e.
func file(content string, more ...string) string {
	return `<definitions><process id="p"><startEvent id="s"/><task id="a"/><task id="b"/><endEvent id="e"/>` + "\n" +
		content + `</process>` + strings.Join(more, "") + `</definitions>`
}

func read(text string) (*models.Model, error) {
	return bpmn.Read("m.bpmn", []byte(text), bpmn.Options{})
}

// outline lists each node's id, kind and successors.
func outline(m *models.Model) (text string) {
	g := m.Graph()
	for _, n := range m.Nodes {
		text += n.ID + ":" + strings.Fields(string(n.Kind))[0]
		for _, f := range g.Out[n.ID] {
			if text += ">" + f.To; n.Kind.IsChoice() && len(g.Out[n.ID]) > 1 {
				text += fmt.Sprint("@", f.Probability)
			}
		}
		text += " "
	}
	return text
}

const condition = `<conditionExpression>${x}</conditionExpression></sequenceFlow>`

var shapes = []struct{ name, file, want string }{
	{"implicit parallel split", file(flows("s a b e, a e")), "a:task>a_split a_split:parallel>b>e"},
	{"default beside a plain flow", file(`<task id="c" default="c-a"/>` + flows("s c a e, c b e")), "c_split:parallel>a>b"},
	{"default beside an empty condition", file(`<task id="c" default="c-a"/><sequenceFlow id="f" sourceRef="c" targetRef="b"><conditionExpression/></sequenceFlow>` + flows("s c a e, b e")),
		"c_split:exclusive>b@0.5>a@0.5"},
	{"conditional flow", file(flows("s a b e") + `<sequenceFlow id="f" sourceRef="a" targetRef="e">` + condition), "a_split:inclusive>b@1>e@0.5"},
	{"implicit end", file(flows("s a e, a b")), "b:task>b_end b_end:end"},
	{"two starts", file(`<startEvent id="t"/>` + flows("s a e, t b e")), "p_start:exclusive>s@0.5>t@0.5"},
	{"no start", `<definitions><process id="p"><task id="a"/><task id="b"/></process></definitions>`, "p_start:parallel>a>b"},
	{"collapsed sub-process", file(`<subProcess id="u"><incoming>x</incoming></subProcess>` + flows("s a u b e")), "u:task>b"},
	{"sub-process", file(`<subProcess id="u"><startEvent id="v"/><task id="c"/><endEvent id="w"/>` + flows("v c w") + `</subProcess>` + flows("s a u b e")),
		"v:exclusive>c c:task>w w:end u:sub-process>b"},
	{"concurrent sub-process", file(`<subProcess id="u"><task id="c"/><task id="d"/></subProcess>` + flows("s a u b e")),
		"u_start:parallel>c>d c:task>c_end"},
	{"two calls", file(`<callActivity id="u" calledElement="x:q"/><callActivity id="v" calledElement="q"/>`+flows("s a u v b e"), `<process id="q"><task id="c"/></process>`),
		"u:sub-process>v call2_q_start:parallel>call2_c"},
	{"call to elsewhere", file(`<callActivity id="u" calledElement="q"/>` + flows("s a u b e")), "u:task>b"},
	{"link", file(`<intermediateThrowEvent id="u"><linkEventDefinition name="L"/></intermediateThrowEvent>
		<intermediateCatchEvent id="v"><linkEventDefinition name="L"/></intermediateCatchEvent>` + flows("s a u, v b e")), "u:intermediate>v v:intermediate>b"},
	{"receive task in a race", file(`<eventBasedGateway id="g"/><receiveTask id="r"/><intermediateCatchEvent id="t"/>` + flows("s g r a e, g t b e")),
		"g:event-based>r_message>t r_message:intermediate>r"},
	{"terminate", file(`<endEvent id="t"><terminateEventDefinition/></endEvent>` + flows("s a e, a b t")), "t:terminate"},
}

func TestReadMakesTheGraphExplicit(t *testing.T) {
	for _, c := range shapes {
		m, err := read(c.file)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := outline(m); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTimersKeepTheirDuration(t *testing.T) {
	for iso, want := range map[string]string{"PT1H30M": "90m", "P2DT12H": "2.5d", "P1M": "30d", "P0Y0M14DT0H0M0S": "14d", "pt0,5h": "30m", "R3/PT2H": "2h", "P": "exponential(1h)", "${delay}": "exponential(1h)"} {
		m, err := read(file(`<intermediateCatchEvent id="t"><timerEventDefinition><timeDuration>` + iso +
			`</timeDuration></timerEventDefinition></intermediateCatchEvent>` + flows("s a t b e")))
		if err != nil || m.Node("t").Duration.String() != want {
			t.Errorf("%s: %v; want %s", iso, err, want)
		}
	}
}

// doubling has processes that each call the next one twice.
func doubling(levels int) string {
	text := "<definitions>"
	for i := range levels {
		text += fmt.Sprintf(`<process id="p%d"><callActivity id="a%[1]d" calledElement="p%d"/><callActivity id="b%[1]d" calledElement="p%[2]d"/></process>`, i, i+1)
	}
	return text + "</definitions>"
}

func TestRefusals(t *testing.T) {
	line := flows("s a b e")
	for _, c := range []struct{ file, want string }{
		{file(`<boundaryEvent id="x" name="Too&#10;late" attachedToRef="s"/>` + line), `m.bpmn:2: boundaryEvent "Too late" (x) is attached to no activity`},
		{file(`<complexGateway id="x"/><adHocSubProcess id="y"/>` + line), "adHocSubProcess (y)"},
		{file(`<task id="x" startQuantity="2"/>` + line), "task (x): a start or completion quantity"},
		{file(`<task id="x"><multiInstanceLoopCharacteristics><loopCardinality>99999</loopCardinality></multiInstanceLoopCharacteristics></task>` + line), "task (x): the number of runs"},
		{file(`<callActivity id="x" calledElement="p"/>` + line), "calls itself"},
		{file(`<task id="x" name="Stray"/>` + line), `task "Stray" (x) cannot be reached`},
		{file(flows("s a b e, b z")), "sequenceFlow (b-z) has a loose end"},
		{file(flows("s a b e, b s")), "start event s has an incoming flow"},
		{file(`<task id="a"/>` + line), `two elements have the id "a"`},
		{file(`<eventBasedGateway id="g"/>` + flows("s g a e, g b e")), "may lead only to intermediate events"},
		{file(line, `<process id="q" name="Other"><task id="c"/></process>`), `"Other" (q) cannot be simulated together`},
		{strings.TrimSuffix(file(line), "</definitions>"), "unexpected EOF"},
		{`<pnml/>`, "no definitions element"},
		{``, "no definitions element"},
		{strings.Repeat("<a>", 200), "more than 100 deep"},
		{"<a" + strings.Repeat(` b=""`, 2_000_001) + "/>", "attributes"},
		{doubling(60), "more than 10000 nodes"},
	} {
		if _, err := read(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestAProcessIsChosenByItsPool(t *testing.T) {
	data := file(flows("s a b e"), `<process id="q"><task id="c"/><laneSet/></process>`,
		`<collaboration><participant name="Shop" processRef="q"/><messageFlow/></collaboration>`)
	m, err := bpmn.Read("m.bpmn", []byte(data), bpmn.Options{Process: "Shop"})
	if err != nil || !slices.Equal(m.Activities(), []string{"c"}) || !strings.Contains(m.Notes[0], "1 laneSet, 1 messageFlow") {
		t.Errorf("%+v, %v", m, err)
	}
}

func TestWhatSteersNothingIsNoted(t *testing.T) {
	m, err := read(file(`<startEvent id="t"><timerEventDefinition/></startEvent><inclusiveGateway id="g" default="g-a"/>`+flows("s g a e, t g b e"),
		`<relationship><extensionElements><BPSimData><Scenario/></BPSimData></extensionElements></relationship>`))
	if want := "1 BPSim scenario, 1 timer of a start event"; err != nil || !strings.HasSuffix(m.Notes[0], want) {
		t.Errorf("%+v, %v", m, err)
	}
}

func TestEncodings(t *testing.T) {
	body := `<b:definitions xmlns:b="urn:b"><b:process id="p"><b:task id="a" name="Prüfen"/></b:process></b:definitions>`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + body)
	for _, text := range []string{body, "\ufeff" + body, utf16, `<?xml version="1.0" encoding="windows-1252"?>` + strings.ReplaceAll(body, "ü", "\xfc")} {
		if m, err := read(text); err != nil || m.Node("a").Name != "Prüfen" {
			t.Errorf("%.50q: %v", text, err)
		}
	}
}

func TestMarshalKeepsGraphAndDiagram(t *testing.T) {
	m, _ := random.Model(random.Options{Activities: 40}, 1)
	m.Node("task_A").Name = `<script>"a" & 100%s</script>`
	want := m.Layout()
	got, err := read(string(bpmn.Marshal(m)))
	if err != nil {
		t.Fatal(err)
	}
	for i, n := range want.Nodes {
		if g := got.Nodes[i]; g.String() != n.String() || g.Bounds != n.Bounds {
			t.Errorf("%s comes back as %s", n, g)
		}
	}
	for _, f := range want.Flows {
		i := slices.IndexFunc(got.Flows, func(g models.Flow) bool { return g.ID == f.ID })
		if f.Probability = got.Flows[i].Probability; !reflect.DeepEqual(f, got.Flows[i]) {
			t.Errorf("%v comes back as %v", f, got.Flows[i])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range shapes {
		f.Add(c.file)
	}
	for _, text := range []string{annotated, lateA, failingA, loopingC, pools(flows("s a b e"), draw("startEvent t;task c")+flows("t c"), "a t, c b")} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := read(text); err == nil {
			if _, err := read(string(bpmn.Marshal(m))); err != nil {
				t.Fatal(err)
			}
			// A model may deadlock or loop, but must not bring the simulator down.
			if s, err := scenarioOf(t, text, "arrivals: 1h", "cases: 3\nwarm_up: 0"); err == nil {
				_, _ = s.Run(t.Context(), simulator.Options{})
			}
		}
	})
}
