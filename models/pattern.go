package models

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Cycle is one way in which the calendar comes round.
type Cycle int

// The cycles. Their slots count from 0: midnight, Monday, the first day of the
// month, its last day (and backwards from there), and January.
const (
	ByHour Cycle = iota
	ByWeekday
	ByDay
	ByDaysLeft
	ByMonth
)

// cycles says how each is counted, and how people write its slots.
var cycles = [...]struct {
	slots int
	// term is the function in a condition, which gives first for slot 0.
	term  string
	first int
	slot  func(date time.Time) int
	// name and parseName are nil for slots that have only numbers.
	name      func(slot int) string
	parseName func(name string) (slot int, err error)
}{
	ByHour: {slots: 24, term: "hour", slot: time.Time.Hour},
	ByWeekday: {
		slots: 7, term: "weekday", first: 1, slot: func(t time.Time) int { return fromMonday(t.Weekday()) },
		name:      func(slot int) string { return time.Weekday((slot + 1) % 7).String()[:3] },
		parseName: func(name string) (int, error) { d, err := parseWeekday(name); return fromMonday(d), err },
	},
	ByDay:      {slots: 31, term: "day", first: 1, slot: func(t time.Time) int { return t.Day() - 1 }},
	ByDaysLeft: {slots: 31, term: "days_left", slot: daysLeft},
	ByMonth: {
		slots: 12, term: "month", first: 1, slot: func(t time.Time) int { return int(t.Month()) - 1 },
		name:      func(slot int) string { return time.Month(slot + 1).String()[:3] },
		parseName: func(name string) (int, error) { m, err := parseMonth(name); return int(m) - 1, err },
	},
}

// Even returns a weight of 1 for each slot of the cycle.
func (c Cycle) Even() []float64 { return slices.Repeat([]float64{1}, cycles[c].slots) }

var slotRange = regexp.MustCompile(`^(\w+)(?::00)?(?: ?[-–] ?(\w+)(?::00)?)?$`)

// ParseSlots reads one slot or a range, which may wrap around: "Sat-Sun", "1-5",
// "Nov-Feb". Hours end where the range does, so "9-12" is three of them.
func (c Cycle) ParseSlots(text string) ([]int, error) {
	match := slotRange.FindStringSubmatch(plainSpaces(text))
	if match == nil {
		return nil, fmt.Errorf("%.60q is not one %s or a range; write such as %s", text, cycles[c].term, c.rangeText(2, 4))
	}
	n, beyond := cycles[c].slots, 0
	if c == ByHour && match[2] != "" {
		beyond = 1
	}
	first, errFirst := c.parseSlot(match[1], n)
	last, errLast := c.parseSlot(cmp.Or(match[2], match[1]), n+beyond)
	var slots []int
	for i := range (last-beyond-first+n)%n + 1 {
		slots = append(slots, (first+i)%n)
	}
	return slots, cmp.Or(errFirst, errLast)
}

func (c Cycle) parseSlot(text string, slots int) (int, error) {
	cycle := &cycles[c]
	number, err := strconv.Atoi(text)
	if err != nil && cycle.parseName != nil {
		return cycle.parseName(text)
	}
	if err != nil || number < cycle.first || number >= cycle.first+slots {
		return 0, fmt.Errorf("there is no %s %.60s; use %d to %d", cycle.term, text, cycle.first, cycle.first+slots-1)
	}
	return number - cycle.first, nil
}

func (c Cycle) rangeText(first, last int) string {
	name := cycles[c].name
	if c == ByHour {
		return fmt.Sprintf("%02d:00-%02d:00", first, last+1)
	} else if name == nil {
		name = func(slot int) string { return strconv.Itoa(slot + cycles[c].first) }
	}
	return strings.Join(slices.Compact([]string{name(first), name(last)}), "-")
}

// A Pattern weighs each moment by its slot in each [Cycle], and multiplies the
// weights. A cycle has a weight for every slot, or is nil if they are all alike.
// The weights are shared between copies, so replace them and do not change them.
type Pattern [len(cycles)][]float64

// IsEven reports whether the pattern has no weights.
func (p *Pattern) IsEven() bool {
	return !slices.ContainsFunc(p[:], func(weights []float64) bool { return weights != nil })
}

// At returns the weight of a time on the wall clock.
func (p *Pattern) At(wall int64) float64 {
	date, weight := dateOf(wall), 1.0
	for c, weights := range p {
		if weights != nil {
			weight *= weights[cycles[c].slot(date)]
		}
	}
	return weight
}

// Mean returns the mean weight over the open hours of a calendar, in the long run.
func (p *Pattern) Mean(c Calendar) float64 {
	weekly := Pattern{ByHour: p[ByHour], ByWeekday: p[ByWeekday]}
	sum, open := 0.0, 0.0
	for at := int64(0); at < week; at += hour {
		length := float64(c.hours.openBetween(at, at+hour))
		sum, open = sum+length*weekly.At(at-epochWeekday), open+length
	}
	const leapCycle = 4*365 + 1 // days
	yearly, total := Pattern{ByDay: p[ByDay], ByDaysLeft: p[ByDaysLeft], ByMonth: p[ByMonth]}, 0.0
	for d := range int64(leapCycle) {
		total += yearly.At(d * day)
	}
	return sum / open * total / leapCycle
}

// Blend returns the pattern that lies the part t of the way from p to other. No
// weight goes below 0.
func (p *Pattern) Blend(other *Pattern, t float64) (blended Pattern) {
	for c := range Cycle(len(p)) {
		if blended[c] = other[c]; slices.Equal(p[c], other[c]) {
			continue
		}
		from, to := p.relative(c, Calendar{}), other.relative(c, Calendar{})
		for i := range to {
			to[i] = max(from[i]+t*(to[i]-from[i]), 0)
		}
		blended[c] = to
	}
	return blended
}

// relative returns the weights of one cycle, as factors on their mean.
func (p *Pattern) relative(c Cycle, open Calendar) []float64 {
	var alone Pattern
	alone[c] = p[c]
	weights, mean := c.Even(), alone.Mean(open)
	for i, w := range p[c] {
		weights[i] = w / mean
	}
	return weights
}

// Describe gives the factors on the mean rate, such as "Mon x1.667, Tue-Fri
// x0.8333". It leaves out the hours and weekdays at which a calendar is closed.
func (p *Pattern) Describe(open Calendar) string {
	var parts []string
	for c := range Cycle(len(p)) {
		if p[c] != nil {
			parts = append(parts, p.describe(c, open)...)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "even")
}

func (p *Pattern) describe(c Cycle, open Calendar) (parts []string) {
	weights := p.relative(c, open)
	factors := make([]string, len(weights)) // empty while closed
	for at := int64(0); at < 31*12*day; at += hour {
		if slot := cycles[c].slot(dateOf(at)); factors[slot] == "" && open.hours.openBetween(intoWeek(at), intoWeek(at)+hour) > 0 {
			factors[slot] = formatNumber(weights[slot])
		}
	}
	label := map[Cycle]string{ByDay: "day ", ByDaysLeft: "days left "}[c]
	for first, last := 0, 0; first < len(factors); first = last + 1 {
		for last = first; last+1 < len(factors) && factors[last+1] == factors[first]; {
			last++
		}
		if factor := factors[first]; factor != "" && factor != "1" {
			parts = append(parts, label+c.rangeText(first, last)+" x"+factor)
		}
	}
	return parts
}

func (p *Pattern) validate(open Calendar) error {
	for c, weights := range p {
		if weights != nil && len(weights) != cycles[c].slots {
			return fmt.Errorf("there are %d weights by %s; give %d", len(weights), cycles[c].term, cycles[c].slots)
		}
		if slices.ContainsFunc(weights, func(w float64) bool { return !(w >= 0 && w <= largest) }) {
			return fmt.Errorf("a weight by %s is out of range; use 0 to %g", cycles[c].term, largest)
		}
	}
	if !p.IsEven() && !(p.Mean(open) > 0) {
		return errors.New("the weights are 0 in all the open hours; raise one")
	}
	return nil
}
