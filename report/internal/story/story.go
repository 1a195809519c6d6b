// Package story turns what a detector found in one log into the parts of a page
// for people who know the process, and not the detector. It words and places them;
// the templates in report/page give them their markup.
package story

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"sync"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/words"
)

// mostListed is how many changes get a sentence.
const mostListed = 500

// A Source is what a story is made of.
type Source struct {
	// Log is what the detector read, and what Filter left of the whole log. Found and
	// Curves count in the whole log, to which Numbering relates it unless that is nil.
	Log       *eventlog.Log
	Filter    eventlog.Filter
	Numbering *eventlog.Numbering
	Summary   eventlog.Summary
	Found     drift.Detections
	Curves    []detectors.Curve
}

// A Story is the content of the page.
type Story struct {
	Source
	Axis Axis
	// Changes are the first detections, and Unlisted counts the rest.
	Changes  []*Change
	Unlisted int

	stretches []drift.Stretch
	charts    []Chart
	uncut     func() (from, to int)
}

// A Change is a detection, with its number on the page.
type Change struct {
	drift.Detection
	Number int
	// Opening says when it was and of what kind, and Claim what differs and by how much.
	Opening, Claim string
	// Detail is the markup of [Story.Compare], if the page has room for it.
	Detail template.HTML
}

// New words the changes. Their details take more work, and are left to the caller.
func New(source Source) *Story {
	s := &Story{Source: source, stretches: source.Found.Stretches(), uncut: sync.OnceValues(func() (int, int) { return detectors.Uncut(source.Log) })}
	s.Axis = newAxis(s)
	found := s.Found.Detections
	for i, d := range found[:min(len(found), mostListed)] {
		c := &Change{Detection: d, Number: i + 1, Opening: s.opening(i)}
		if len(d.Causes) > 0 {
			c.Claim = figuresOf(d.Causes[0]).sentence()
		}
		s.Changes = append(s.Changes, c)
	}
	s.Unlisted, s.charts = len(found)-len(s.Changes), s.newCharts()
	return s
}

// read returns how many of the cases before a position the detector read.
func (s *Story) read(position int) int {
	if s.Numbering == nil {
		return min(position, s.Log.Len())
	}
	return s.Numbering.Filtered(position)
}

// position is the reverse of [Story.read].
func (s *Story) position(c int) int {
	if s.Numbering == nil {
		return c
	}
	return s.Numbering.Original(c)
}

// Strongest returns the changes by falling score.
func (s *Story) Strongest() []*Change {
	return slices.SortedStableFunc(slices.Values(s.Changes), func(a, b *Change) int { return cmp.Compare(b.Score, a.Score) })
}

// Detailed returns the changes that have their details, in order.
func (s *Story) Detailed() []*Change {
	return slices.DeleteFunc(slices.Clone(s.Changes), func(c *Change) bool { return c.Detail == "" })
}

// Size gives the size and the period of what was read.
func (s *Story) Size() string {
	if s.Log.Events() == 0 {
		return words.Count(s.Log.Len(), "value") + "."
	}
	text := words.Count(s.Log.Len(), "case")
	if s.Log.Len() < s.Found.Cases {
		text = fmt.Sprintf("%s of the log's %s", words.Int(s.Log.Len()), words.Count(s.Found.Cases, "case"))
	}
	used, activities := make([]bool, s.Log.Activities.Len()), 0
	for _, a := range s.Log.Activity {
		if !used[a] {
			used[a], activities = true, activities+1
		}
	}
	text += fmt.Sprintf(", with %s of %s", words.Count(s.Log.Events(), "event"), words.Count(activities, "activity"))
	if a := s.Axis; a.first != eventlog.NoTime {
		text += fmt.Sprintf(", from %s to %s", a.date(a.first, false), a.date(a.last, false))
	}
	return text + "."
}

// Verdict says how often the process changed.
func (s *Story) Verdict() string {
	switch n, judged := len(s.Found.Detections), s.judged(); {
	case n == 1:
		return "One change was found."
	case n > 1:
		return words.Int(n) + " changes were found."
	case judged[0] == judged[1]:
		return "Nothing could be judged."
	}
	return "No change was found."
}

func (s *Story) judged() [2]int { return *cmp.Or(s.Found.Analysed, &[2]int{0, s.Found.Cases}) }
