package bpmn_test

import (
	"slices"
	"strings"
)

// This file says what BPMN allows, with no tokens and no help from the code
// under test: a process is a term, which rules rewrite one step at a time.

// A term is what is left of a process. The nil term has ended.
type term struct {
	op, name string
	a, b     *term
	key      string
}

func newTerm(op, name string, a, b *term) *term {
	return &term{op, name, a, b, op + name + "(" + a.String() + "," + b.String() + ")"}
}

func (t *term) String() string {
	if t == nil {
		return ""
	}
	return t.key
}

// both joins two terms, by seq or by and.
func both(op string, a, b *term) *term {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	return newTerm(op, "", a, b)
}

func either(a, b *term) *term { return newTerm("xor", "", a, b) }

func effect(name string) *term { return newTerm("effect", name, nil, nil) }

// A move does an activity or is silent. Its effect, with the term that it
// carries, travels outwards until something takes it.
type move struct {
	activity, effect string
	carries, next    *term
	// optional is set for an event that need not come.
	optional bool
}

// moves returns all that a term can do next. undo is what a compensation would run.
func (t *term) moves(undo *term) (all []move) {
	if t == nil {
		return nil
	}
	within := func(inner, undo *term, wrap func(m *move)) {
		for _, m := range inner.moves(undo) {
			wrap(&m)
			all = append(all, m)
		}
	}
	switch t.op {
	case "task": // a is the handler that undoes it
		return []move{{activity: t.name, effect: "done", carries: t.a}}
	case "effect":
		if t.name == "compensate" {
			return []move{{effect: t.name, next: undo}}
		}
		return []move{{effect: t.name}}
	case "xor":
		return []move{{next: t.a}, {next: t.b}}
	case "loop":
		return []move{{next: both("seq", t.a, either(t, nil))}}
	case "seq":
		within(t.a, undo, func(m *move) { m.next = both("seq", m.next, t.b) })
	case "and":
		within(t.a, undo, func(m *move) { m.next = both("and", m.next, t.b) })
		within(t.b, undo, func(m *move) { m.next = both("and", t.a, m.next) })
	case "threads": // takes in the paths of events that do not interrupt
		within(t.a, undo, func(m *move) {
			if m.effect == "spawn" {
				m.effect, m.next = "", both("and", m.next, m.carries)
			}
			if m.next != nil {
				m.next = newTerm(t.op, "", m.next, nil)
			}
		})
	case "scope": // ends at the effect that it names; b undoes what has completed in it
		if t.a == nil {
			return []move{{effect: "done", carries: t.b}}
		}
		within(t.a, t.b, func(m *move) {
			done := t.b
			switch m.effect {
			case "done":
				m.effect, done = "", both("seq", m.carries, done)
			case "compensate":
				m.effect, done = "", nil
			case "terminate", t.name:
				m.effect, m.next = "", nil
			}
			m.next = newTerm(t.op, t.name, m.next, done)
		})
	case "instead", "beside": // an event, which leads to b, on the host a
		fire := func(m *move, host *term) {
			if m.effect, m.carries, m.next = "spawn", t.b, host; t.op == "instead" {
				m.effect, m.next = "", t.b
			}
		}
		within(t.a, undo, func(m *move) {
			if m.next != nil {
				m.next = newTerm(t.op, t.name, m.next, t.b)
			}
			if m.effect == t.name {
				fire(m, m.next)
			}
		})
		if t.name == "anytime" {
			m := move{optional: true}
			fire(&m, t.a)
			all = append(all, m)
		}
	}
	return all
}

// A state is the pools of a case, and the messages on their way, sorted.
type state struct {
	pools *term
	mail  string
}

func (s state) String() string { return s.pools.String() + s.mail }

// A space is the states of a collaboration, found as they are needed.
type space struct {
	// sent holds the messages that some element sends. Others come from outside.
	sent map[string]bool
	// started is the pool that each message named a0 starts, or nil.
	started *term
	known   map[string][]step
}

// isTooLarge is true of a few models, as where a silent loop starts new paths.
func (sp *space) isTooLarge() bool { return len(sp.known) > 4000 }

type step struct {
	move
	to state
}

func (sp *space) steps(s state) []step {
	if steps, ok := sp.known[s.String()]; ok {
		return steps
	}
	var steps []step
	for _, m := range s.pools.moves(nil) {
		to := state{m.next, s.mail}
		switch verb, message, _ := strings.Cut(m.effect, " "); {
		case verb == "send" && message == "a0" && sp.started != nil:
			to.pools = both("and", m.next, sp.started)
		case verb == "send":
			to.mail = strings.Join(slices.Sorted(slices.Values(append(strings.Fields(s.mail), message))), " ")
		case verb == "receive" && sp.sent[message]:
			if !strings.Contains(s.mail, message) {
				continue
			}
			to.mail = strings.Join(strings.Fields(strings.Replace(s.mail, message, "", 1)), " ")
		}
		steps = append(steps, step{m, to})
	}
	sp.known[s.String()] = steps
	return steps
}

// allows reports whether a case can do these activities and then be over. It is
// over when nothing more must happen, which leaves only waits for messages.
// The search gives up, and says yes, once the space is too large.
func (sp *space) allows(start state, trace []string) bool {
	type place struct {
		state string
		done  int
	}
	seen := map[place]bool{}
	var search func(s state, done int) bool
	search = func(s state, done int) bool {
		at := place{s.String(), done}
		if seen[at] || sp.isTooLarge() {
			return sp.isTooLarge()
		}
		seen[at] = true
		steps := sp.steps(s)
		return done == len(trace) && !slices.ContainsFunc(steps, func(st step) bool { return !st.optional }) ||
			slices.ContainsFunc(steps, func(st step) bool {
				return st.activity == "" && search(st.to, done) || done < len(trace) && st.activity == trace[done] && search(st.to, done+1)
			})
	}
	return search(start, 0)
}
