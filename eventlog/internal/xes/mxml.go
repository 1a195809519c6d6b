package xes

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/markup"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// ReadMXML reads a document in UTF-8 in MXML, the format that XES replaced, as
// [Read] would read its translation. Each ProcessInstance is a trace, and each
// AuditTrailEntry an event whose fields have the keys of XES.
func ReadMXML(ctx context.Context, r io.Reader, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	p, m := newParser(schema), translator{depth: 1}
	err := markup.Parse(ctx, r, markup.Nesting{Root: "WorkflowLog", Format: "an MXML"}, func(tags []markup.Tag) error {
		m.tokens = m.tokens[:0]
		for i := range tags {
			m.translate(&tags[i])
		}
		return p.use(&m.tokens)
	})
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	if m.processes > 1 {
		p.builder.Doubtf("the cases of %d processes are read as one log", m.processes)
	}
	return p.log(ctx)
}

// A translator turns the tags of MXML into the tokens of XES.
type translator struct {
	tokens    []token
	depth     uint8   // in XES, of what the open log, trace or event holds
	yielding  []token // the open entry's data under standard keys, which its fields overrule
	processes int
}

var mxmlKeys = map[string]string{
	"WorkflowModelElement": records.NameKey, "EventType": records.LifecycleKey,
	"Timestamp": records.TimeKey, "Originator": records.ResourceKey,
}

func (m *translator) translate(t *markup.Tag) {
	switch t.Name {
	case "Process":
		if t.Opens {
			m.processes++
		}
	case "ProcessInstance":
		m.enter(t, traceElement)
		if t.Opens {
			m.add(t, textElement, records.NameKey, t.Field("id"))
			m.add(t, textElement, "description", t.Field("description"))
		}
		m.leave(t)
	case "AuditTrailEntry":
		if m.enter(t, eventElement); t.Closes {
			m.tokens, m.yielding = append(m.tokens, m.yielding...), m.yielding[:0]
		}
		m.leave(t)
	case "Attribute":
		switch name := t.Field("name"); {
		case name != records.NameKey && !slices.Contains(standardKeys[:], name):
			m.add(t, typedElement, name, t.Text)
		case m.depth == 3 && len(m.yielding) < len(standardKeys):
			m.yielding = append(m.yielding, token{
				key: strings.Clone(name), value: strings.Clone(strings.TrimSpace(t.Text)), element: textElement, depth: m.depth, opens: true, closes: true,
			})
		}
	default:
		if key := mxmlKeys[t.Name]; key != "" {
			m.add(t, textElement, key, t.Text)
			m.add(t, textElement, "unknowntype", t.Field("unknowntype"))
		}
	}
}

func (m *translator) enter(t *markup.Tag, e element) {
	if t.Opens {
		m.tokens = append(m.tokens, token{element: e, offset: int32(t.Offset), depth: m.depth, opens: true})
		m.depth++
	}
}

func (m *translator) leave(t *markup.Tag) {
	if t.Closes {
		m.depth--
		m.tokens = append(m.tokens, token{offset: int32(t.Offset), depth: m.depth, closes: true})
	}
}

func (m *translator) add(t *markup.Tag, e element, key, value string) {
	if value = strings.TrimSpace(value); value != "" {
		m.tokens = append(m.tokens, token{key: key, value: value, element: e, offset: int32(t.Offset), depth: m.depth, opens: true, closes: true})
	}
}
