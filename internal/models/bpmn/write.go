package bpmn

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/models"
)

const header = xml.Header + `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI"
    xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
    xmlns:di="http://www.omg.org/spec/DD/20100524/DI"
    id="driftbench_definitions" targetNamespace="urn:driftbench" exporter="driftbench">
`

// Marshal returns the graph of a valid model as BPMN 2.0 XML, with a diagram
// that a modelling tool can open. It is the picture of [models.Model.Layout]:
// parameters, loop markers and messages are left out.
func Marshal(m *models.Model) []byte {
	m = m.Layout()
	g := m.Graph()
	var w writer
	w.WriteString(header)
	w.line(1, `<process id="driftbench_process"%s isExecutable="false">`, nameAttr(m.Name))
	for _, n := range m.Nodes {
		w.node(n, g)
	}
	for _, f := range m.Flows {
		w.line(2, `<sequenceFlow id="%s"%s sourceRef="%s" targetRef="%s"/>`, escape(f.ID), nameAttr(f.Name), escape(f.From), escape(f.To))
	}
	w.line(1, `</process>`)
	w.line(1, `<bpmndi:BPMNDiagram id="driftbench_diagram">`)
	w.line(2, `<bpmndi:BPMNPlane id="driftbench_plane" bpmnElement="driftbench_process">`)
	for _, n := range m.Nodes {
		w.shape(n)
	}
	for _, f := range m.Flows {
		w.edge(f)
	}
	w.line(2, `</bpmndi:BPMNPlane>`)
	w.line(1, `</bpmndi:BPMNDiagram>`)
	w.line(0, `</definitions>`)
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) line(depth int, format string, args ...any) {
	fmt.Fprintf(w, strings.Repeat("  ", depth)+format+"\n", args...)
}

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder never fails
	return b.String()
}

func nameAttr(name string) string {
	if name == "" {
		return ""
	}
	return ` name="` + escape(name) + `"`
}

func (w *writer) node(n models.Node, g models.Graph) {
	tag, definition := tagOf(n)
	w.line(2, `<%s id="%s"%s>`, tag, escape(n.ID), nameAttr(n.Name))
	for _, f := range g.In[n.ID] {
		w.line(3, `<incoming>%s</incoming>`, escape(f.ID))
	}
	for _, f := range g.Out[n.ID] {
		w.line(3, `<outgoing>%s</outgoing>`, escape(f.ID))
	}
	if definition != "" {
		w.line(3, "%s", definition)
	}
	w.line(2, `</%s>`, tag)
}

func tagOf(n models.Node) (tag, definition string) {
	for tag, kind := range gateways {
		if kind == n.Kind {
			return tag, ""
		}
	}
	switch {
	case n.Kind == models.Start:
		return "startEvent", ""
	case n.Kind == models.End:
		return "endEvent", ""
	case n.Kind == models.Terminate:
		return "endEvent", "<terminateEventDefinition/>"
	case n.Kind == models.Task:
		return "task", ""
	case n.Until != "":
		return "intermediateCatchEvent", "<conditionalEventDefinition><condition>" + escape(string(n.Until)) + "</condition></conditionalEventDefinition>"
	}
	return "intermediateCatchEvent", "<timerEventDefinition/>"
}

func (w *writer) shape(n models.Node) {
	marker := ""
	if n.Kind == models.Exclusive {
		marker = ` isMarkerVisible="true"`
	}
	w.line(3, `<bpmndi:BPMNShape id="%s_di" bpmnElement="%[1]s"%s>`, escape(n.ID), marker)
	w.line(4, "%s", bounds(n.Bounds))
	if n.Kind.IsGateway() && n.Name != "" { // above, since branches leave from below
		w.label(models.Box{X: n.Bounds.Centre().X - 45, Y: n.Bounds.Y - 30, Width: 90, Height: 27})
	}
	w.line(3, `</bpmndi:BPMNShape>`)
}

func (w *writer) edge(f models.Flow) {
	w.line(3, `<bpmndi:BPMNEdge id="%s_di" bpmnElement="%[1]s">`, escape(f.ID))
	for _, p := range f.Waypoints {
		w.line(4, `<di:waypoint x="%g" y="%g"/>`, p.X, p.Y)
	}
	w.line(3, `</bpmndi:BPMNEdge>`)
}

func (w *writer) label(b models.Box) { w.line(4, `<bpmndi:BPMNLabel>%s</bpmndi:BPMNLabel>`, bounds(b)) }

func bounds(b models.Box) string {
	return fmt.Sprintf(`<dc:Bounds x="%g" y="%g" width="%g" height="%g"/>`, b.X, b.Y, b.Width, b.Height)
}
