package records

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// A state is what a record's lifecycle value means.
type state uint8

const (
	unstated state = iota // which means complete
	completed
	started
	aborted
	unknown    // an event, which ends no start
	otherState // of the XES lifecycle extension
	foreign    // to it
	states     // how many there are
)

// stateWords holds the values of the XES lifecycle extension, and other words for them.
var stateWords = func() map[string]state {
	all := map[string]state{}
	for s, words := range map[state]string{
		completed:  "complete completed completion end ended finish finished done stop",
		started:    "start started starting begin begun began",
		aborted:    "ate_abort pi_abort abort aborted",
		unknown:    "unknown undefined unspecified other",
		otherState: "schedule scheduled assign assigned reassign reassigned withdraw withdrawn suspend suspended resume resumed autoskip manualskip",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = s
		}
	}
	return all
}()

func stateOf(value string) state {
	if value = strings.TrimSpace(value); IsMissing(value) {
		return unstated
	}
	if s, known := stateWords[strings.ToLower(value)]; known {
		return s
	}
	return foreign
}

// A lifecycle holds the state of each record.
type lifecycle struct {
	state   paged[state]
	inState [states]int
	// Values other than start and complete are kept, in case they are a business's own.
	words       eventlog.Names
	recentWords recent
	meaning     []state      // of each word
	word        paged[int32] // its code plus one
}

func (l *lifecycle) addState(row int32, value string) {
	s := unstated
	switch value {
	case "":
	case "complete":
		s = completed
	case "start":
		s = started
	default:
		code := l.recentWords.intern(&l.words, value)
		if int(code) == len(l.meaning) {
			l.meaning = append(l.meaning, stateOf(value))
		}
		s = l.meaning[code]
		l.word.set(row, code+1)
	}
	l.state.set(row, s)
	l.inState[s]++
}

// value returns a record's lifecycle as the file has it.
func (l *lifecycle) value(row int32) string {
	if code := l.word.get(row); code > 0 {
		return l.words.Name(code - 1)
	}
	return [states]string{completed: "complete", started: "start"}[l.state.get(row)]
}

// settleLifecycle makes every record an event where the lifecycle field holds
// a business's own states, and keeps those as an attribute.
func (b *Builder) settleLifecycle() {
	defer func() { b.word = paged[int32]{} }()
	if !b.holdsOwnStates() {
		return
	}
	tell, reason := b.Notef, "is never complete"
	if b.inState[started] > 0 { // then another word may stand for complete
		tell = b.Doubtf
	}
	if b.inState[completed] > 0 {
		reason = "pairs no start with a completion"
	}
	tell("the lifecycle %s, so every record is an event", reason)
	if !b.schema.NoAttributes && b.ofEvents.byName[LifecycleKey] == nil {
		values := &Attribute{name: LifecycleKey, least: eventlog.Text}
		for row := range b.count {
			values.Add(row, b.value(row))
		}
		b.ofEvents.all = append(b.ofEvents.all, values)
	}
	b.state = paged[state]{}
}

// holdsOwnStates reports whether nothing completes, or no activity both starts
// and completes and the words are not those of the standard.
func (b *Builder) holdsOwnStates() bool {
	n := b.inState
	if n[completed] == 0 {
		return n[aborted]+n[unknown]+n[otherState]+n[foreign] > 0 || n[started] > 0 && n[unstated] == 0
	}
	if n[started]+n[foreign] == 0 {
		return false
	}
	seen := make([][states]bool, b.log.Activities.Len())
	standard := false
	for row := range b.count {
		s, of := b.state.get(row), &seen[b.activity.get(row)]
		if of[s] = true; of[started] && of[completed] {
			return false
		}
		standard = standard || s == completed && strings.EqualFold(b.value(row), "complete")
	}
	return !standard || 2*n[foreign] >= int(b.count)
}

// findLifecycle finds a lifecycle under a name like "status", and the
// instance column that goes with a lifecycle.
func (h *header) findLifecycle(r *roles, given eventlog.Columns) {
	if r.lifecycle == absent && r.start == nil && given.Lifecycle == "" {
		hasStart := func(values []string) bool {
			return slices.ContainsFunc(values, func(value string) bool { return len(value) < 10 && stateOf(value) == started })
		}
		found := h.where(r.all(), hasStart)
		if i := slices.IndexFunc(found, func(column int) bool { return h.pairs(r, column) }); i >= 0 {
			r.lifecycle = found[i]
		}
	}
	if r.lifecycle == absent || slices.Contains(r.activity, r.lifecycle) {
		r.lifecycle = absent // as part of the activity, each state is an activity of its own
		return
	}
	usual := instanceNames
	if plain(h.name(r.lifecycle)) == "registrationtype" { // bupaR pairs these by ACTIVITY_id
		usual = append(slices.Clip(usual), plain(h.name(r.activity...))+"id")
	}
	r.instance = h.find(given.Instance, usual)
}

// pairs reports whether a column's starts and completions are mostly those of
// one activity in one case, where a business's status moves on from one activity
// to the next. A sample with nothing but starts passes too.
func (h *header) pairs(r *roles, column int) bool {
	seen := map[[2]string][states]bool{}
	for _, row := range h.sample {
		key := [2]string{cell(row, r.id), cell(row, r.activity[0])}
		of := seen[key]
		of[stateOf(cell(row, column))] = true
		seen[key] = of
	}
	var both, starts, completions, others int
	for _, of := range seen {
		switch {
		case of[started] && of[completed]:
			both++
		case of[started]:
			starts++
		case of[completed]:
			completions++
		case of[foreign]:
			others++
		}
	}
	return both+completions+others == 0 || both > others && both >= min(starts, completions)
}
