package edits

import (
	"errors"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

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
