// Package xes reads and writes event logs in XES (IEEE 1849), and reads MXML. Most
// programs use it through package logfile, which also opens and decodes files.
package xes

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// Read reads an XES document in UTF-8. Each trace is a case, whatever its id,
// and cases come in the document's order. Only the direct children of a trace
// or an event count; globals, which hold placeholders, never fill a gap.
func Read(ctx context.Context, r io.Reader, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	p := newParser(schema)
	if err := chunks.Parse(ctx, r, newScanner().split, p.use); err != nil {
		return nil, eventlog.Summary{}, err
	}
	return p.log(ctx)
}

// A parser hands the traces and events among the tokens to a builder.
type parser struct {
	builder *records.Builder
	keys    *keys
	// The keys of what is left out.
	nested, ofLog, repeated keyList

	inTrace, inEvent bool
	trace            int32
	fields           []field  // of the open event
	copied           int      // how many of them no longer point into the text
	parts            []string // of its activity
}

// A field is one attribute of an event.
type field struct {
	key   *key
	value string
}

func newParser(schema eventlog.Schema) *parser {
	return &parser{builder: records.NewBuilder(schema), keys: newKeys(schema)}
}

func (p *parser) log(ctx context.Context) (*eventlog.Log, eventlog.Summary, error) {
	if err := p.keys.report(&p.builder.Summary); err != nil {
		return nil, eventlog.Summary{}, err
	}
	p.ofLog.note(p.builder, "attributes of the log")
	p.nested.note(p.builder, "nested attributes, lists and containers")
	p.repeated.note(p.builder, "second values of a key in one event")
	return p.builder.Log(ctx)
}

func (p *parser) use(tokens *[]token) error {
	for i := range *tokens {
		t := &(*tokens)[i]
		var err error
		switch {
		case t.depth == 3 && p.inEvent && t.opens:
			err = p.useEventChild(t)
		case t.depth == 2 && p.inTrace:
			err = p.useTraceChild(t)
		case t.depth == 1:
			err = p.useLogChild(t)
		default:
			err = p.useOther(t)
		}
		if err != nil {
			return chunks.At(int(t.offset), err)
		}
	}
	for ; p.copied < len(p.fields); p.copied++ { // the open event outlives this text
		p.fields[p.copied].value = strings.Clone(p.fields[p.copied].value)
	}
	return nil
}

func (p *parser) useLogChild(t *token) (err error) {
	p.inTrace = t.element == traceElement && !t.closes
	switch t.element {
	case traceElement:
		p.trace, err = p.builder.NewCase()
	case eventElement:
		p.builder.SetAside("outside any trace")
	case classifierElement:
		p.keys.declare(t.key, t.value)
	case nestedElement, textElement, floatElement, typedElement:
		p.ofLog.add(t.key)
	}
	return err
}

func (p *parser) useTraceChild(t *token) error {
	switch {
	case t.element == eventElement && !t.closes:
		p.inEvent = true
	case t.element == eventElement || p.inEvent:
		p.inEvent = false
		return p.addEvent()
	case t.element < textElement:
		return p.useOther(t)
	case t.key == p.keys.id:
		p.builder.SetID(p.trace, t.value)
		p.keys.hasID = true
	default:
		attribute, err := p.builder.CaseAttribute(t.key)
		attribute.DeclareValue(kinds[t.element], t.value)
		attribute.Add(p.trace, t.value)
		return err
	}
	return nil
}

// kinds holds the narrowest kind that each element's value may get.
var kinds = [...]eventlog.Kind{textElement: eventlog.Text, floatElement: eventlog.Number, typedElement: eventlog.Integer}

func (p *parser) useEventChild(t *token) error {
	if t.element < textElement {
		return p.useOther(t)
	}
	if t.element == floatElement && records.IsMissing(t.value) {
		return nil // pm4py's way to write an absent value of any kind
	}
	k, err := p.keys.find(t.key, p.builder)
	if err != nil || k == nil {
		return err
	}
	if k.inEvent {
		if !slices.Contains(p.fields, field{k, t.value}) {
			p.repeated.add(t.key)
		}
		return nil
	}
	k.inEvent = true
	k.attribute.DeclareValue(kinds[t.element], t.value)
	p.fields = append(p.fields, field{k, t.value})
	return nil
}

// useOther passes over an element that holds nothing of the log.
func (p *parser) useOther(t *token) error {
	if t.element == traceElement || t.element == eventElement {
		return errors.New("a trace or an event stands inside the wrong element; mend the tags")
	}
	if p.inTrace && t.element >= nestedElement {
		p.nested.add(t.key)
	}
	return nil
}

func (p *parser) addEvent() error {
	var values [roles]string
	p.parts = append(p.parts[:0], make([]string, len(p.keys.classifier))...)
	for _, f := range p.fields {
		if values[f.key.role] = f.value; f.key.part >= 0 {
			p.parts[f.key.part] = f.value
		}
	}
	row, err := p.builder.Add(p.trace, &records.Record{
		Activity: records.Join(p.parts, "+"), Resource: values[resourceRole], Start: values[startRole], End: values[endRole],
		Lifecycle: values[lifecycleRole], Instance: values[instanceRole],
	})
	for _, f := range p.fields {
		f.key.inEvent = false
		f.key.attribute.Add(row, f.value)
	}
	p.fields, p.copied = p.fields[:0], 0
	return err
}
