package edits

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// An amount is a distribution as it is typed, or a factor on the one that is
// in place, such as x1.5.
type amount string

func (a amount) factor() (factor float64, ok bool, err error) {
	digits, ok := strings.CutPrefix(strings.ToLower(string(a)), "x")
	if !ok {
		return 0, false, nil
	}
	factor, err = strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || !(factor > 0 && factor <= 1e6) {
		return 0, true, fmt.Errorf("%q is not a factor; write such as x1.5 or x0.8", a)
	}
	return factor, true, nil
}

// resolve returns the distribution that a puts in the place of old.
func (a amount) resolve(old models.Distribution, parse func(string) (models.Distribution, error)) (models.Distribution, error) {
	if factor, ok, err := a.factor(); ok {
		return old.Scale(factor), err
	}
	return parse(string(a))
}

// A probability is typed as 0.25 or as 25%.
type probability float64

// UnmarshalText refuses a number outside 0 to 1.
func (p *probability) UnmarshalText(text []byte) error {
	digits, percent := strings.CutSuffix(string(text), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if percent {
		x /= 100
	}
	if err != nil || !(x >= 0 && x <= 1) {
		return fmt.Errorf("%q is not a probability; write such as 0.25 or 25%%", text)
	}
	*p = probability(x)
	return nil
}

func (p probability) String() string { return fmt.Sprintf("%.3g%%", 100*float64(p)) }

// longestHours is the limit on one line of a calendar, in bytes.
const longestHours = 1000

// A calendar is a list of opening hours, or the word always.
type calendar struct{ models.Calendar }

// UnmarshalNode reads the hours from a list, or from a text with commas.
func (c *calendar) UnmarshalNode(n yamlfile.Node) error {
	if strings.EqualFold(n.Text(), "always") {
		return nil
	}
	var lines []yamlfile.At[string]
	if err := n.Decode(&lines); err != nil {
		return err
	}
	if len(lines) == 0 {
		return errors.New("the calendar has no hours; write such as Mon-Fri 09:00-17:00, or always")
	}
	var all []models.Hours
	for _, line := range lines {
		if len(line.Value) > longestHours {
			return line.Errorf("the line is longer than %d bytes; write the calendar as a list", longestHours)
		}
		for _, text := range splitHours(line.Value) {
			hours, err := models.ParseHours(text)
			if err != nil {
				return line.Wrap(err)
			}
			all = append(all, hours)
		}
	}
	c.Calendar = models.NewCalendar(all...)
	return nil
}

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

// decodeShort reads a mapping into long, and anything else into short, which
// is the one field of long that most users need.
func decodeShort[Long, Short any](n yamlfile.Node, long *Long, short *Short) error {
	if n.IsMap() {
		return n.Decode(long)
	}
	return n.Decode(short)
}
