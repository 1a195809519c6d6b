package simulator_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

// An inflow is the cases of a part of a log.
type inflow struct {
	*eventlog.Log
	from, to int
}

func (f inflow) at(c int) time.Time { return f.Began(c).UTC() }

func (f inflow) mean(m measure) float64 { return m.mean(f.Log, f.from, f.to) }

// counts returns the number of cases in each whole period.
func (f inflow) counts(period time.Duration) []float64 {
	first := f.at(f.from).Truncate(period)
	counts := make([]float64, f.at(f.to-1).Sub(first)/period+1)
	for c := f.from; c < f.to; c++ {
		counts[f.at(c).Sub(first)/period]++
	}
	return counts[1 : len(counts)-1]
}

// beginsAt measures whether a case's start, in a zone and a layout, is one of some texts.
func beginsAt(zone, layout string, texts ...string) measure {
	place, _ := time.LoadLocation(zone)
	return func(l *eventlog.Log, c int) float64 {
		return indicator(slices.Contains(texts, l.Began(c).UTC().In(place).Format(layout)))
	}
}

func onAverage(m measure) func(inflow) float64 { return func(f inflow) float64 { return f.mean(m) } }

// rateVariance estimates the variance of the relative rate from period to
// period, as what the counts have beyond Poisson's.
func rateVariance(period time.Duration) func(inflow) float64 {
	return func(f inflow) float64 {
		mean, variance := stat.MeanVariance(f.counts(period), nil)
		return (variance - mean) / (mean * mean)
	}
}

func endsMonth(l *eventlog.Log, c int) float64 {
	return indicator(l.Began(c).UTC().AddDate(0, 0, 3).Day() <= 3)
}

// likeTheLast measures whether a case has a trace's part if and only if the one before has.
func likeTheLast(part string) measure {
	return func(l *eventlog.Log, c int) float64 { return indicator(has(part)(l, c) == has(part)(l, max(c-1, 0))) }
}

const (
	deskPaths      = "start A xor1 B xor2 xor3 D xor4 end; xor1 C xor2; xor3 E xor4"
	deskParameters = `{pools: {desk: 500}, who: {A: desk}, attributes: {kind: {values: {x: 0.5, y: 0.5}}, size: {values: {s: 0.5, l: 0.5}}},
		branches: {B: [{when: kind == "x", then: 1}, 0], D: [{when: size == "s", then: 1}, 0]}}`
)

// A calendarHabit is parameters, and what a measure of the log is without
// them, halfway to them and with them.
type calendarHabit struct {
	base, set           string
	measure             func(inflow) float64
	without, half, with float64
	tolerance           float64
	perspective         drift.Perspective
	// undo is the parameters that end the habit.
	undo string
}

var noHalfway = math.NaN()

func calendarHabits() []calendarHabit {
	const berlin, year = "Europe/Berlin", 365.25
	mornings := onAverage(beginsAt(berlin, "15", "09", "10", "11"))
	weekend := beginsAt("UTC", "Mon", "Sat", "Sun")
	burstVariance := func(factor float64) float64 {
		step := (factor - 1) / (1 + 0.25*(factor-1))
		return 0.25 * 0.75 * step * step
	}
	return []calendarHabit{
		{base: "zone: Europe/Berlin", set: "arrivals: {by_hour: {9-12: 7}}", undo: "arrivals: {by_hour: none}",
			measure: mornings, without: 0.125, half: 0.3125, with: 0.5, tolerance: 0.02},
		{base: "arrivals: {every: 1h, calendar: Mon-Fri 9-17}", set: "arrivals: {by_weekday: [4, 1, 1, 1, 1, 4, 0]}", undo: "arrivals: {by_weekday: {}}",
			measure: onAverage(beginsAt("UTC", "Mon", "Mon")), without: 0.2, half: 0.346, with: 0.5, tolerance: 0.02},
		{base: "arrivals: 3h", set: "arrivals: {by_day: {1-2: 0}}", undo: "arrivals: {by_day: none}",
			measure: onAverage(beginsAt("UTC", "2", "1", "2")), without: 24 / year, half: 12 / year, with: 0, tolerance: 0.01},
		{base: "arrivals: 3h", set: "arrivals: {by_day: {last 3: 5}}", undo: "arrivals: {by_day: none}",
			measure: onAverage(endsMonth), without: 36 / year, half: (36/year + 180/(year+144)) / 2, with: 180 / (year + 144), tolerance: 0.02},
		{base: "arrivals: 1d", set: "arrivals: {by_month: {Dec-Jan: 4}}", undo: "arrivals: {by_month: none}",
			measure: onAverage(beginsAt("UTC", "Jan", "Dec", "Jan")), without: 62 / year, half: (62/year + 248/(year+186)) / 2, with: 248 / (year + 186), tolerance: 0.025},
		{base: "arrivals: 4h", set: "arrivals: {daily_spread: 0.6}", undo: "arrivals: {daily_spread: 0}",
			measure: rateVariance(24 * time.Hour), without: 0, half: 0.09, with: 0.36, tolerance: 0.06},
		// A period that lies at random on the spells keeps 1 - 1/3n of their variance, where n fit in one.
		{set: "arrivals: {bursts: {every: 4h, lasts: 1h, factor: 5}}", undo: "arrivals: {bursts: none}", measure: rateVariance(12 * time.Minute),
			without: 0, half: burstVariance(3) * 14 / 15, with: burstVariance(5) * 14 / 15, tolerance: 0.08},
		{set: "arrivals: {clusters: 5}", undo: "arrivals: {clusters: none}", perspective: drift.Data,
			measure: onAverage(likeTheLast("B")), without: 0.5, half: 1 - 0.5/3, with: 1 - 0.5/5, tolerance: 0.02},
		{set: "arrivals: {clusters: {size: 5, attributes: kind}}", undo: "arrivals: {clusters: 1}", perspective: drift.Data,
			measure: onAverage(likeTheLast("D")), without: 0.5, half: 0.5, with: 0.5, tolerance: 0.02},
		{base: "{zone: Europe/Berlin, arrivals: 1h}", set: "arrivals: {import: {at: '04:00', share: 80%}}", undo: "arrivals: {import: none}",
			measure: onAverage(beginsAt(berlin, time.TimeOnly, "04:00:00")), without: 0, half: 0.4, with: 0.8, tolerance: 0.02},
		{base: "arrivals: {every: 30m, import: '02:00'}", set: "arrivals: {import: 'Mon, Thu 22:30'}", undo: "arrivals: {import: ['02:00']}",
			measure: onAverage(beginsAt("UTC", "Mon 15:04", "Mon 22:30", "Thu 22:30")), without: 0, half: 0.5, with: 1, tolerance: 0.04},
		{base: "arrivals: {calendar: Mon-Fri 9-17}", set: "arrivals: {calendar: {hours: Mon-Fri 9-21}}", undo: "arrivals: {calendar: Mon-Fri 9-17}",
			measure: onAverage(beginsAt("UTC", "15", "17", "18")), without: 0, half: 0.2, with: 2.0 / 12, tolerance: 0.015},
		{base: "arrivals: {every: 1h, calendar: Mon-Fri 9-15}", set: "zone: Europe/Berlin", undo: "zone: UTC",
			measure: onAverage(beginsAt(berlin, "15", "09")), without: 0, half: noHalfway, with: 1.0 / 6, tolerance: 0.015},
		{base: "arrivals: 1d", set: "holidays: [Jul 1 to Aug 31]", undo: "holidays: none",
			measure: onAverage(beginsAt("UTC", "Jan", "Jul", "Aug")), without: 62 / year, half: noHalfway, with: 0, tolerance: 0.015},
		// With a gap of a day on the clock, the first case of each week waits for Monday.
		{base: "arrivals: {every: fixed(25h), calendar: Mon-Fri}", set: "arrivals: {on_the_clock: true}", undo: "arrivals: {on_the_clock: false}",
			measure: onAverage(beginsAt("UTC", "Mon 15", "Mon 00")), without: 1.0 / 24, half: noHalfway, with: 0.2, tolerance: 0.005},
		// A case that comes after hours begins when the desk opens.
		{base: "{arrivals: 1h, pools: {desk: {calendar: {hours: Mon-Sun 9-17, zone: Europe/Berlin}}}}", perspective: drift.Resource,
			set: "pools: {desk: {calendar: {hours: Mon-Sun 9-21}}}", undo: "pools: {desk: {calendar: Mon-Sun 9-17}}",
			measure: onAverage(beginsAt(berlin, time.TimeOnly, "09:00:00")), without: 16.0 / 24, half: 14.0 / 24, with: 12.0 / 24, tolerance: 0.02},
		{base: "{arrivals: {every: 1d, calendar: {holidays: none}}}", set: "holidays: Jul 1-31", undo: "holidays: []", perspective: drift.Resource,
			measure: onAverage(beginsAt("UTC", "Jan 2", "Aug 1")), without: 1 / year, half: noHalfway, with: 32 / year, tolerance: 0.012},
		{base: "arrivals: 1h", set: `branches: {B: [{when: 'weekday() in ["Sat", "Sun"]', then: 0.9}, 0.5]}`, undo: "branches: {B: 0.5}", perspective: drift.ControlFlow,
			measure: onAverage(given(weekend, has("B"))), without: 0.5, half: 0.7, with: 0.9, tolerance: 0.035},
		{base: "zone: Europe/Berlin", set: "durations: {A: [{when: hour() >= 18, then: 3m}, 1m]}", undo: "durations: {A: 1m}",
			measure: onAverage(given(beginsAt(berlin, "15", "18", "23"), service("A"))), without: 60, half: 120, with: 180, tolerance: 0.01},
		{base: "{arrivals: {every: 1d, calendar: {holidays: none}}, pools: {desk: {calendar: {holidays: none}}}, holidays: none, durations: {A: [{when: holiday(), then: 3m}, 1m]}}",
			set: "holidays: May 1-31", undo: "holidays: none",
			measure: onAverage(given(beginsAt("UTC", "Jan", "May"), service("A"))), without: 60, half: noHalfway, with: 180, tolerance: 0.01},
	}
}

// deskWith is a scenario of a small model, with layers of parameters.
func deskWith(t *testing.T, cases int, layers ...string) *simulator.Scenario {
	t.Helper()
	m := sketch(t, deskPaths, deskParameters)
	for _, text := range layers {
		p, err := edits.ParseParameters("layer", []byte(cmp.Or(text, "arrivals: x1")))
		if err == nil {
			err = p.Apply(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return &simulator.Scenario{Model: m, Cases: cases}
}

func setting(t *testing.T, parameters string) []edits.Edit {
	t.Helper()
	return parseEdits(t, "set:\n  "+parameters)
}

// Each habit runs from the start, ends, and then comes back halfway.
func TestHabitsOfTheCalendarAndTheirDrifts(t *testing.T) {
	const part = 8000
	for _, h := range calendarHabits() {
		t.Run(h.set, func(t *testing.T) {
			s := deskWith(t, 3*part, h.base, h.set)
			back, want := simulator.Drift{At: at(2 * part), Edits: setting(t, h.set), Magnitude: 0.5}, h.half
			if scales := !math.IsNaN(h.half); scales != back.Edits[0].HasStrength() {
				t.Fatalf("whether it has a halfway is not %t", scales)
			} else if !scales {
				back.Magnitude, want = 1, h.with
			}
			s.Drifts = []simulator.Drift{{At: at(part), Edits: setting(t, h.undo)}, back}
			result := run(t, s, simulator.Options{})
			for i, want := range []float64{h.with, h.without, want} {
				near(t, fmt.Sprint("part ", i), h.measure(inflow{result.Log, i * part, (i + 1) * part}), want, h.tolerance)
			}
			for i, change := range result.Truth.Changes {
				if change.Position != (i+1)*part || !slices.Contains(change.Perspectives, cmp.Or(h.perspective, drift.Time)) ||
					!change.Arrivals && len(change.Activities) == 0 {
					t.Errorf("the truth is %+v", change)
				}
			}
			twin := run(t, s, simulator.Options{Twin: true}).Log
			if c := part - 500; !slices.Equal(events(twin, c), events(result.Log, c)) {
				t.Error("the twin differs before the change")
			}
		})
	}
}

func TestHabitsKeepTheMeanRate(t *testing.T) {
	const cases = 40_000
	s := deskWith(t, cases, `arrivals: {every: 3h, calendar: Mon-Fri 6-18, by_hour: {4-9: 3}, by_weekday: {Fri-Sun: 2}, by_day: {1: 4, last: 3},
		by_month: {Nov-Feb: 0.5}, daily_spread: 0.4, bursts: {every: 1d, lasts: 2h, factor: 6}, import: [{at: '20:00', share: 0.3}]}`)
	near(t, "the open hours between cases", measure(gap).mean(run(t, s, simulator.Options{}).Log, 1, cases)/3600*60/168, 3, 0.12)
}

func TestHabitsOfArrivalsDriftInEveryShape(t *testing.T) {
	const part = 6000
	march, months := time.Date(2024, time.March, 1, 0, 0, 0, 0, time.UTC), simulator.Length{Time: 60 * 24 * time.Hour}
	for name, c := range map[string]struct {
		drift simulator.Drift
		want  float64
	}{
		"incremental": {simulator.Drift{At: at(1), Shape: drift.Incremental, Over: simulator.Length{Cases: part}}, 0.65},
		"gradual":     {simulator.Drift{At: at(1), Shape: drift.Gradual, Over: simulator.Length{Cases: part}}, 0.65},
		"recurring":   {simulator.Drift{At: at(1), Shape: drift.Recurring, Every: simulator.Length{Cases: part / 4}}, 0.65},
		"beyond":      {simulator.Drift{At: at(1), Magnitude: 1.5}, 0.95},
		"by date":     {simulator.Drift{At: simulator.Place{Date: march}, Running: true, Shape: drift.Incremental, Over: months}, 0.65},
	} {
		s := deskWith(t, part, "arrivals: 43m")
		c.drift.Edits = setting(t, "arrivals: {by_hour: {0-12: 4}}")
		s.Drifts = []simulator.Drift{c.drift}
		near(t, name, beginsAt("UTC", "PM", "AM").mean(run(t, s, simulator.Options{}).Log, 0, part), c.want, 0.025)
	}
}

func TestTheFirstCaseKeepsTheHabits(t *testing.T) {
	for parameters, want := range map[string]string{
		"arrivals: {every: fixed(1d), calendar: Mon-Fri 9-17, on_the_clock: true}": "2024-01-02 09:00:00",
		"arrivals: {by_hour: {22-7: 0}}":                                           "2024-01-01 07:00:00",
		"{arrivals: {import: '02:00'}, holidays: Jan 1}":                           "2024-01-02 02:00:00",
		"{arrivals: {calendar: Mon-Fri 9-17}, zone: America/Chicago}":              "2024-01-01 15:00:00",
	} {
		if got := run(t, deskWith(t, 1, parameters), simulator.Options{}).Log.Began(0).UTC().Format(time.DateTime); got != want {
			t.Errorf("%s: the first case comes at %s, want %s", parameters, got, want)
		}
	}
}

func TestFaultyHabitsOfTheCalendar(t *testing.T) {
	for parameters, want := range map[string]string{
		"zone: Berlin":                                                "Europe/Berlin",
		"zone: Asia/Tokyo":                                            "changes nothing",
		"arrivals: {by_hour: {0-24: 2}}":                              "changes nothing",
		"arrivals: {by_hour: [1, 2]}":                                 "give 24",
		"arrivals: {by_hour: {9-25: 2}}":                              "no hour 25",
		"arrivals: {by_weekday: {Sat, Sun: 0}}":                       "has no weight",
		"arrivals: {by_month: {Dec: -1}}":                             "out of range",
		"arrivals: {calendar: Mon 9-12, by_hour: {8-13: 0}}":          "0 in all the open hours",
		"arrivals: {calendar: {}}":                                    "the calendar is empty",
		"arrivals: {bursts: {factor: 3}}":                             "need every, lasts and factor",
		"arrivals: {bursts: {every: 1h, lasts: 2h, factor: 3}}":       "raise every",
		"arrivals: {clusters: {size: 4, attributes: knd}}":            `"kind"`,
		"arrivals: {import: {share: 0.5}}":                            "has no time",
		"arrivals: {import: nightly}":                                 "02:00",
		"arrivals: {import: [{at: '2:00'}, {at: '3:00'}]}":            "more than all the cases",
		"durations: {A: [{when: holiday(), then: 1h}]}":               "has no holidays",
		"arrivals: {every: 1ms, import: {at: 'Sun 23:00', share: 1}}": "wait for an import",
	} {
		s := deskWith(t, 20)
		edit, err := edits.Parse("set:\n  " + parameters)
		if err == nil {
			s.Drifts = []simulator.Drift{{At: at(10), Edits: []edits.Edit{edit}}}
			_, err = s.Run(t.Context(), simulator.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", parameters, err, want)
		}
	}
	p, _ := edits.ParseParameters("p.yaml", []byte("timers: {timer: {until: hour() >= 9}}"))
	if err := p.Apply(sketch(t, "start timer A end", "")); err == nil || !strings.Contains(err.Error(), "p.yaml:1") {
		t.Errorf("an until on the calendar gives %v", err)
	}
}
