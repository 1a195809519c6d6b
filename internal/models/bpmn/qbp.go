package bpmn

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

// qbp applies the simulation parameters that BIMP and Apromore keep in a file.
type qbp struct {
	model *models.Model
	graph models.Graph
	// calendars is keyed by timetable id; the default one is also under "".
	calendars map[string]models.Calendar
	// pools holds the name of each resource, by id.
	pools   map[string]string
	ignored []string
}

func applyQBP(m *models.Model, info *element) error {
	q := qbp{model: m, graph: m.Graph(), calendars: map[string]models.Calendar{"": {}}, pools: map[string]string{}}
	q.ignored = []string{"the number of cases, the start date and any costs"}
	type section struct {
		path  []string
		apply func(*element) error
	}
	sections := []section{ // later ones refer to earlier ones
		{[]string{"timetables", "timetable"}, q.timetable},
		{[]string{"resources", "resource"}, q.resource},
		{[]string{"arrivalRateDistribution"}, q.arrivals},
		{[]string{"elements", "element"}, q.activity},
		{[]string{"sequenceFlows"}, q.flows},
		{[]string{"variables", "variable"}, q.variable},
	}
	for _, e := range info.children {
		switch {
		case slices.ContainsFunc(sections, func(s section) bool { return s.path[0] == e.tag }):
		case len(e.children) == 0 || e.tag == "errors":
			q.ignored = append(q.ignored, "section "+e.tag)
		default:
			return e.refuse("this QBP section", "remove it")
		}
	}
	for _, s := range sections {
		for _, e := range info.all(s.path...) {
			if err := s.apply(e); err != nil {
				return e.Wrap(err)
			}
		}
	}
	m.Notes = append(m.Notes, "ignored in the QBP parameters: "+strings.Join(q.ignored, "; "))
	return nil
}

// only refuses the children of e that have content and none of the given tags.
func only(e *element, tags ...string) error {
	for _, child := range e.children {
		if !slices.Contains(tags, child.tag) && len(child.children)+len(child.attrs)+len(child.text) > 0 {
			return child.refuse("this QBP setting", "remove it")
		}
	}
	return nil
}

func (q *qbp) timetable(e *element) error {
	var all []models.Hours
	for _, rule := range e.all("rules", "rule") {
		hours, err := models.NewHours(rule.attr("fromWeekDay"), rule.attr("toWeekDay"), rule.attr("fromTime"), rule.attr("toTime"))
		if err != nil {
			return rule.Wrap(err)
		}
		all = append(all, hours)
	}
	if q.calendars[e.id()] = models.NewCalendar(all...); e.attr("default") == "true" {
		q.calendars[""] = q.calendars[e.id()]
	}
	return only(e, "rules")
}

func (q *qbp) calendar(e *element) (models.Calendar, error) {
	calendar, ok := q.calendars[e.attr("timetableId")]
	if !ok {
		return calendar, suggest.Unknown("timetable", e.attr("timetableId"), slices.Sorted(maps.Keys(q.calendars)))
	}
	return calendar, nil
}

func (q *qbp) resource(e *element) error {
	size, errSize := e.number("totalAmount")
	calendar, errCalendar := q.calendar(e)
	pool := models.Pool{Name: cmp.Or(e.name(), e.id()), Size: int(size), Speed: 1, Calendar: calendar}
	q.pools[e.id()], q.model.Pools = pool.Name, append(q.model.Pools, pool)
	return cmp.Or(errSize, errCalendar, pool.Validate(), only(e))
}

func (q *qbp) arrivals(e *element) (err error) {
	if byTimetable := e.all("byTimetable", "distribution"); len(byTimetable) > 1 {
		return e.refuse("an arrival rate for each of several timetables", "keep one")
	} else if len(byTimetable) == 1 {
		e = byTimetable[0]
	}
	arrivals := &q.model.Arrivals
	if arrivals.Calendar, err = q.calendar(e); err != nil {
		return err
	}
	if isGiven(e) {
		arrivals.Gap, err = distribution(e)
		arrivals.ByClock = arrivals.Gap.Mean() == 0 // all the cases come at the first opening
	} else {
		q.ignored = append(q.ignored, "the blank time between arrivals, for which "+arrivals.Gap.String()+" stands in")
	}
	return err
}

func (q *qbp) activity(e *element) (err error) {
	n, given := q.graph.Node[e.attr("elementId")], e.first("durationDistribution")
	if n == nil || n.Kind != models.Task && n.Kind != models.Catch && n.Kind != models.Boundary {
		q.ignored = append(q.ignored, "element "+e.attr("elementId")+", which is no task or waiting event of the model")
		return nil
	}
	if isGiven(given) {
		if n.Duration, err = distribution(given); err != nil {
			return err
		}
		if n.Kind == models.Boundary && !n.Attachment.Compensates && n.Duration.Mean() > 0 { // it fires after that time
			n.Attachment.Probability, n.Attachment.Untimed = 1, false
		}
	}
	for _, ref := range e.all("resourceIds", "resourceId") {
		pool, ok := q.pools[string(ref.text)]
		if !ok {
			return ref.Wrap(suggest.Unknown("resource", string(ref.text), slices.Sorted(maps.Keys(q.pools))))
		}
		if n.Kind == models.Task {
			n.Pools = append(n.Pools, pool)
		}
	}
	return only(e, "durationDistribution", "resourceIds", "durationThreshold", "costThreshold") // thresholds only colour reports
}

func (q *qbp) flows(section *element) error {
	given := map[string]float64{}
	for _, e := range section.all("sequenceFlow") {
		if err := only(e, "durationDistribution"); err != nil {
			return err
		}
		if delay := e.first("durationDistribution"); isGiven(delay) {
			if d, err := distribution(delay); err != nil || d.Mean() != 0 {
				return cmp.Or(err, e.refuse("the duration of flow "+e.attr("elementId"), "put a timer event on the flow instead"))
			}
		}
		if !isBlank(e, "executionProbability") {
			p, err := e.number("executionProbability")
			if err != nil {
				return err
			}
			given[e.attr("elementId")] = p
		}
	}
	for i, n := range q.model.Nodes {
		if given[n.Default] > 0 { // it is drawn like the others
			q.model.Nodes[i].Default = ""
		}
	}
	unused, err := q.model.SetProbabilities(given)
	if len(unused) > 0 {
		q.ignored = append(q.ignored, "the probabilities of flows that leave no choice: "+strings.Join(unused, ", "))
	}
	return err
}

func (q *qbp) variable(e *element) (err error) {
	attribute := models.Attribute{Name: e.name(), Visible: true}
	for _, value := range e.all("enum") {
		p, err := value.number("assignmentProbability")
		if err != nil {
			return err
		}
		attribute.Values = append(attribute.Values, models.Share{Text: value.name(), Probability: p})
	}
	if attribute.IsNumber() {
		if len(e.children) != 1 {
			return e.refuse("this kind of variable", "give it values or one distribution")
		}
		attribute.Number, err = distribution(e.children[0])
	}
	q.model.Attributes = append(q.model.Attributes, attribute)
	return cmp.Or(err, attribute.Validate())
}

// distribution reads values as seconds: timeUnit only says how the editor shows
// them. Fields that a type does not use hold anything.
func distribution(e *element) (models.Distribution, error) {
	err := only(e, "timeUnit")
	field := func(name string) float64 {
		x, fieldErr := e.number(name)
		err = cmp.Or(err, fieldErr)
		return x
	}
	var d models.Distribution
	switch strings.ToUpper(e.attr("type")) {
	case "FIXED":
		d = models.Fixed(field("mean"))
	case "EXPONENTIAL":
		d = models.Exponential(field("arg1"))
	case "NORMAL":
		d = models.Normal(field("mean"), field("arg1"))
	case "UNIFORM":
		d = models.Uniform(field("arg1"), field("arg2"))
	case "TRIANGULAR":
		d = models.Triangular(field("arg1"), field("mean"), field("arg2"))
	case "LOGNORMAL":
		d = models.Lognormal(field("mean"), math.Sqrt(field("arg1")))
	case "GAMMA":
		d = models.Gamma(field("mean"), math.Sqrt(field("arg1")))
	default:
		return d, e.refuse("the type "+cmp.Or(e.attr("type"), "(none)"), "use FIXED, EXPONENTIAL, NORMAL, UNIFORM, TRIANGULAR, LOGNORMAL or GAMMA")
	}
	return d, e.Wrap(cmp.Or(err, d.Validate()))
}

// isBlank reports whether nobody filled in the given fields of e. Editors
// write NaN, or nothing.
func isBlank(e *element, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(name string) bool { return e.attr(name) != "" && e.attr(name) != "NaN" })
}

// isGiven reports whether there is a distribution, and it has more than a type and a unit.
func isGiven(distribution *element) bool {
	return distribution != nil && (!isBlank(distribution, "mean", "arg1", "arg2") || only(distribution, "timeUnit") != nil)
}

// isFilledIn reports whether there is a time or a probability within e. An
// editor's empty form has a timetable and a resource, but none of these.
func isFilledIn(e *element) bool {
	return !isBlank(e, "mean", "arg1", "arg2", "executionProbability") || e.tag == "durationDistribution" && isGiven(e) ||
		slices.ContainsFunc(e.children, isFilledIn)
}

// findQBP returns the QBP parameters of the processes that are simulated, or
// nil if there are none that anybody filled in.
func findQBP(definitions *element, processes []*element) *element {
	var blocks []*element
	for _, holder := range slices.Concat(processes, definitions.all("collaboration")) {
		blocks = append(blocks, holder.all("extensionElements", "processSimulationInfo")...)
	}
	blocks = append(blocks, definitions.all("processSimulationInfo")...)
	if i := slices.IndexFunc(blocks, isFilledIn); i >= 0 {
		return blocks[i]
	}
	return nil
}
