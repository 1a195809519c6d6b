package xes

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const prologue = `<?xml version="1.0" encoding="UTF-8"?>
<log xes.version="1849-2016" xmlns="http://www.xes-standard.org/">
	<extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
	<extension name="Lifecycle" prefix="lifecycle" uri="http://www.xes-standard.org/lifecycle.xesext"/>
	<extension name="Organizational" prefix="org" uri="http://www.xes-standard.org/org.xesext"/>
	<extension name="Time" prefix="time" uri="http://www.xes-standard.org/time.xesext"/>
	<global scope="event">
		<string key="concept:name" value="unknown"/>
	</global>
	<classifier name="Activity" keys="concept:name"/>
`

// A Writer writes a log as XES. An event with a start time becomes a start and
// a complete record. Times are cut to milliseconds, the only fraction that every
// XES reader gets right.
type Writer struct {
	// CompletionsOnly makes each event one record, with its start under the key
	// start_timestamp, for readers that take every record for an event.
	CompletionsOnly bool

	out   *bufio.Writer
	text  []byte
	times records.TimeWriter
	err   error

	// Of the batch being written.
	log               *eventlog.Log
	ofCases, ofEvents []string            // each attribute's tag, up to its value
	starter           *eventlog.Attribute // who started an event, if not its resource
	ownLifecycle      bool                // an attribute holds the lifecycle

	// Of the case being written.
	starts   []int // events, in order of their start records
	instance []int // for each event, how many of its activity came before
	seen     []int // for each activity
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: bufio.NewWriterSize(out, 256<<10), text: []byte(prologue)}
}

// Write implements [eventlog.Writer]. It fails on a control character, which
// XML cannot hold.
func (w *Writer) Write(batch *eventlog.Log) error {
	w.log, w.seen = batch, make([]int, batch.Activities.Len())
	w.ofCases = w.tags(batch.CaseAttributes, "\t\t", records.NameKey)
	w.ofEvents = w.tags(batch.EventAttributes, "\t\t\t", records.NameKey, records.ResourceKey, records.TimeKey, records.StartKey, records.InstanceKey)
	w.ownLifecycle = slices.ContainsFunc(batch.EventAttributes, func(a eventlog.Attribute) bool { return a.Name == records.LifecycleKey })
	w.starter = nil
	for i, a := range batch.EventAttributes {
		if a.Name == records.Starter && a.Kind == eventlog.Text {
			w.starter = &batch.EventAttributes[i]
		}
	}
	for c := 0; c < batch.Len() && w.err == nil; c++ {
		w.writeCase(c)
	}
	return w.err
}

// Close ends the document. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.add("</log>\n")
	w.flush()
	return cmp.Or(w.err, w.out.Flush())
}

var elementNames = [...]string{
	eventlog.Text: "string", eventlog.Number: "float", eventlog.Integer: "int", eventlog.Boolean: "boolean", eventlog.Date: "date",
}

// tags renames an attribute whose name is reserved for a column of the log.
func (w *Writer) tags(attributes []eventlog.Attribute, indent string, reserved ...string) []string {
	var tags []string
	for _, a := range attributes {
		if slices.Contains(reserved, a.Name) {
			a.Name = "original_" + a.Name
		}
		tags = append(tags, fmt.Sprintf(`%s<%s key="%s" value="`, indent, elementNames[a.Kind], w.escape(nil, a.Name)))
	}
	return tags
}

func (w *Writer) writeCase(c int) {
	w.add("\t<trace>\n")
	w.addText("\t\t"+`<string key="concept:name" value="`, w.log.IDs[c])
	w.addAttributes(w.ofCases, w.log.CaseAttributes, c)
	from, to := w.log.Span(c)
	paired := w.planStarts(from, to)
	starts := w.starts
	for e := from; e < to; e++ {
		for ; len(starts) > 0 && cmp.Or(cmp.Compare(w.log.Start[starts[0]], w.log.Complete[e]), starts[0]-e) <= 0; starts = starts[1:] {
			w.beginRecord(starts[0], w.instance[starts[0]-from], "start", w.startedBy(starts[0]), w.log.Start[starts[0]])
			w.add("\t\t</event>\n")
		}
		w.beginRecord(e, w.instance[e-from], "complete", w.log.Resources.Name(w.log.Resource[e]), w.log.Complete[e])
		if !paired {
			w.addTime("\t\t\t"+`<date key="start_timestamp" value="`, w.log.Start[e])
		}
		w.addAttributes(w.ofEvents, w.log.EventAttributes, e)
		w.add("\t\t</event>\n")
		w.flush()
	}
	w.add("\t</trace>\n")
	w.flush()
}

// planStarts orders the start records of a case, and numbers repeated activities
// so that they pair again. It reports false if start records would not be read
// back, as where an event ends before it starts; the start is then an attribute.
func (w *Writer) planStarts(from, to int) bool {
	log, paired := w.log, !w.ownLifecycle && !w.CompletionsOnly
	w.starts, w.instance = w.starts[:0], append(w.instance[:0], make([]int, to-from)...)
	for e := from; e < to; e++ {
		paired = paired && log.Complete[e] != eventlog.NoTime && log.Start[e] <= log.Complete[e]
		if log.Start[e] != eventlog.NoTime {
			w.starts = append(w.starts, e)
		}
	}
	if !paired || len(w.starts) == 0 {
		w.starts = w.starts[:0]
		return paired
	}
	slices.SortFunc(w.starts, func(a, b int) int { return cmp.Or(cmp.Compare(log.Start[a], log.Start[b]), a-b) })
	for i, activity := range log.Activity[from:to] {
		w.instance[i] = w.seen[activity]
		w.seen[activity]++
	}
	for _, activity := range log.Activity[from:to] {
		w.seen[activity] = 0
	}
	return true
}

func (w *Writer) startedBy(e int) string {
	if w.starter != nil && !math.IsNaN(w.starter.Values[e]) {
		return w.starter.Labels.Name(int32(w.starter.Values[e]))
	}
	return w.log.Resources.Name(w.log.Resource[e])
}

func (w *Writer) beginRecord(e, instance int, lifecycle, resource string, at eventlog.Time) {
	w.add("\t\t<event>\n")
	w.addText("\t\t\t"+`<string key="concept:name" value="`, w.log.Activities.Name(w.log.Activity[e]))
	if instance > 0 {
		w.addText("\t\t\t"+`<string key="concept:instance" value="`, strconv.Itoa(instance+1))
	}
	if !w.ownLifecycle {
		w.addText("\t\t\t"+`<string key="lifecycle:transition" value="`, lifecycle)
	}
	w.addText("\t\t\t"+`<string key="org:resource" value="`, resource)
	w.addTime("\t\t\t"+`<date key="time:timestamp" value="`, at)
}

func (w *Writer) addAttributes(tags []string, attributes []eventlog.Attribute, row int) {
	for i := range attributes {
		switch a := &attributes[i]; {
		case math.IsNaN(a.Values[row]):
		case a.Kind == eventlog.Text:
			w.addText(tags[i], a.Labels.Name(int32(a.Values[row])))
		case a.Kind == eventlog.Date:
			w.addTime(tags[i], eventlog.Time(a.Values[row]))
		default:
			w.text = append(records.AppendValue(append(w.text, tags[i]...), a.Kind, a.Values[row]), tagEnd...)
		}
	}
}

const tagEnd = "\"/>\n"

func (w *Writer) addText(tag, value string) {
	if value != "" {
		w.text = append(w.escape(append(w.text, tag...), value), tagEnd...)
	}
}

func (w *Writer) addTime(tag string, t eventlog.Time) {
	if t != eventlog.NoTime {
		w.text = append(w.times.Append(append(w.text, tag...), t-(t%1000+1000)%1000), tagEnd...)
	}
}

func (w *Writer) add(text string) { w.text = append(w.text, text...) }

func (w *Writer) flush() {
	_, err := w.out.Write(w.text)
	w.text, w.err = w.text[:0], cmp.Or(w.err, err)
}

var escapes = [...]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#9;", '\n': "&#10;", '\r': "&#13;"}

func (w *Writer) escape(text []byte, value string) []byte {
	plainFrom := 0
	for i := range len(value) {
		switch c := value[i]; {
		case int(c) >= len(escapes):
		case escapes[c] != "":
			text, plainFrom = append(append(text, value[plainFrom:i]...), escapes[c]...), i+1
		case c < ' ':
			w.err = fmt.Errorf("XES cannot hold the control character in %.60q; write CSV or Parquet instead", value)
		}
	}
	return append(text, value[plainFrom:]...)
}
