package edits

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// mostSentences is how many differences a description spells out.
const mostSentences = 4

// Compare describes how two valid models differ. Tasks are matched by activity
// and other nodes by id. If nothing differs, the effect is the zero value.
func Compare(before, after *models.Model) Effect {
	before, after = before.Localized(), after.Localized()
	c := comparison{before: before, after: after, old: before.Graph(), now: after.Graph()}
	c.routes()
	c.choices()
	c.nodes()
	c.arrivals()
	c.pools()
	c.attributes()
	if more := len(c.sentences) - mostSentences; more > 1 {
		c.sentences = append(c.sentences[:mostSentences], fmt.Sprintf("and %d more changes", more))
	}
	c.Description = strings.Join(c.sentences, "; ")
	c.Perspectives, c.Activities, c.Attributes = distinct(c.Perspectives), distinct(c.Activities), distinct(c.Attributes)
	return c.Effect
}

func distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

type comparison struct {
	before, after *models.Model
	old, now      models.Graph
	sentences     []string
	Effect
}

// note records a difference, if the two texts show one.
func (c *comparison) note(p drift.Perspective, what, old, now string, activities ...string) bool {
	if old == now {
		return false
	}
	c.sentences = append(c.sentences, fmt.Sprintf("%s: %s → %s", what, old, now))
	c.Perspectives, c.Activities = append(c.Perspectives, p), append(c.Activities, activities...)
	return true
}

// identity is what a node is known by across models.
func identity(n *models.Node) string {
	if n.Kind == models.Task {
		return n.Name
	}
	return string(n.Kind) + " " + n.ID
}

type route struct{ from, to string }

func routesOf(m *models.Model, g models.Graph) map[route]*models.Flow {
	routes := map[route]*models.Flow{}
	for i, f := range m.Flows {
		routes[route{identity(g.Node[f.From]), identity(g.Node[f.To])}] = &m.Flows[i]
	}
	return routes
}

func (c *comparison) routes() {
	old, now := routesOf(c.before, c.old), routesOf(c.after, c.now)
	lost, gained := missing(old, now), missing(now, old)
	if len(lost)+len(gained) > 0 {
		activities := distinct(append(activitiesAt(c.old, lost), activitiesAt(c.now, gained)...))
		c.sentences = append(c.sentences, "the control flow changes at "+list(activities))
		c.Perspectives, c.Activities = append(c.Perspectives, drift.ControlFlow), activities
	}
}

func missing(routes, from map[route]*models.Flow) []*models.Flow {
	routes = maps.Clone(routes)
	maps.DeleteFunc(routes, func(r route, _ *models.Flow) bool { return from[r] != nil })
	return slices.Collect(maps.Values(routes))
}

// activitiesAt returns the activities that lie on the flows' own stretches or,
// where there are none, those that come next.
func activitiesAt(g models.Graph, flows []*models.Flow) []string {
	var near []*models.Node
	for _, f := range flows {
		near = append(append(near, g.Node[f.From]), run(g, f)...)
	}
	if !slices.ContainsFunc(near, isTask) {
		for _, f := range flows {
			near = append(near, g.Reach(f.To, isTask)...)
		}
	}
	var activities []string
	for _, n := range near {
		if isTask(n) {
			activities = append(activities, n.Name)
		}
	}
	return activities
}

func isTask(n *models.Node) bool { return n.Kind == models.Task }

func list(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

func conditional(text string, when models.Condition) string {
	if when == "" {
		return text
	}
	return text + " when " + string(when)
}

func (c *comparison) nodes() {
	olds := map[string]*models.Node{}
	for i := range c.before.Nodes {
		olds[identity(&c.before.Nodes[i])] = &c.before.Nodes[i]
	}
	for i := range c.after.Nodes {
		n := &c.after.Nodes[i]
		old := c.old.Node[n.ID] // tells apart the tasks that share a name
		if old == nil || identity(old) != identity(n) {
			old = olds[identity(n)]
		}
		if old == nil {
			continue
		}
		switch c.scope(old, n); n.Kind {
		case models.Task:
			c.note(drift.Time, "the duration of "+n.Name, durationText(old), durationText(n), n.Name)
			c.note(drift.Resource, "who does "+n.Name, cmp.Or(list(old.Pools), "nobody"), cmp.Or(list(n.Pools), "nobody"), n.Name)
			c.work(old, n)
		case models.Catch:
			c.note(drift.Time, "the wait at "+label(n), durationText(old), durationText(n), activitiesAt(c.now, c.now.Out[n.ID])...)
		}
	}
}

func durationText(n *models.Node) string {
	if n.Until != "" {
		return "until " + string(n.Until)
	}
	var parts []string
	for _, rule := range durationRules(n) {
		text := rule.Duration.String()
		if rule.Pool != "" {
			text += " for " + rule.Pool
		}
		parts = append(parts, conditional(text, rule.When))
	}
	return strings.Join(parts, ", else ")
}
