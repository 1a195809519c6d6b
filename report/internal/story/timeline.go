package story

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A Version is a stretch on the timeline.
type Version struct {
	drift.Stretch
	Span
	Tip string
}

// Versions returns those that are wide enough to be seen.
func (s *Story) Versions() (versions []Version) {
	for _, r := range s.stretches {
		if span := s.Axis.span(r.From, r.To); span.Width >= 0.2 {
			tip := fmt.Sprintf("%s: %s, %s", nameOf(r), words.Count(s.read(r.To)-s.read(r.From), "case"), s.Axis.period(r.From, r.To))
			versions = append(versions, Version{r, span, tip})
		}
	}
	return versions
}

func nameOf(r drift.Stretch) string {
	if r.Changing {
		return "Changing"
	}
	return fmt.Sprint("Version ", r.Version)
}

// Unjudged returns the parts of the axis in which the detector could find nothing.
func (s *Story) Unjudged() (spans []Span) {
	for _, r := range s.unjudged() {
		spans = append(spans, s.Axis.span(r[0], r[1]))
	}
	return spans
}

// Volume returns an outline of how many cases began along a dated axis, in a square of side 100.
func (s *Story) Volume() string {
	const parts = 100
	var counts []int
	positions := s.Axis.positions(parts)
	for i := range parts {
		counts = append(counts, s.read(positions[i+1])-s.read(positions[i]))
	}
	var path strings.Builder
	most := max(slices.Max(counts), 1)
	for _, n := range counts {
		fmt.Fprintf(&path, "V%dh1", 100-100*n/most)
	}
	return "M0 100" + path.String() + "V100z"
}

// A Lane holds the changes of one perspective.
type Lane struct {
	Name string
	Pins []Pin
	// Rows is how many the pins take.
	Rows int
}

// A Pin is a change in a lane.
type Pin struct {
	*Change
	Span
	// Lesser is set if the change is mainly of another perspective.
	Lesser bool
	Row    int
}

// Lanes returns one for each perspective, if the detector names any.
func (s *Story) Lanes() []Lane {
	lanes := make([]Lane, len(perspectives))
	for i, p := range perspectives {
		lanes[i] = Lane{Name: p.lane, Rows: 1}
	}
	for _, c := range s.Changes {
		span, seen := s.Axis.span(c.Position, max(c.End, c.Position)), []int{indexOf(c.Perspective)}
		lanes[seen[0]].add(Pin{Change: c, Span: span})
		for _, cause := range c.Causes {
			if i := indexOf(cause.Perspective); cause.Perspective != "" && c.Detail != "" && !slices.Contains(seen, i) {
				seen = append(seen, i)
				lanes[i].add(Pin{Change: c, Span: span, Lesser: true})
			}
		}
	}
	named, unnamed := lanes[:len(lanes)-1], lanes[len(lanes)-1:]
	if !slices.ContainsFunc(named, func(l Lane) bool { return l.Pins != nil }) {
		return unnamed
	} else if unnamed[0].Pins == nil {
		return named
	}
	return lanes
}

// add puts a numbered pin in the first row in which it hides no other on a phone.
func (l *Lane) add(pin Pin) {
	const room, mostRows = 7, 4
	hides := func(other Pin) bool { return other.Detail != "" && other.Row == pin.Row && pin.Left-other.Left < room }
	for pin.Detail != "" && pin.Row < mostRows-1 && slices.ContainsFunc(l.Pins, hides) {
		pin.Row++
	}
	l.Pins, l.Rows = append(l.Pins, pin), max(l.Rows, pin.Row+1)
}
