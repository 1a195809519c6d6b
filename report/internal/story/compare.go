package story

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/contrast"
	"github.com/driftbench/driftbench/report/internal/words"
)

const mostCauses = 8

// A Comparison is the detail of a change.
type Comparison struct {
	*Change
	// Placing says how sure its place is.
	Placing string
	Figures []Figures
	// Chart is the curve that it rests on, if there is one.
	Chart *Chart
	// Sides is empty if the change has no cases on one side. So is all below.
	Sides         []Side
	Caveats       []string
	Distributions []contrast.Distribution
	// Maps has that of the main paths, and perhaps one with more.
	Maps []Map
}

// Compare returns the detail of a change. If the detector names no cause, the
// greatest difference becomes the change's claim.
func (s *Story) Compare(c *Change) (Comparison, error) {
	out := Comparison{Change: c, Placing: s.placing(c.Detection)}
	for _, cause := range c.Causes[:min(len(c.Causes), mostCauses)] {
		out.Figures = append(out.Figures, figuresOf(cause))
	}
	if i := slices.IndexFunc(s.charts, func(ch Chart) bool { return ch.explains == nil || slices.Contains(ch.explains, c.Position) }); i >= 0 {
		out.Chart = s.charts[i].sharpest()
	}
	sides, caveats := s.sides(c.Detection)
	if sides[contrast.Before][0] >= sides[contrast.Before][1] || sides[contrast.After][0] >= sides[contrast.After][1] {
		out.Caveats = []string{"One side of this change has no cases, so there is nothing to compare."}
		return out, nil
	}
	both := contrast.New(s.Log, sides, c.Detection)
	out.Distributions, out.Caveats = both.Distributions(), caveats
	for side, r := range sides {
		out.Sides = append(out.Sides, s.side(both, side, r, out.Distributions))
	}
	if out.Chart != nil {
		out.Chart.Sides = out.Sides
	}
	if len(c.Causes) == 0 {
		c.Claim = "the detector names no cause, and the cases on either side look much alike"
		if len(out.Distributions) > 0 {
			if cause, differs := out.Distributions[0].Cause(); differs {
				c.Claim = figuresOf(cause).sentence()
				out.Caveats = append(out.Caveats, "The detector names no cause, so the heading gives the greatest difference between the two sides.")
			}
		}
	}
	var err error
	out.Maps, err = mapsOf(both)
	return out, err
}

// Steady returns the process of a log in which no change was found, as a comparison
// with one side. It is nil if there are changes, or no events.
func (s *Story) Steady() (*Comparison, error) {
	if len(s.Changes) > 0 || s.Log.Events() == 0 {
		return nil, nil
	}
	all := [2]int{0, s.Log.Len()}
	both := contrast.New(s.Log, [2][2]int{all, all}, drift.Detection{})
	side := s.side(both, contrast.Before, all, nil)
	side.Name, side.Version = "Throughout", ""
	maps, err := mapsOf(both)
	return &Comparison{Change: &Change{}, Sides: []Side{side}, Maps: maps}, err
}

func (s *Story) placing(d drift.Detection) string {
	text := []string{fmt.Sprintf("The change comes after %s of the log.", words.Count(d.Position, "case"))}
	if d.Interval[0] < d.Interval[1] {
		text = append(text, fmt.Sprintf("With 95%% confidence it began in the span from %s.", s.Axis.period(d.Interval[0], d.Interval[1]+1)))
	}
	if !d.AlarmTime.IsZero() {
		text = append(text, fmt.Sprintf("The detector could have raised its alarm on %s.", s.Axis.date(eventlog.TimeOf(d.AlarmTime), false)))
	} else if d.Alarm > 0 {
		text = append(text, fmt.Sprintf("The detector could have raised its alarm at position %s.", words.Int(d.Alarm)))
	}
	if d.Score != 0 {
		text = append(text, fmt.Sprintf("Its score, on the detector's own scale, is %s.", words.Number(d.Score, 3)))
	}
	return strings.Join(text, " ")
}
