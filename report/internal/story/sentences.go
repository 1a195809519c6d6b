package story

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A perspective has a name for its lane, and one for the subject of a sentence.
type perspective struct {
	drift.Perspective
	lane, subject string
}

var perspectives = []perspective{
	{drift.ControlFlow, "Flow of work", "the flow of work"},
	{drift.Time, "Timing", "the timing"},
	{drift.Resource, "People", "the staffing"},
	{drift.Data, "Case data", "the data of the cases"},
	{drift.Dependency, "Dependencies", "a dependency within cases"},
	{"", "Changes", "the process"}, // for a detector that names none
}

// indexOf takes an unknown perspective for none.
func indexOf(p drift.Perspective) (i int) {
	for i < len(perspectives)-1 && perspectives[i].Perspective != p {
		i++
	}
	return i
}

// opening says when detection i was, and of what kind.
func (s *Story) opening(i int) string {
	d, a := s.Found.Detections[i], s.Axis
	what, isSlow := perspectives[indexOf(d.Perspective)].subject+" changed", d.End > d.Position
	if isSlow {
		what += " gradually"
	} else if d.Shape == drift.Recurring {
		what += " back"
	}
	switch {
	case !a.Dated() && isSlow:
		return fmt.Sprintf("From position %s to %s, %s", words.Int(d.Position), words.Int(d.End), what)
	case !a.Dated():
		return fmt.Sprintf("At position %s, %s", words.Int(d.Position), what)
	case isSlow:
		return fmt.Sprintf("From %s, %s", a.period(d.Position, d.End), what)
	}
	at, crowded := a.time(d.Position), false
	for _, other := range s.Found.Detections[max(i-1, 0):min(i+2, len(s.Found.Detections))] {
		crowded = crowded || other.Position != d.Position && max(a.time(other.Position)-at, at-a.time(other.Position)) < day
	}
	when := "Around"
	if d.Interval != [2]int{} && a.time(d.Interval[1])/day == a.time(d.Interval[0])/day {
		when = "On"
	}
	return fmt.Sprintf("%s %s, %s", when, a.date(at, crowded), what)
}

// Figures are a cause taken apart. One that has not the usual form is all Name.
type Figures struct {
	Name, Before, After string
	// Bars are the two figures as parts of a whole, or of the greater.
	Bars [2]Place

	rose bool
	// ofCases is set if Name is an activity, and the figures are shares of cases.
	ofCases bool
}

var usualForm = regexp.MustCompile(`(?s)^(.+): ([^:→]{1,40}) → ([^:→]{1,40})$`)

func figuresOf(cause drift.Cause) Figures {
	parts := usualForm.FindStringSubmatch(cause.Text)
	if parts == nil || cause.Before == cause.After {
		return Figures{Name: words.Text(cause.Text)}
	}
	f := Figures{Name: words.Text(parts[1]), Before: words.Text(parts[2]), After: words.Text(parts[3]), rose: cause.After > cause.Before}
	isShare, whole := strings.HasSuffix(f.After, "%"), max(cause.Before, cause.After)
	if f.ofCases = isShare && len(cause.Activities) == 1 && bidi.Strip(parts[1]) == cause.Activities[0]; isShare {
		whole = max(whole, 1)
	}
	if min(cause.Before, cause.After) >= 0 {
		f.Bars = [2]Place{Place(100 * cause.Before / whole), Place(100 * cause.After / whole)}
	}
	if f.ofCases {
		f.Name = "Cases with " + f.Name
	}
	return f
}

// sentence has no full stop.
func (f Figures) sentence() string {
	if f.Before == "" {
		return strings.TrimSuffix(f.Name, ".")
	}
	subject, verb := "“"+f.Name+"”", "fell"
	if f.ofCases {
		subject = "the share of c" + f.Name[1:]
	}
	if f.rose {
		verb = "rose"
	}
	return fmt.Sprintf("%s %s from %s to %s", subject, verb, f.Before, f.After)
}

// An Aside tells of something that the findings leave out.
type Aside struct{ Topic, Text string }

var topics = map[drift.NoteKind]string{
	drift.CycleNote: "A habit", drift.StaffingNote: "A habit", drift.ExportNote: "The export", drift.IgnoredNote: "Left out", drift.ShortNote: "Too short",
}

// Asides tell what was filtered, set aside, not judged, or taken for no change.
func (s *Story) Asides() (asides []Aside) {
	const most = 100
	add := func(topic string, texts ...string) {
		for _, text := range texts {
			asides = append(asides, Aside{topic, words.Text(text)})
		}
	}
	add("Filtered", s.Filters()...)
	if judged := s.judged(); judged[0] < judged[1] {
		for _, r := range s.unjudged() {
			add("Not judged", fmt.Sprintf("The detector could not judge %s, from %s.", words.Count(s.read(r[1])-s.read(r[0]), "case"), s.Axis.period(r[0], r[1])))
		}
	}
	for _, note := range s.Found.Notes {
		add(cmp.Or(topics[note.Kind], "Note"), note.Text)
	}
	add("Set aside", s.Summary.Warnings()...)
	add("Reading", s.Summary.Notes...)
	if len(asides) > most {
		asides = append(asides[:most], Aside{"More", words.Count(len(asides)-most, "further note") + " would not fit."})
	}
	return asides
}

// unjudged returns the ranges of positions in which the detector could find nothing.
func (s *Story) unjudged() (ranges [][2]int) {
	judged := s.judged()
	for _, r := range [][2]int{{0, judged[0]}, {judged[1], s.Found.Cases}} {
		if s.read(r[0]) < s.read(r[1]) {
			ranges = append(ranges, r)
		}
	}
	return ranges
}

// Filters has a sentence for each part of the filter.
func (s *Story) Filters() (sentences []string) {
	add := func(format, joint string, activities []string) {
		var names []string
		for _, name := range activities {
			names = append(names, words.Name(name))
		}
		if names != nil {
			sentences = append(sentences, fmt.Sprintf(format, strings.Join(names, joint)))
		}
	}
	add("Only the cases with %s were read.", " and ", s.Filter.CasesWith)
	add("The cases with %s were left out.", " or ", s.Filter.CasesWithout)
	add("Only the events of %s were read.", ", ", s.Filter.Keep)
	add("The events of %s were left out.", ", ", s.Filter.Drop)
	return sentences
}
