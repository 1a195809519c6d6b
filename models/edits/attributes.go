package edits

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// mostSkew leaves the commonest label 99.9% of the cases.
const mostSkew = 10

// attributeSections give cases their data.
type attributeSections struct {
	Attributes yamlfile.Map[attribute] `doc:"Attributes by name."`
}

func (s attributeSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Attributes, func(name string, a attribute) error { return cmp.Or(a.apply(m, name), m.CheckValueCount()) })
	// A condition may speak of an attribute that is written further down.
	applyEach(&err, s.Attributes, func(_ string, a attribute) error { return a.After.checkConditions(m) })
	return err
}

func (attributeSections) hasHalfway() bool { return true }

type attribute struct {
	draw
	After   updates  `doc:"Updates by activity; * is all. A factor or a reshape changes the draws of the lines in place, and [] removes them."`
	Every   *posting `doc:"Makes it a bookkeeping label. A number counts lots of so many cases, in order of arrival. day, week, month, quarter or year dates the arrival in the model's zone, as in 2024-W09 or 2024-Q1. batch numbers the batch that an event was worked in, and is absent on other events."`
	Prefix  *string  `doc:"With every: what the label begins with."`
	Visible *bool    `doc:"Whether it is written to the log. By default it only steers the case."`
}

// A draw says where a value comes from, in one of three ways.
type draw struct {
	Values yamlfile.Map[probability] `doc:"Texts, with their shares."`
	Labels *labels                   `doc:"Numbered texts."`
	Number amount                    `yaml:",short" doc:"A distribution, such as lognormal(900, 400), or a change such as x1.5 or spread(2)."`
}

// labels are numbered texts, too many to list.
type labels struct {
	Count  int     `yaml:",short" least:"1" doc:"How many there are."`
	Skew   float64 `doc:"The kth has a share in proportion to k^−skew: even at 0, as by default, and Zipf's law at 1."`
	Prefix *string `doc:"What comes before the number. By default the attribute's name and a hyphen."`
}

// A posting is a number of cases, or the word for a batch or a period.
type posting models.Bookkeeping

// UnmarshalNode lets the count stand alone.
func (l *labels) UnmarshalNode(n yamlfile.Node) error {
	type long labels
	switch err := n.Decode((*long)(l)); {
	case err != nil:
		return err
	case l.Count < 1 || l.Count > models.MaxValues:
		return fmt.Errorf("the count of the labels is %d; use 1 to %d", l.Count, models.MaxValues)
	case !(l.Skew >= 0 && l.Skew <= mostSkew):
		return fmt.Errorf("skew is %g; use 0 for even shares, 1 for Zipf's law, or up to %d", l.Skew, mostSkew)
	}
	return nil
}

// UnmarshalText reads such as 250, 250 cases or month. The model checks the word.
func (p *posting) UnmarshalText(text []byte) error {
	word := strings.ToLower(string(text))
	*p = posting{Per: models.Posting(word)}
	if cases, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(word, "cases"))); err == nil {
		*p = posting{Per: models.PerLot, Cases: cases}
	}
	return nil
}

// ways counts the keys that are given.
func ways(given ...bool) (n int) {
	for _, is := range given {
		if is {
			n++
		}
	}
	return n
}

func (d draw) ways() int { return ways(len(d.Values) > 0, d.Labels != nil, d.Number != "") }

func (a attribute) apply(m *models.Model, name string) error {
	to, err := m.FindAttribute(name)
	isNew, sources := err != nil, a.ways()+ways(a.Every != nil)
	switch {
	case sources > 1:
		return errors.New("an attribute has values, labels, a number or every; keep one of them")
	case isNew && (a.Number.isRelative() || sources+len(a.After) == 0):
		return fmt.Errorf("%w (a new attribute needs values or a number)", err)
	case isNew:
		m.Attributes = append(m.Attributes, models.Attribute{Name: name, Late: sources == 0, Visible: a.Every != nil})
		to = &m.Attributes[len(m.Attributes)-1]
	}
	wasNumber, wasBookkeeping := to.IsNumber(), to.IsBookkeeping()
	to.Visible, to.Late = *cmp.Or(a.Visible, &to.Visible), to.Late && sources == 0
	if err := cmp.Or(a.setBookkeeping(to), a.set(name, &to.Values, &to.Number), a.After.apply(m, to)); err != nil {
		return err
	}
	switch {
	case !isNew && wasBookkeeping != to.IsBookkeeping():
		return fmt.Errorf("attribute %q cannot become a bookkeeping column; use a new name", name)
	case !isNew && wasNumber != to.IsNumber() || a.Number != "" && !to.IsNumber():
		return fmt.Errorf("attribute %q cannot change between texts and numbers; use a new name", name)
	}
	return to.Validate()
}

func (a attribute) setBookkeeping(to *models.Attribute) error {
	b := &to.Bookkeeping
	if a.Every != nil {
		if !to.IsBookkeeping() && (a.Every.Per == models.PerLot || a.Every.Per == models.PerBatch) {
			b.Prefix = to.Name + "-"
		}
		b.Per, b.Cases = a.Every.Per, a.Every.Cases
	}
	if a.Prefix != nil && !to.IsBookkeeping() {
		return errors.New("prefix goes with every, or under labels, as in labels: {count: 100, prefix: C}")
	}
	b.Prefix = *cmp.Or(a.Prefix, &b.Prefix)
	return nil
}

// set replaces the shares or the distribution in place, if the draw gives any.
func (d draw) set(name string, values *[]models.Share, number *models.Distribution) (err error) {
	switch {
	case d.Number != "":
		*number, err = d.Number.resolve(*number, models.ParseNumber)
	case d.Labels != nil:
		*values = withShares(*values, models.Zipf(*cmp.Or(d.Labels.Prefix, new(name+"-")), d.Labels.Count, d.Labels.Skew))
	case len(d.Values) > 0:
		shares := make([]models.Share, len(d.Values))
		for i, e := range d.Values {
			shares[i] = models.Share{Text: e.Key, Probability: float64(e.Value)}
		}
		*values = withShares(*values, shares)
	}
	return err
}

// withShares puts new values after the old ones. It keeps a value that is left
// out, with no share, as conditions may still speak of it.
func withShares(old, shares []models.Share) []models.Share {
	all, index := make([]models.Share, len(old)), make(map[string]int, len(old))
	for i, v := range old {
		all[i].Text, index[v.Text] = v.Text, i
	}
	for _, v := range shares {
		if i, ok := index[v.Text]; ok {
			all[i] = v
		} else {
			all = append(all, v)
		}
	}
	return all
}

func blendAttributes(before, m *models.Model, t float64) {
	for i, old := range before.Attributes {
		a := &m.Attributes[i]
		if !old.Late {
			a.Number = old.Number.Blend(a.Number, t)
			blendValues(old.Values, a.Values, t)
		}
		if from, to := old.Bookkeeping.Cases, a.Bookkeeping.Cases; from > 0 && to > 0 {
			a.Bookkeeping.Cases = max(int(between(float64(from), float64(to), t)+0.5), 1)
		}
		a.Updates = blendUpdates(old.Updates, a.Updates, t)
	}
}

// blendValues blends shares that [withShares] has made of old.
func blendValues(old, values []models.Share, t float64) {
	from, to := make([]float64, len(values)), make([]float64, len(values))
	for i, v := range old {
		from[i] = v.Probability
	}
	for i, v := range values {
		to[i] = v.Probability
	}
	blendShares(from, to, t)
	for i, p := range to {
		values[i].Probability = p
	}
}
