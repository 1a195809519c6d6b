package edits

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// defaultLeave is the length of leave that states none, in seconds.
const defaultLeave = 7 * 24 * 3600

// A roster is the keys of a pool that say who is there, and when.
type roster struct {
	Calendar *calendar `doc:"When the resources work."`
	Shifts   *shifts   `doc:"Up to 100 calendars in place of one, or none. Resources are dealt out to them in turn, so list one twice to double it. With a rota, one may be off."`
	Rota     *lapse    `doc:"The time after which everyone moves to the next shift, such as 1w; or none. Turns count from Monday 1970-01-05, 00:00 local time."`
	Leave    *leave    `doc:"Absence, or none. A task in hand is finished."`
	Replace  int       `doc:"How many of the longest-serving leave for good. Newcomers, with new names, take their seats and shifts."`
	Turnover *yearly   `doc:"The part of the pool that is replaced in a year, such as 20%: one at a time at random, and 10000 in all at most."`
}

// A lapse is a span of time in seconds. The word none makes it 0.
type lapse float64

// UnmarshalNode reads such as 4h, or none.
func (l *lapse) UnmarshalNode(n yamlfile.Node) error {
	var text string
	if err := n.Decode(&text); err != nil || isNone(n) {
		return err
	}
	seconds, err := models.ParseSeconds(text)
	*l = lapse(seconds)
	return err
}

func (*lapse) Schema() yamlfile.Schema { return yamlfile.SchemaOf[string]() }

func (l lapse) String() string {
	if l == 0 {
		return "none"
	}
	return models.Fixed(float64(l)).String()
}

// A yearly is a part of a pool in each year, which may be above 100%.
type yearly float64

// UnmarshalText reads such as 0.2 or 20%.
func (y *yearly) UnmarshalText(text []byte) error {
	digits, percent := strings.CutSuffix(string(text), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil {
		return fmt.Errorf("%q is not a turnover; write the part of the pool that leaves in a year, such as 20%%", text)
	}
	if *y = yearly(x); percent {
		*y /= 100
	}
	return nil
}

// shifts are a list of calendars, with nil for the word off.
type shifts []*calendar

// UnmarshalNode reads a list, or none.
func (s *shifts) UnmarshalNode(n yamlfile.Node) error {
	var items []yamlfile.Node
	if err := n.Decode(&items); err != nil || isNone(n) {
		return err
	}
	*s = make(shifts, len(items))
	for i, item := range items {
		if !strings.EqualFold(item.Text(), "off") {
			(*s)[i] = &calendar{}
			if err := item.Decode((*s)[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (*shifts) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]calendar]() }

type leave struct {
	Share  *probability `yaml:",short" doc:"The part of their time that people are away, up to 95%."`
	Length lapse        `doc:"Each person's time is cut into such spans, from a day of their own, and each is leave or not by chance. By default 1w."`
}

// UnmarshalNode lets the share stand alone.
func (l *leave) UnmarshalNode(n yamlfile.Node) error {
	if isNone(n) {
		l.Share = new(probability)
		return nil
	}
	type long leave
	return n.Decode((*long)(l))
}

func (*leave) Schema() yamlfile.Schema {
	type long leave
	return yamlfile.Either(none, yamlfile.SchemaOf[long]())
}

func (r roster) hasHalfway() bool {
	if r.Shifts != nil && (len(*r.Shifts) == 0 || slices.ContainsFunc(*r.Shifts, func(c *calendar) bool { return c == nil || !c.hasHalfway() })) {
		return false
	}
	return r.Rota == nil && r.Calendar.hasHalfway()
}

func (r roster) change(to *models.Pool) error {
	if r.Replace < 0 || r.Replace > models.MaxResources {
		return fmt.Errorf("replace is %d; use 1 to %d", r.Replace, models.MaxResources)
	}
	to.Replaced += r.Replace
	setIf(&to.Turnover, r.Turnover)
	if r.Leave != nil {
		setIf(&to.Leave.Share, r.Leave.Share)
		if to.Leave.Length = cmp.Or(float64(r.Leave.Length), to.Leave.Length, defaultLeave); r.Leave.Share == nil && to.Leave.Share == 0 {
			return errors.New("the leave has no share; add one, such as share: 10%")
		}
	}
	r.changeHours(to)
	return nil
}

// changeHours lets new hours replace the shifts. Shifts take their zone and
// holidays from the pool's calendar.
func (r roster) changeHours(to *models.Pool) {
	to.Calendar = r.Calendar.over(to.Calendar)
	var all []models.Shift
	switch {
	case r.Shifts != nil:
		for _, c := range *r.Shifts {
			all = append(all, models.Shift{Calendar: c.over(to.Calendar), Off: c == nil})
		}
	case r.Calendar == nil || r.Calendar.keepsHours:
		for _, s := range to.Shifts {
			all = append(all, models.Shift{Calendar: r.Calendar.over(s.Calendar), Off: s.Off})
		}
	}
	if to.Shifts = all; len(all) < 2 {
		to.Rota = 0
	}
	setIf(&to.Rota, r.Rota)
}

// setIf replaces a number by one that was given.
func setIf[T ~float64](to *float64, given *T) {
	if given != nil {
		*to = float64(*given)
	}
}

func wholeBetween(a, b int, t float64) int {
	return int(math.Round(between(float64(a), float64(b), t)))
}

// hoursOf returns the calendar of a pool's shift, or that of the whole pool.
func hoursOf(p models.Pool, shift int) models.Calendar {
	if len(p.Shifts) == 0 {
		return p.Calendar
	}
	return p.Shifts[shift%len(p.Shifts)].Calendar
}

func blendRoster(old models.Pool, p *models.Pool, t float64) {
	p.Calendar, p.Shifts = hoursOf(old, 0).Blend(p.Calendar, t), slices.Clone(p.Shifts)
	for i, s := range p.Shifts {
		p.Shifts[i].Calendar = hoursOf(old, i).Blend(s.Calendar, t)
	}
	if old.Leave.Share > 0 {
		p.Leave.Length = between(old.Leave.Length, p.Leave.Length, t)
	}
	p.Leave.Share = max(0, between(old.Leave.Share, p.Leave.Share, t))
	p.Turnover = max(0, between(old.Turnover, p.Turnover, t))
	p.Replaced = wholeBetween(old.Replaced, p.Replaced, t)
}

func hoursText(p *models.Pool) string {
	if len(p.Shifts) == 0 {
		return p.Calendar.String()
	}
	var texts []string
	for _, s := range p.Shifts {
		if s.Off {
			texts = append(texts, "off")
		} else {
			texts = append(texts, s.Calendar.String())
		}
	}
	if p.Rota > 0 {
		return strings.Join(texts, " / ") + ", in turns of " + lapse(p.Rota).String()
	}
	return strings.Join(texts, " / ")
}

func leaveText(l models.Leave) string {
	if l.Share == 0 {
		return "none"
	}
	return fmt.Sprintf("%s, in spans of %s", probability(l.Share), lapse(l.Length))
}
