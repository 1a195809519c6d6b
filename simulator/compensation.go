package simulator

import "slices"

// A completion is an activity that can be undone. Its nodes are known by index,
// which holds in every version.
type completion struct {
	activity, handler int
	// inner is what the handler of a sub-process may undo in turn.
	inner []completion
}

// noteCompletion remembers the activity that t has completed. A sub-process
// with no handler is undone through inner, those of its content.
func (t *token) noteCompletion(inner []completion) {
	s, n := t.around(), t.node
	if n.undo != nil {
		s.done = append(s.done, completion{n.index, n.undo.index, inner})
		return
	}
	for _, done := range inner {
		done.activity = n.index
		s.done = append(s.done, done)
	}
}

// compensate makes a token wait while what has completed so far is undone.
func (e *engine) compensate(t *token) {
	s, from := t.newScope(), t.within
	if t.node.source.Throw.Compensation.Outer && from.token != nil {
		from = from.token.around()
	}
	from.done = slices.DeleteFunc(from.done, func(done completion) bool {
		isMeant := t.node.undoes == anyActivity || t.node.undoes == done.activity
		if isMeant {
			s.undoing = append(s.undoing, done)
		}
		return isMeant
	})
	e.undoNext(s)
}

// undoNext starts the next handler in the scope of a compensation or, if there
// is none, lets the thrower go on.
func (e *engine) undoNext(s *scope) {
	t := s.token
	for i, done := range slices.Backward(s.undoing) {
		if handler := t.instance.program.node(done.handler); handler != nil {
			s.undoing, s.done = s.undoing[:i], done.inner
			e.newToken(t.instance, s, handler.out[0])
			return
		}
	}
	e.send(t, t.node)
}

// anyActivity is what a compensation undoes if it names none.
const anyActivity = -1
