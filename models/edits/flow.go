package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// flowSections say which way tokens go, and how long they take.
type flowSections struct {
	Durations yamlfile.Map[[]duration] `doc:"Service times by activity; * is all."`
	Timers    yamlfile.Map[[]duration] `doc:"Waits by intermediate or boundary event; * is all that wait, and so no link."`
	Branches  yamlfile.Map[[]rule]     `doc:"Probabilities by choice, by branch, or by an activity on a branch."`
	Events    yamlfile.Map[event]      `doc:"How often boundary events and event sub-processes fire of themselves. * is those with no time and no sender."`
	Loops     yamlfile.Map[loop]       `doc:"The runs of a task or a sub-process. * is those with a marker."`
}

func (s flowSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Durations, func(name string, d []duration) error { return setDurations(m, models.Task, name, d) })
	applyEach(&err, s.Timers, func(name string, d []duration) error { return setTimers(m, name, d) })
	applyEach(&err, s.Branches, newBranchSetter(m, m.Graph()).set)
	applyEach(&err, s.Events, func(name string, e event) error { return e.apply(m, name) })
	applyEach(&err, s.Loops, func(name string, l loop) error { return l.apply(m, name) })
	return err
}

func (s flowSections) hasHalfway() bool {
	return !slices.ContainsFunc(s.Loops, func(e yamlfile.Entry[loop]) bool { return e.Value.Parallel != nil }) &&
		!slices.ContainsFunc(s.Timers, func(e yamlfile.Entry[[]duration]) bool {
			return slices.ContainsFunc(e.Value, func(d duration) bool { return d.Until != "" })
		})
}

// setTimers sets when events fire. A boundary event that had no time so far now
// fires whenever its host lasts long enough.
func setTimers(m *models.Model, name string, lines []duration) error {
	if err := setDurations(m, models.Catch, name, lines); err != nil || name == everything {
		return err
	}
	events, err := nodesNamed(m, models.Catch, name)
	for _, n := range events {
		switch how := &n.Attachment; {
		case n.Kind == models.Catch && n.Awaits != "":
			return fmt.Errorf("%s waits for its sender; change the times of that instead", n)
		case how.Compensates:
			return errOnlyCompensates(n)
		case how.Untimed && n.Until == "" && len(n.Durations) == 0 && n.Duration.Mean() == 0:
			return fmt.Errorf("%s has no time yet; give it one above 0, such as 2h", n)
		case how.Untimed:
			how.Untimed, how.Probability = false, 1
		}
	}
	return err
}

func errOnlyCompensates(n *models.Node) error {
	return fmt.Errorf("%s fires only when its activity is compensated; change the way to the event that throws", n)
}

// An event says how often a boundary event fires of itself.
type event struct {
	Probability *probability `yaml:",short" doc:"The share of its activity's executions in which it fires."`
	Times       *int         `doc:"How often it may fire in one of them, if it does not interrupt."`
}

func (e event) apply(m *models.Model, name string) error {
	if e.Probability == nil && e.Times == nil {
		return errors.New("the event has no probability; write such as 5%")
	}
	events, err := nodesNamed(m, models.Boundary, name)
	for _, n := range events {
		how := &n.Attachment
		switch {
		case name == everything && (how.Probability == 0 || !how.Untimed):
			continue // it has a timer or a sender
		case how.Compensates:
			return errOnlyCompensates(n)
		case e.Times != nil && *e.Times != 1 && (how.Interrupts || n.Until != ""):
			return fmt.Errorf("%s can fire only once; leave times out", n)
		}
		how.Probability = float64(*cmp.Or(e.Probability, (*probability)(&how.Probability)))
		how.Times = *cmp.Or(e.Times, &how.Times)
		if err := how.Validate(); err != nil {
			return err
		}
	}
	return err
}

// A loop says how often an activity runs for one token.
type loop struct {
	Times    amount       `yaml:",short" doc:"The number of runs, such as 3 or uniform(1, 5). A fraction is the chance of one more."`
	Again    *probability `doc:"The chance of each further run."`
	Most     *int         `least:"1" doc:"A bound on the runs, at most 10000."`
	Parallel *bool        `doc:"Whether all runs start at once."`
}

func (l loop) apply(m *models.Model, name string) error {
	activities, err := loopsNamed(m, name)
	for _, n := range activities {
		to := loopOf(n)
		if _, relative, _ := l.Times.factor(); l.Times != "" {
			if to.Times, err = l.Times.resolve(to.Times, models.ParseNumber); err != nil {
				return err
			} else if !relative {
				to.Again = 0
			}
		}
		to.Again = float64(*cmp.Or(l.Again, (*probability)(&to.Again)))
		to.Most, to.Parallel = *cmp.Or(l.Most, &to.Most), *cmp.Or(l.Parallel, &to.Parallel)
		if n.Loop = to; to.Most < 1 {
			return fmt.Errorf("most is %d; use 1 or more", to.Most)
		} else if err := to.Validate(); err != nil {
			return err
		}
	}
	return err
}

// loopsNamed returns the tasks and sub-processes with a name. If some of them
// have a loop already, as everything's must, it returns only those.
func loopsNamed(m *models.Model, name string) ([]*models.Node, error) {
	tasks, err := nodesNamed(m, models.Task, name)
	subProcesses, _ := nodesNamed(m, models.SubProcess, name)
	all := slices.Concat(tasks, subProcesses)
	marked := slices.DeleteFunc(slices.Clone(all), func(n *models.Node) bool { return !n.Loop.IsSet() })
	switch {
	case len(all) == 0:
		return nil, err
	case len(marked) > 0 || name == everything:
		return marked, nil
	}
	return all, nil
}

// loopOf returns a node's loop, which is one run if it has none.
func loopOf(n *models.Node) models.Loop {
	if n.Loop.IsSet() {
		return n.Loop
	}
	return models.Loop{Times: models.Fixed(1), Most: models.MaxRuns}
}
