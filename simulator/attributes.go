package simulator

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/models"
)

type attribute struct {
	*models.Attribute
	index   int
	key     key
	sampler models.Sampler
}

// An update is one line of what an activity does to an attribute.
type update struct {
	*models.Update
	of      *attribute
	test    models.Test
	key     key
	sampler models.Sampler
}

type value struct {
	models.Value
	// drawn is set once the case has the attribute, and visible if the log shows it.
	drawn, visible bool
	// perBatch makes the text a prefix, which each event's batch completes.
	perBatch bool
}

// A revision keeps the value that an attribute had until an update replaced it.
type revision struct {
	attribute int
	old       value
}

// A ledger is where a bookkeeping label stands in a run.
type ledger struct {
	// text is the label that kept gives on day, or to the latest of the lots.
	text        string
	kept        models.Bookkeeping
	day         time.Time
	lots, cases int
}

// Attribute, Count and Took answer conditions, as a [models.Case].
func (c *instance) Attribute(attribute int) models.Value { return c.values[attribute].Value }

func (c *compiler) compileAttributes(p *program) error {
	p.attributes = make([]attribute, len(p.model.Attributes))
	activities := p.model.Activities()
	for i := range p.attributes {
		source, a := &p.model.Attributes[i], &p.attributes[i]
		*a = attribute{source, int(c.attributes.Intern(source.Name)), attributeKey.with(keyOf(source.Name)), models.NewSampler(source.Values, &source.Number)}
		for j := range a.Updates {
			u := &a.Updates[j]
			if _, ok := slices.BinarySearch(activities, u.Activity); !ok {
				continue
			}
			test, err := c.test(u.When, p.model)
			if err != nil {
				return fmt.Errorf("attribute %q: %w", a.Name, err)
			}
			activity := c.activities.Intern(u.Activity)
			p.updates = grow(p.updates, c.activities.Len())
			p.updates[activity] = append(p.updates[activity], update{u, a, test, a.key.with(keyOf(u.Activity)), models.NewSampler(u.Values, &u.Number)})
		}
	}
	return nil
}

// drawAttributes gives a case those of its version that it does not have yet.
func (e *engine) drawAttributes(c *instance) {
	c.values = grow(c.values, e.plan.attributes.Len())
	for i := range c.program.attributes {
		a := &c.program.attributes[i]
		if c.values[a.index].drawn {
			continue
		}
		v := value{drawn: true, visible: a.Visible}
		switch {
		case a.Bookkeeping.Per != "":
			e.plan.ledgers = grow(e.plan.ledgers, len(c.values))
			v.Text = e.plan.ledgers[a.index].post(a.Bookkeeping, time.UnixMilli(c.arrival).In(cmp.Or(c.program.model.Zone, time.UTC)))
			v.perBatch = a.Bookkeeping.Per == models.PerBatch
		case a.Late:
			v.Number, v.visible = math.NaN(), false
		default:
			v.Value = a.sampler.Sample(e.dice.stream(c.keyFor(a.Name).with(a.key)))
		}
		c.setValue(a.index, v)
	}
}

// post returns the label of the next case.
func (l *ledger) post(b models.Bookkeeping, arrival time.Time) string {
	switch b.Per {
	case models.PerBatch:
		return b.Prefix
	case models.PerLot:
		if l.lots == 0 || l.cases >= b.Cases {
			l.lots, l.cases, l.kept = l.lots+1, 0, models.Bookkeeping{}
		}
		if l.cases++; l.kept != b {
			l.text, l.kept = b.Numbered(l.lots), b
		}
	default:
		year, month, date := arrival.Date()
		if day := time.Date(year, month, date, 0, 0, 0, 0, time.UTC); l.kept != b || !day.Equal(l.day) {
			l.text, l.kept, l.day = b.Dated(day), b, day
		}
	}
	return l.text
}

// setValue changes an attribute, and keeps what the events so far had.
func (c *instance) setValue(attribute int, v value) {
	if len(c.events) > 0 {
		c.revisions = append(c.revisions, revision{attribute, c.values[attribute]})
	}
	c.values[attribute] = v
}

// logEvent adds to a case the event of a task that it has completed, and makes
// the updates of its activity.
func (e *engine) logEvent(c *instance, event *record) {
	h := &c.history[event.activity]
	h.count, h.lastEvent = h.count+1, int32(len(c.events))
	c.events = append(c.events, *event)
	e.heldEvents++
	if int(event.activity) < len(c.program.updates) {
		e.updateAttributes(c, event.activity)
	}
	c.events[h.lastEvent].revisions = int32(len(c.revisions))
}

func (e *engine) updateAttributes(c *instance, activity int32) {
	var updated *attribute
	for i := range c.program.updates[activity] {
		u := &c.program.updates[activity][i]
		k := c.key.with(u.key + key(c.history[activity].count))
		if from, to := u.Among.Ends(); u.of == updated || k.uniform() < from || k.uniform() >= to || u.test != nil && !u.test(c) {
			continue
		}
		updated = u.of
		drawn := u.sampler.Sample(e.dice.stream(k))
		c.setValue(u.of.index, value{Value: u.Apply(c.Attribute(u.of.index), drawn), drawn: true, visible: u.of.Visible})
	}
}
