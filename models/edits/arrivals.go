package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// arrivalSections say when cases come, and by which clock.
type arrivalSections struct {
	Zone     timeZone  `doc:"The time zone of calendars and conditions, such as Europe/Berlin or +02:00. By default UTC."`
	Holidays holidays  `doc:"The days on which every calendar is closed, always too: such as 2024-05-10 or 2024-07-22 to 2024-08-09, and each year Dec 24 to Jan 2, Easter+1, 4th Thu of Nov or last Mon of May; or none."`
	Arrivals *arrivals `doc:"How cases arrive."`
}

func (s arrivalSections) apply(m *models.Model) error {
	m.Zone, m.Holidays = cmp.Or(s.Zone.location, m.Zone), cmp.Or(s.Holidays.days, m.Holidays)
	if s.Arrivals == nil {
		return nil
	}
	return s.Arrivals.Pos.Wrap(s.Arrivals.apply(m))
}

func (s arrivalSections) hasHalfway() bool {
	return s.Zone.location == nil && s.Holidays.days == nil &&
		(s.Arrivals == nil || s.Arrivals.Calendar.hasHalfway() && s.Arrivals.OnTheClock == nil)
}

type arrivals struct {
	Every      amount    `yaml:",short" doc:"The time between cases, in open hours. A plain time is the mean of an exponential; fixed(20m) is a steady beat. A factor such as x1.5 scales it."`
	Calendar   *calendar `doc:"When cases arrive."`
	OnTheClock *bool     `yaml:"on_the_clock" doc:"Count the time between cases in all hours, and then wait for the next opening, as Prosimos does."`
	rates
	DailySpread *float64  `yaml:"daily_spread" doc:"The standard deviation, up to 3, of a gamma factor on each day's rate. Daily counts are then negative binomial."`
	Bursts      *bursts   `doc:"Random spells with another rate. Time is cut into spells of the length lasts, and each is a burst or not by chance."`
	Clusters    *clusters `doc:"Runs of cases with the same attribute values, and so the paths that these steer."`
	Import      *imports  `doc:"Times at which the cases that have gathered enter together, in the zone and with the holidays of the arrivals: one import, a list, or none. Up to 1000000 cases may wait, and a drift leaves them their time."`
	Pos         yamlfile.Pos
}

func (a *arrivals) apply(m *models.Model) (err error) {
	to := &m.Arrivals
	to.Calendar = a.Calendar.over(to.Calendar)
	to.ByClock, to.DailySpread = *cmp.Or(a.OnTheClock, &to.ByClock), *cmp.Or(a.DailySpread, &to.DailySpread)
	if a.Every != "" {
		if to.Gap, err = a.Every.resolve(to.Gap, parseGap); err != nil {
			return err
		}
	}
	if a.Clusters != nil {
		a.Clusters.apply(&to.Clusters)
	}
	if a.Import != nil {
		to.Imports = slices.Clone(*a.Import)
	}
	if err := cmp.Or(a.rates.apply(&to.Pattern), a.Bursts.apply(&to.Bursts)); err != nil {
		return err
	}
	return to.Validate(m)
}

// parseGap takes a plain time as the mean, since cases seldom come by the clock.
func parseGap(text string) (models.Distribution, error) {
	if !strings.Contains(text, "(") {
		text = "exponential(" + text + ")"
	}
	return models.ParseDuration(text)
}

type bursts struct {
	Every  timeSpan `doc:"The mean time from one burst to the next, such as 3d."`
	Lasts  timeSpan `doc:"How long a burst lasts, such as 2h."`
	Factor *float64 `doc:"The rate in a burst, over the rate outside. Below 1 it gives lulls."`
	none   bool
}

// A timeSpan is seconds, typed as such as 2h.
type timeSpan float64

// UnmarshalText reads a number and a unit.
func (s *timeSpan) UnmarshalText(text []byte) error {
	seconds, err := models.ParseSeconds(string(text))
	if err == nil && seconds == 0 {
		return errors.New("the time is 0; write such as 2h")
	}
	*s = timeSpan(seconds)
	return err
}

// UnmarshalNode reads the keys, or none.
func (b *bursts) UnmarshalNode(n yamlfile.Node) error {
	type long bursts
	if b.none = isNone(n); b.none {
		return nil
	}
	return n.Decode((*long)(b))
}

func (*bursts) Schema() yamlfile.Schema {
	type long bursts
	return yamlfile.Either(none, yamlfile.SchemaOf[long]())
}

func (b *bursts) apply(to *models.Bursts) error {
	switch {
	case b == nil:
	case b.none:
		*to = models.Bursts{}
	case *to == models.Bursts{} && (b.Every == 0 || b.Lasts == 0 || b.Factor == nil):
		return errors.New("new bursts need every, lasts and factor; write such as {every: 3d, lasts: 2h, factor: 5}")
	default:
		*to = models.Bursts{Every: cmp.Or(float64(b.Every), to.Every), Lasts: cmp.Or(float64(b.Lasts), to.Lasts), Factor: *cmp.Or(b.Factor, &to.Factor)}
	}
	return nil
}

type clusters struct {
	Size       *float64 `yaml:",short" doc:"The mean number of cases in a cluster. Sizes are geometric."`
	Attributes []string `doc:"The attributes that they share; by default all."`
}

// UnmarshalNode lets the size stand alone. None is clusters of one case.
func (c *clusters) UnmarshalNode(n yamlfile.Node) error {
	type long clusters
	if isNone(n) {
		c.Size = new(1.0)
		return nil
	}
	err := n.Decode((*long)(c))
	if err == nil && c.Size == nil {
		return errors.New("the clusters have no size; add such as size: 10")
	}
	return err
}

func (*clusters) Schema() yamlfile.Schema {
	type long clusters
	return yamlfile.Either(none, yamlfile.SchemaOf[long]())
}

func (c *clusters) apply(to *models.Clusters) {
	if to.Size = *c.Size; c.Attributes != nil {
		to.Attributes = distinct(c.Attributes)
	}
}

type imports []models.Import

type anImport struct {
	At    instants    `yaml:",short" doc:"Such as 02:00 or Mon-Fri 02:00."`
	Share probability `doc:"The part of the cases that it takes; by default all."`
}

// UnmarshalNode reads one import, a list of them, or none. Times that stand
// alone are those of one import, which takes all the cases.
func (all *imports) UnmarshalNode(n yamlfile.Node) error {
	var items []yamlfile.Node
	if err := n.Decode(&items); err != nil || isNone(n) {
		return err
	}
	if len(items) > 0 && items[0].IsScalar() {
		items = []yamlfile.Node{n}
	}
	for _, item := range items {
		long := anImport{Share: 1}
		if err := item.Decode(&long); err != nil {
			return err
		}
		*all = append(*all, models.Import{At: long.At.Calendar, Share: float64(long.Share)})
	}
	return nil
}

func (*imports) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]anImport]() }

func blendArrivals(before, m *models.Model, t float64) {
	old, a := &before.Arrivals, &m.Arrivals
	a.Gap, a.Calendar, a.Pattern = old.Gap.Blend(a.Gap, t), old.Calendar.Blend(a.Calendar, t), old.Pattern.Blend(&a.Pattern, t)
	a.DailySpread = max(between(old.DailySpread, a.DailySpread, t), 0)
	a.Bursts, a.Imports = blendBursts(old.Bursts, a.Bursts, t), blendImports(old.Imports, a.Imports, t)
	a.Clusters.Size = max(between(max(old.Clusters.Size, 1), max(a.Clusters.Size, 1), t), 1)
}

// blendBursts takes bursts that start or end from or to the factor 1.
func blendBursts(old, b models.Bursts, t float64) models.Bursts {
	if old == b {
		return b
	}
	old = cmp.Or(old, models.Bursts{Every: b.Every, Lasts: b.Lasts, Factor: 1})
	b = cmp.Or(b, models.Bursts{Every: old.Every, Lasts: old.Lasts, Factor: 1})
	return models.Bursts{Every: between(old.Every, b.Every, t), Lasts: between(old.Lasts, b.Lasts, t), Factor: max(between(old.Factor, b.Factor, t), 0)}
}

// blendImports moves cases between the old imports, the new ones and none.
func blendImports(old, imports []models.Import, t float64) (blended []models.Import) {
	from, to := []float64{1}, []float64{1} // first, the share that no import takes
	places := map[string]int{}
	for k, i := range slices.Concat(old, imports) {
		times := i.At.String()
		if places[times] == 0 {
			places[times], from, to, blended = len(from), append(from, 0), append(to, 0), append(blended, i)
		}
		shares := to
		if k < len(old) {
			shares = from
		}
		shares[0], shares[places[times]] = max(shares[0]-i.Share, 0), shares[places[times]]+i.Share
	}
	blendShares(from, to, t)
	for i := range blended {
		blended[i].Share = to[i+1]
	}
	return blended
}

func (c *comparison) arrivals() {
	old, now := &c.before.Arrivals, &c.after.Arrivals
	note := func(what string, text func(*models.Arrivals) string) {
		c.Arrivals = c.note(drift.Time, what, text(old), text(now)) || c.Arrivals
	}
	note("the time between arrivals", func(a *models.Arrivals) string {
		if a.ByClock && !a.Calendar.AlwaysOpen() {
			return a.Gap.String() + " on the clock"
		}
		return a.Gap.String()
	})
	note("the hours of arrivals", func(a *models.Arrivals) string { return models.Calendar{}.WithHours(a.Calendar).String() })
	note("the holidays of arrivals", func(a *models.Arrivals) string { return a.Calendar.Holidays().String() })
	if followsZone(old) && followsZone(now) {
		note("the zone of arrivals", func(a *models.Arrivals) string { return a.Calendar.Zone().String() })
	}
	note("the pattern of arrivals", func(a *models.Arrivals) string { return a.Pattern.Describe(a.Counted()) })
	note("the spread of daily arrivals", func(a *models.Arrivals) string { return fmt.Sprintf("%.4g", a.DailySpread) })
	note("bursts of arrivals", func(a *models.Arrivals) string { return a.Bursts.String() })
	note("the import of cases", importText)
	c.clusters()
	c.calendarTerms()
}

func followsZone(a *models.Arrivals) bool {
	return !a.Calendar.AlwaysOpen() || !a.Pattern.IsEven() || len(a.Imports) > 0
}

func importText(a *models.Arrivals) string {
	var parts []string
	for _, i := range a.Imports {
		if i.Share > 0 {
			parts = append(parts, fmt.Sprintf("%s at %s", probability(i.Share), i.At))
		}
	}
	return cmp.Or(list(distinct(parts)), "none")
}

// clusters notes, for each attribute that a log shows or follows, how many
// cases in a row share it.
func (c *comparison) clusters() {
	size := func(m *models.Model, attribute string) string {
		if !m.Arrivals.Clusters.Share(attribute) {
			return "1"
		}
		return fmt.Sprintf("%.4g", m.Arrivals.Clusters.Size)
	}
	for _, a := range c.after.Attributes {
		name, isDrawn := a.Name, !a.Late && a.Bookkeeping == models.Bookkeeping{}
		if old, now := size(c.before, name), size(c.after, name); old != now && isDrawn && matters(c.after, name) {
			c.note(drift.Data, "the cases in a cluster of like "+name, old, now, steeredBy(c.after, c.now, name)...)
			c.Attributes = append(c.Attributes, name)
		}
	}
}
