package simulator

import (
	"github.com/driftbench/driftbench/models"
)

type attribute struct {
	*models.Attribute
	index   int
	key     key
	sampler models.Sampler
}

type value struct {
	models.Value
	// drawn is set once the case has the attribute, and visible while the log shows it.
	drawn, visible bool
}

// Attribute, Count and Took answer conditions, as a [models.Case].
func (c *instance) Attribute(attribute int) models.Value { return c.values[attribute].Value }

func (c *compiler) compileAttributes(p *program) error {
	p.attributes = make([]attribute, len(p.model.Attributes))
	for i := range p.attributes {
		a := &p.model.Attributes[i]
		p.attributes[i] = attribute{a, int(c.attributes.Intern(a.Name)), attributeKey.with(keyOf(a.Name)), models.NewSampler(a.Values, &a.Number)}
	}
	return nil
}

// drawAttributes gives a case those of its version that it does not have yet.
func (e *engine) drawAttributes(c *instance) {
	c.values = grow(c.values, e.plan.attributes.Len())
	for i := range c.program.attributes {
		a := &c.program.attributes[i]
		if v := &c.values[a.index]; !v.drawn {
			*v = value{a.sampler.Sample(e.dice.stream(c.dataKey.with(a.key))), true, a.Visible}
		}
	}
}

// logEvent adds to a case the event of a task that it has completed.
func (e *engine) logEvent(c *instance, event record) {
	c.history[event.activity] = history{c.history[event.activity].count + 1, int32(len(c.events))}
	c.events = append(c.events, event)
	e.heldEvents++
}
