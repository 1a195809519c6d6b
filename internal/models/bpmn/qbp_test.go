package bpmn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/models/bpmn"
)

const exponential = `type="EXPONENTIAL" mean="NaN" arg1="600"`

var annotated = file(`<exclusiveGateway id="g"/>`+flows("s g a e, g b e"), `<processSimulationInfo>
<arrivalRateDistribution type="FIXED" mean="3600"><timeUnit>hours</timeUnit></arrivalRateDistribution>
<resources><resource id="r" name="Clerk" totalAmount="3" timetableId="t"/></resources>
<timetables><timetable id="t" default="true"><rules>
  <rule fromWeekDay="MONDAY" toWeekDay="MONDAY" fromTime="09:00:00.000+00:00" toTime="17:00:00.000+00:00"/>
</rules></timetable></timetables>
<elements><element elementId="a"><durationDistribution `+exponential+`/><resourceIds><resourceId>r</resourceId></resourceIds></element></elements>
<sequenceFlows><sequenceFlow elementId="g-a" executionProbability="0.2"/><sequenceFlow elementId="gone" executionProbability="1"/></sequenceFlows>
<variables><variable name="tier" type="ENUM"><enum name="gold" assignmentProbability="1"/></variable></variables>
<casePriorities/></processSimulationInfo>`)

func TestQBP(t *testing.T) {
	m, err := read(annotated)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(m.Arrivals.Gap, m.Arrivals.Calendar, m.Pools[0].Size, m.Pools[0].Calendar, m.Node("a").Pools,
		m.Attributes[0].Name, m.Attributes[0].Visible, m.Attributes[0].Values, outline(m), m.Notes)
	for _, want := range []string{"1h Mon 09:00-17:00 3 Mon 09:00-17:00 [Clerk]", "tier true [{gold 1}]", ">a@0.2>b@0.8", "casePriorities", "gone"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	if m, _ := bpmn.Read("m.bpmn", []byte(annotated), bpmn.Options{Prosimos: true}); len(m.Pools) > 0 {
		t.Error("Prosimos has no effect")
	}
}

func TestQBPVariations(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"", "", "exponential(10m)"},
		{exponential, `type="NORMAL" mean="600" arg1="120"`, "normal(10m, 2m)"},
		{exponential, `type="UNIFORM" mean="3600" arg1="60" arg2="120"`, "uniform(1m, 2m)"},
		{exponential, `type="TRIANGULAR" mean="120" arg1="60" arg2="600"`, "triangular(1m, 2m, 10m)"},
		{exponential, `type="LOGNORMAL" mean="600" arg1="14400"`, "lognormal(10m, 2m)"},
		{exponential, `type="GAMMA" mean="600" arg1="3600"`, "gamma(10m, 1m)"},
		{exponential + "/>", `type="HISTOGRAM"><bins count="2"/></durationDistribution>`, "m.bpmn:8: durationDistribution: the type HISTOGRAM cannot be simulated"},
		{exponential, `type="FIXED" mean="NaN" arg1="5"`, "give a number"},
		{exponential, `type="FIXED" mean="NaN" arg1=""`, bpmn.DefaultDuration.String()},
		{"<casePriorities/>", "<casePriorities><rule/></casePriorities>", "casePriorities: this QBP section cannot be simulated"},
		{"</resourceIds>", `</resourceIds><batching size="3"/>`, "batching: this QBP setting"},
		{`"0.2"/>`, `"0.2"><durationDistribution type="FIXED" mean="5"/></sequenceFlow>`, "the duration of flow g-a"},
		{`"0.2"/>`, `"0.2"><durationDistribution type="HISTOGRAM" mean="5"/></sequenceFlow>`, "HISTOGRAM"},
		{`"gone"`, `"g-b"`, "sum to 1.2"},
		{">r<", ">q<", `unknown resource "q"`},
	} {
		m, err := read(strings.Replace(annotated, c.old, c.now, 1))
		if err == nil && m.Node("a").Duration.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %s", c.now, err, c.want)
		}
	}
}

func TestQBPIsFoundOnACollaboration(t *testing.T) {
	moved := strings.NewReplacer("<processSimulationInfo>", "<collaboration><extensionElements><processSimulationInfo>",
		"</processSimulationInfo>", "</processSimulationInfo></extensionElements></collaboration>")
	if m, err := read(moved.Replace(annotated)); err != nil || m.Node("a").Duration.Mean() != 600 {
		t.Error(m, err)
	}
}

func TestQBPThatNobodyFilledIn(t *testing.T) {
	partly := strings.Replace(annotated, `mean="3600"`, `mean="NaN"`, 1)
	m, err := read(partly)
	if err != nil || len(m.Pools) != 1 || !m.Arrivals.Gap.Equal(bpmn.DefaultArrivals) || !strings.Contains(fmt.Sprint(m.Notes), "blank time between arrivals") {
		t.Error(m, err)
	}
	m, err = read(strings.NewReplacer(`"600"`, `"NaN"`, `"0.2"`, `""`, `executionProbability="1"`, "").Replace(partly))
	if err != nil || len(m.Pools)+len(m.Notes) > 0 || !m.Arrivals.Calendar.AlwaysOpen() {
		t.Error(m, err)
	}
}

func TestQBPTimesABoundaryEvent(t *testing.T) {
	m, err := read(strings.NewReplacer(
		`<exclusiveGateway id="g"/>`, `<exclusiveGateway id="g"/><boundaryEvent id="x" attachedToRef="a"><timerEventDefinition/></boundaryEvent>`+flows("x e"),
		"</elements>", `<element elementId="x"><durationDistribution type="FIXED" mean="300"/></element></elements>`).Replace(annotated))
	if err != nil {
		t.Fatal(err)
	}
	if x := m.Node("x"); x.Duration.Mean() != 300 || x.Attachment.Probability != 1 || x.Attachment.Untimed {
		t.Errorf("%v, %+v", x.Duration, x.Attachment)
	}
}
