package simulator_test

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var kindsByPrefix = map[string]models.Kind{
	"start": models.Start, "end": models.End, "stop": models.Terminate, "timer": models.Catch,
	"xor": models.Exclusive, "and": models.Parallel, "or": models.Inclusive, "race": models.EventBased,
}

// sketch builds a model from paths such as "start A xor1 B end; xor1 end" and a
// parameter file. Branches are even, tasks take a minute and need no resource,
// and a case arrives every ten minutes.
func sketch(t testing.TB, paths, parameters string) *models.Model {
	t.Helper()
	m := &models.Model{Arrivals: models.Arrivals{Gap: models.Exponential(600)}}
	for path := range strings.SplitSeq(paths, ";") {
		ids := strings.Fields(path)
		for i, id := range ids {
			if m.Node(id) == nil {
				n := models.Node{ID: id, Name: id, Kind: kindsByPrefix[strings.TrimRight(id, "0123456789")]}
				if n.Kind == "" {
					n.Kind, n.Duration = models.Task, models.Fixed(60)
				}
				m.Nodes = append(m.Nodes, n)
			}
			if i > 0 {
				m.Flows = append(m.Flows, models.Flow{ID: ids[i-1] + "-" + id, From: ids[i-1], To: id})
			}
		}
	}
	for _, out := range m.Graph().Out {
		for _, f := range out {
			f.Probability = 1 / float64(len(out))
		}
	}
	if parameters == "" {
		return m
	}
	p, err := edits.ParseParameters("parameters", []byte(parameters))
	if err == nil {
		err = p.Apply(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func parseEdits(t testing.TB, texts ...string) (parsed []edits.Edit) {
	t.Helper()
	for _, text := range texts {
		e, err := edits.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, e)
	}
	return parsed
}

func run(t testing.TB, s *simulator.Scenario, o simulator.Options) simulator.Result {
	t.Helper()
	result, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// trace returns the activities of a case end to end, such as "ABD".
func trace(l *eventlog.Log, c int) string {
	var names strings.Builder
	for _, a := range l.Trace(c) {
		names.WriteString(l.Activities.Name(a))
	}
	return names.String()
}

// events returns all that the log says of the events of a case.
func events(l *eventlog.Log, c int) (all []eventlog.Event) {
	for e, to := l.Span(c); e < to; e++ {
		all = append(all, eventlog.Event{
			Activity: l.Activities.Name(l.Activity[e]), Resource: l.Resources.Name(l.Resource[e]),
			Start: l.Start[e].UTC(), Complete: l.Complete[e].UTC(),
		})
	}
	return all
}

// A measure is a number for one case, or NaN if the case has none.
type measure func(l *eventlog.Log, c int) float64

func (m measure) mean(l *eventlog.Log, from, to int) float64 {
	sum, n := 0.0, 0.0
	for c := from; c < to; c++ {
		if x := m(l, c); !math.IsNaN(x) {
			sum, n = sum+x, n+1
		}
	}
	return sum / n
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// has measures whether a case has these activities in a row.
func has(part string) measure {
	return func(l *eventlog.Log, c int) float64 { return indicator(strings.Contains(trace(l, c), part)) }
}

// ofEvent measures the first event of an activity.
func ofEvent(activity string, m func(l *eventlog.Log, c, e int) float64) measure {
	return func(l *eventlog.Log, c int) float64 {
		code, _ := l.Activities.Code(activity)
		i := slices.Index(l.Trace(c), code)
		if i < 0 {
			return math.NaN()
		}
		from, _ := l.Span(c)
		return m(l, c, from+i)
	}
}

func service(activity string) measure {
	return ofEvent(activity, func(l *eventlog.Log, _, e int) float64 { return l.Service(e) })
}

func waiting(activity string) measure { return ofEvent(activity, (*eventlog.Log).Waiting) }

func doneBy(activity, resource string) measure {
	return ofEvent(activity, func(l *eventlog.Log, _, e int) float64 { return indicator(l.Resources.Name(l.Resource[e]) == resource) })
}

// given measures only the cases for which a condition is 1.
func given(condition, m measure) measure {
	return func(l *eventlog.Log, c int) float64 {
		if condition(l, c) != 1 {
			return math.NaN()
		}
		return m(l, c)
	}
}

func gap(l *eventlog.Log, c int) float64 { return l.Began(c).Since(l.Began(max(c-1, 0))) }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4g, want %.4g ± %.2g", what, got, want, tolerance)
	}
}

func randomModel(r *rapid.T) *models.Model {
	m, err := random.Model(random.Options{Activities: rapid.IntRange(15, 30).Draw(r, "activities")}, rapid.Uint64().Draw(r, "model"))
	if err != nil {
		r.Fatal(err)
	}
	return m
}
