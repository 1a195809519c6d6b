package edits

import (
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// arrivalSections say when cases come.
type arrivalSections struct{ Arrivals *arrivals }

func (s arrivalSections) apply(m *models.Model) error {
	if s.Arrivals == nil {
		return nil
	}
	return s.Arrivals.pos.Wrap(s.Arrivals.apply(&m.Arrivals))
}

func (s arrivalSections) hasHalfway() bool { return s.Arrivals == nil || s.Arrivals.Calendar == nil }

type arrivals struct {
	Every    amount
	Calendar *calendar
	pos      yamlfile.Pos
}

// UnmarshalNode lets the time between cases stand alone.
func (a *arrivals) UnmarshalNode(n yamlfile.Node) error {
	type long arrivals
	a.pos = n.Pos
	return decodeShort(n, (*long)(a), &a.Every)
}

func (a *arrivals) apply(to *models.Arrivals) (err error) {
	if a.Calendar != nil {
		to.Calendar = a.Calendar.Calendar
	}
	if a.Every != "" {
		to.Gap, err = a.Every.resolve(to.Gap, parseGap)
	}
	return err
}

// parseGap takes a plain time as the mean, since cases seldom come by the clock.
func parseGap(text string) (models.Distribution, error) {
	if !strings.Contains(text, "(") {
		text = "exponential(" + text + ")"
	}
	return models.ParseDuration(text)
}

func blendArrivals(before, m *models.Model, t float64) {
	m.Arrivals.Gap = before.Arrivals.Gap.Blend(m.Arrivals.Gap, t)
}

func (c *comparison) arrivals() {
	old, now := c.before.Arrivals, c.after.Arrivals
	gap := c.note(drift.Time, "the time between arrivals", old.Gap.String(), now.Gap.String())
	hours := c.note(drift.Time, "the hours of arrivals", old.Calendar.String(), now.Calendar.String())
	c.Arrivals = gap || hours
}
