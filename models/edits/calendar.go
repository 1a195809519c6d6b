package edits

import (
	"errors"
	"strings"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/internal/zone"
	"github.com/driftbench/driftbench/models"
)

// longestHours is the limit on one line of a calendar, in bytes.
const longestHours = 1000

// A calendar is opening hours, perhaps with a zone and holidays of their own.
type calendar struct {
	// Calendar is what was given, and nothing else.
	models.Calendar
	keepsHours bool
	// scales is set if a magnitude moves the hours. That takes the key hours, as
	// a drift to hours that stand alone is weakened by giving it to fewer cases.
	scales bool
}

// UnmarshalNode lets the hours stand alone.
func (c *calendar) UnmarshalNode(n yamlfile.Node) error {
	var long calendarKeys
	if err := n.Decode(&long); err != nil {
		return err
	}
	c.Calendar = c.In(long.Zone.location).Except(long.Holidays.days)
	c.scales = n.IsMap() && long.Zone.location == nil && long.Holidays.days == nil
	if c.keepsHours = long.Hours == nil; !c.keepsHours {
		c.Calendar = c.WithHours(long.Hours.Calendar)
	} else if c.scales {
		return errors.New("the calendar is empty; give it hours, a zone or holidays")
	}
	return nil
}

func (*calendar) Schema() yamlfile.Schema { return yamlfile.SchemaOf[calendarKeys]() }

type calendarKeys struct {
	Hours    *hours   `yaml:",short" doc:"Weekly hours, such as Mon-Fri 09:00-17:00, or always."`
	Zone     timeZone `doc:"Its time zone, if not the model's. Such as Europe/Berlin or +02:00. A new entry keeps the keys that it leaves out."`
	Holidays holidays `doc:"Its holidays, if not the model's. Such as 2024-05-10, Dec 24-26, Easter+1, last Mon of May, or none."`
}

// over returns old with what c gives, which may be nil.
func (c *calendar) over(old models.Calendar) models.Calendar {
	switch {
	case c == nil:
		return old
	case c.keepsHours:
		return c.Or(old).WithHours(old)
	}
	return c.Or(old)
}

func (c *calendar) hasHalfway() bool { return c == nil || c.scales }

type timeZone struct{ location *time.Location }

// UnmarshalText reads a name or an offset.
func (z *timeZone) UnmarshalText(text []byte) (err error) {
	z.location, err = zone.Parse(string(text))
	return err
}

// isNone reports whether a value is the word that takes a habit away.
func isNone(n yamlfile.Node) bool { return strings.EqualFold(n.Text(), "none") }

// parseLines parses the items of a list, or of a text, as split parts them.
func parseLines[T any](n yamlfile.Node, split func(string) []string, parse func(string) (T, error)) (all []T, err error) {
	var lines []yamlfile.At[string]
	if err := n.Decode(&lines); err != nil {
		return nil, err
	}
	for _, line := range lines {
		if len(line.Value) > longestHours {
			return nil, line.Errorf("the line is longer than %d bytes; write it as a list", longestHours)
		}
		for _, text := range split(line.Value) {
			item, err := parse(text)
			if err != nil {
				return nil, line.Wrap(err)
			}
			all = append(all, item)
		}
	}
	return all, nil
}

type holidays struct{ days *models.Holidays }

// UnmarshalNode reads a list, a text with commas, or none.
func (h *holidays) UnmarshalNode(n yamlfile.Node) (err error) {
	var all []models.Holiday
	if !isNone(n) {
		all, err = parseLines(n, func(line string) []string { return strings.Split(line, ",") }, models.ParseHoliday)
	}
	if err == nil {
		h.days, err = models.NewHolidays(all...)
	}
	return err
}

func (*holidays) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]string]() }

type hours struct{ models.Calendar }

// UnmarshalNode reads a list, a text with commas, or always.
func (h *hours) UnmarshalNode(n yamlfile.Node) error {
	if strings.EqualFold(n.Text(), "always") {
		return nil
	}
	all, err := parseLines(n, splitHours, models.ParseHours)
	if err == nil && len(all) == 0 {
		return errors.New("the calendar has no hours; write such as Mon-Fri 09:00-17:00, or always")
	}
	h.Calendar = models.NewCalendar(all...)
	return err
}

func (*hours) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]string]() }

// instants are a calendar in which a lone time, such as Fri 16:00, is a moment.
type instants struct{ models.Calendar }

// UnmarshalNode reads a list, or a text with commas.
func (i *instants) UnmarshalNode(n yamlfile.Node) error {
	all, err := parseLines(n, splitHours, models.ParseTimes)
	if err == nil && len(all) == 0 {
		return errors.New("there is no time; write such as 02:00 or Mon-Fri 16:00")
	}
	i.Calendar = models.NewCalendar(all...)
	return err
}

func (*instants) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]string]() }

// splitHours splits a line at its commas. Days with no times share the next
// ones, as in "Mon, Wed 9-17", and times with no days share the last ones, as in
// "Mon-Fri 9-12, 13-17".
func splitHours(line string) (all []string) {
	var days []string
	timed := false // whether the days have had times
	for part := range strings.SplitSeq(line, ",") {
		digit := strings.IndexAny(part+"0", "0123456789")
		if day := strings.TrimSpace(part[:digit]); day != "" && timed {
			days, timed = []string{day}, false
		} else if day != "" || len(days) == 0 {
			days = append(days, day)
		}
		if times := part[digit:]; times != "" {
			for _, day := range days {
				all = append(all, day+" "+times)
			}
			timed = true
		}
	}
	if !timed {
		all = append(all, days...)
	}
	return all
}

// calendarTerms notes a new zone or new holidays for the conditions that ask.
// What they do to a calendar shows where that is compared.
func (c *comparison) calendarTerms() {
	text := func(m *models.Model, when models.Condition) string {
		if strings.Contains(string(when), "holiday(") {
			return m.Zone.String() + " with the holidays " + m.Holidays.String()
		}
		return m.Zone.String()
	}
	if c.before.Zone == c.after.Zone && c.before.Holidays == c.after.Holidays {
		return
	}
	for i := range c.after.Nodes {
		n := &c.after.Nodes[i]
		perspective, activities := drift.Time, []string{n.Name}
		if n.Kind != models.Task {
			activities = activitiesAt(c.now, c.now.Out[n.ID])
		}
		if n.Kind.IsChoice() {
			perspective = drift.ControlFlow
		}
		for _, when := range conditions(n) {
			if when.AsksCalendar(c.before) && c.note(perspective, "the calendar at "+label(n), text(c.before, *when), text(c.after, *when), activities...) {
				break
			}
		}
	}
}
