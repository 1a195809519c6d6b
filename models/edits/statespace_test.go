package edits_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/models"
)

// A space is every marking that a model can reach, found by brute force with no
// help from the code under test. State 0 is the start.
type space struct {
	steps [][]step
	// final is the state with no tokens, or -1.
	final int
	fired map[string]bool
}

// A step leads to a state, through an activity or silently.
type step struct {
	activity string
	to       int
}

// explore plays the token game. A marking has one byte for each flow.
func explore(m *models.Model) (*space, error) {
	in, out := map[string][]int{}, map[string][]int{}
	first := make([]byte, len(m.Flows))
	for i, f := range m.Flows {
		out[f.From], in[f.To] = append(out[f.From], i), append(in[f.To], i)
		if m.Node(f.From).Kind == models.Start {
			first[i] = 1
		}
	}
	s, g := &space{final: -1, fired: map[string]bool{}}, m.Graph()
	markings, index := [][]byte{first}, map[string]int{string(first): 0}
	for state := 0; state < len(markings); state++ {
		marking := markings[state]
		if slices.Max(marking) > 1 {
			return nil, errors.New("a flow can hold two tokens")
		} else if slices.Max(marking) == 0 {
			s.final = state
		}
		s.steps = append(s.steps, nil)
		for _, n := range m.Nodes {
			for _, taken := range consumed(m, g, n, in[n.ID], marking) {
				for _, given := range produced(n, out[n.ID]) {
					next := slices.Clone(marking)
					for _, f := range taken {
						next[f]--
					}
					for _, f := range given {
						next[f]++
					}
					if _, seen := index[string(next)]; !seen {
						index[string(next)], markings = len(markings), append(markings, next)
					}
					move := step{to: index[string(next)]}
					if n.Kind == models.Task {
						move.activity = n.Name
					}
					s.steps[state], s.fired[n.ID] = append(s.steps[state], move), true
				}
			}
		}
	}
	return s, nil
}

// consumed returns each set of flows whose tokens a node can take.
func consumed(m *models.Model, g models.Graph, n models.Node, in []int, marking []byte) [][]int {
	full := slices.DeleteFunc(slices.Clone(in), func(f int) bool { return marking[f] == 0 })
	switch {
	case len(full) == 0, n.Kind == models.Parallel && len(full) < len(in):
		return nil
	case n.Kind == models.Parallel:
		return [][]int{full}
	case n.Kind != models.Inclusive || len(in) == 1:
		return slices.Collect(slices.Chunk(full, 1))
	}
	for f, tokens := range marking {
		if tokens > 0 && m.Flows[f].To != n.ID && slices.Contains(g.Reach(m.Flows[f].To, func(at *models.Node) bool { return at.ID == n.ID }), g.Node[n.ID]) {
			return nil
		}
	}
	return [][]int{full}
}

// produced returns each set of flows that a node can put tokens on.
func produced(n models.Node, out []int) (sets [][]int) {
	switch n.Kind {
	case models.Exclusive, models.EventBased:
		return slices.Collect(slices.Chunk(out, 1))
	case models.Inclusive:
		for _, f := range out {
			for _, set := range sets {
				sets = append(sets, append(slices.Clone(set), f))
			}
			sets = append(sets, []int{f})
		}
		return sets
	}
	return [][]int{out}
}

// checkSound requires that every node can fire, and every state can end.
func checkSound(m *models.Model) error {
	s, err := explore(m)
	if err != nil {
		return err
	}
	for _, n := range m.Nodes {
		if !s.fired[n.ID] && n.Kind != models.Start {
			return fmt.Errorf("%s is dead", n)
		}
	}
	before := map[int][]int{}
	for from, steps := range s.steps {
		for _, move := range steps {
			before[move.to] = append(before[move.to], from)
		}
	}
	if ending := closure([]int{s.final}, func(state int) []int { return before[state] }); len(ending) != len(s.steps) || s.final < 0 {
		return errors.New("a case can get stuck")
	}
	return nil
}

func closure(states []int, next func(int) []int) []int {
	seen := map[int]bool{}
	for len(states) > 0 {
		state := states[0]
		if states = states[1:]; !seen[state] {
			seen[state], states = true, append(states, next(state)...)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// after returns where one step with the given activity leads from some states.
func (s *space) after(activity string, states ...int) (next []int) {
	for _, state := range states {
		for _, move := range s.steps[state] {
			if move.activity == activity {
				next = append(next, move.to)
			}
		}
	}
	return next
}

func (s *space) silently(states []int) []int {
	return closure(states, func(state int) []int { return s.after("", state) })
}

// traces returns the complete traces of up to four activities, sorted.
func traces(m *models.Model) []string {
	s, _ := explore(m)
	var found []string
	var extend func(trace string, length int, states []int)
	extend = func(trace string, length int, states []int) {
		if slices.Contains(states, s.final) {
			found = append(found, trace)
		}
		for _, activity := range m.Activities() {
			if next := s.silently(s.after(activity, states...)); len(next) > 0 && length < 4 {
				extend(trace+activity, length+1, next)
			}
		}
	}
	extend("", 0, s.silently([]int{0}))
	return found
}

// sameLanguage decides exactly whether two sound models have the same traces.
func sameLanguage(a, b *models.Model) bool {
	sa, _ := explore(a)
	sb, _ := explore(b)
	activities := append(a.Activities(), b.Activities()...)
	queue, seen := [][2][]int{{sa.silently([]int{0}), sb.silently([]int{0})}}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		x, y := queue[0][0], queue[0][1]
		if slices.Contains(x, sa.final) != slices.Contains(y, sb.final) {
			return false
		}
		if key := fmt.Sprint(x, y); !seen[key] {
			seen[key] = true
			for _, activity := range activities {
				queue = append(queue, [2][]int{sa.silently(sa.after(activity, x...)), sb.silently(sb.after(activity, y...))})
			}
		}
	}
	return true
}
