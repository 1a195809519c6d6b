package csvlog

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const flushBytes = 256 << 10

// A Writer writes a log as case_id,activity,resource,start_time,end_time and
// then its attributes, those of cases under the prefix "case:". Repeated ids are
// made unique, and a case with no events gets one row with no activity.
//
// A log is data for other programs, so a cell like =1+1 is written as it is.
type Writer struct {
	out        io.Writer
	text       []byte
	begun      bool
	ids        records.UniqueIDs
	start, end records.TimeWriter
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write implements [eventlog.Writer].
func (w *Writer) Write(batch *eventlog.Log) error {
	w.begin(batch)
	activities, resources := cells(&batch.Activities), cells(&batch.Resources)
	hasAttributes := len(batch.CaseAttributes)+len(batch.EventAttributes) > 0
	var id, ofCase []byte
	for c := range batch.Len() {
		from, to := batch.Span(c)
		name := w.ids.Next(batch.IDs[c])
		id = appendCell(id[:0], name, from == to && records.IsTotalLabel(name))
		ofCase = appendAttributes(ofCase[:0], batch.CaseAttributes, c)
		if from == to {
			w.text = fmt.Appendf(w.text, "%s,,,,%s%s\n", id, ofCase, strings.Repeat(",", len(batch.EventAttributes)))
		}
		for e := from; e < to; e++ {
			text := w.text
			text = append(text, id...)
			text = append(text, activities[batch.Activity[e]+1]...)
			text = append(text, resources[batch.Resource[e]+1]...)
			text = w.start.Append(append(text, ','), batch.Start[e])
			text = w.end.Append(append(text, ','), batch.Complete[e])
			if hasAttributes {
				text = appendAttributes(append(text, ofCase...), batch.EventAttributes, e)
			}
			text = append(text, '\n')
			w.text = text
		}
		if len(w.text) >= flushBytes {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close writes what is left. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.begin(&eventlog.Log{})
	return w.flush()
}

func (w *Writer) begin(first *eventlog.Log) {
	if w.begun {
		return
	}
	w.begun = true
	for _, name := range records.Header(first) {
		w.text = append(appendCell(w.text, name, false), ',')
	}
	w.text[len(w.text)-1] = '\n'
}

func (w *Writer) flush() error {
	_, err := w.out.Write(w.text)
	w.text = w.text[:0]
	return err
}

// cells returns a comma and the cell for each name, under its code plus one, so
// that NoName comes first.
func cells(names *eventlog.Names) [][]byte {
	all := slices.Grow([][]byte{{','}}, names.Len())
	for _, name := range names.All() {
		all = append(all, appendCell([]byte{','}, name, false))
	}
	return all
}

func appendAttributes(text []byte, attributes []eventlog.Attribute, row int) []byte {
	for i := range attributes {
		text = append(text, ',')
		switch a := &attributes[i]; {
		case math.IsNaN(a.Values[row]):
		case a.Kind == eventlog.Text:
			label := a.Labels.Name(int32(a.Values[row]))
			text = appendCell(text, label, records.LooksTyped(label))
		default:
			text = records.AppendValue(text, a.Kind, a.Values[row])
		}
	}
	return text
}

func appendCell(text []byte, cell string, quote bool) []byte {
	if !quote && !strings.ContainsFunc(cell, needsQuotes) && strings.TrimSpace(cell) == cell {
		return append(text, cell...)
	}
	return append(append(append(text, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
}

func needsQuotes(r rune) bool { return r == ',' || r == '"' || r == '\r' || r == '\n' }
