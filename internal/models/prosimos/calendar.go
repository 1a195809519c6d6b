package prosimos

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/models"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

type calendar struct {
	ID      label
	Periods []period `json:"time_periods"`
	// Availability is what older fuzzy calendars have in place of Periods.
	Availability []period `json:"availability_probabilities"`
	// Workload gives a fuzzy calendar a second chance of being open.
	Workload []period `json:"workload_ratio"`
}

type period struct {
	From, To, BeginTime, EndTime string
	Probability                  number // in a fuzzy calendar
}

func (p period) hours() (models.Hours, error) {
	return models.NewHours(p.From, p.To, p.BeginTime, p.EndTime)
}

func crispHours(periods []period) ([]models.Hours, error) {
	all := make([]models.Hours, len(periods))
	for i, p := range periods {
		var err error
		if all[i], err = p.hours(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// calendars returns the hours of each resource calendar, by id. A calendar
// that has none is never open.
func (r *reader) calendars() (map[label][]models.Hours, error) {
	read := func(_ int, c calendar) ([]models.Hours, error) { return crispHours(c.Periods) }
	switch strings.ToUpper(r.ModelType) {
	case "", "CRISP":
	case "FUZZY":
		size, err := r.Granule.size()
		if err != nil {
			return nil, about("granule_size", err)
		}
		r.approximated.add("a fuzzy calendar is a weekly one that is open for as long as it is on average")
		read = func(i int, c calendar) ([]models.Hours, error) {
			_, offset := math.Modf(0.5 + float64(i)*math.Phi) // spreads the resources over the week
			return c.fuzzyHours(size, offset)
		}
	default:
		return nil, fmt.Errorf("model_type %q cannot be simulated; use CRISP or FUZZY", r.ModelType)
	}
	all := map[label][]models.Hours{}
	for i, c := range r.Calendars {
		var err error
		if all[c.ID], err = read(i, c); err != nil {
			return nil, about("calendar "+string(c.ID), err)
		}
	}
	return all, nil
}

// A granule is the stretch of time for which a fuzzy calendar is open or closed.
type granule struct {
	Value number
	Unit  string `json:"time_unit"`
}

func (g granule) size() (time.Duration, error) {
	unit := map[string]time.Duration{"SECONDS": time.Second, "MINUTES": time.Minute, "HOURS": time.Hour}[strings.ToUpper(g.Unit)]
	size := time.Duration(float64(g.Value) * float64(unit))
	if size < time.Minute || day%size != 0 {
		return 0, errors.New("give a minute or more that divides the day, in SECONDS, MINUTES or HOURS")
	}
	return size, nil
}

// fuzzyHours picks whole granules by systematic sampling, from an offset
// between 0 and 1: each with its probability, as many as are open in an average
// week, and at least one if any can be.
func (c calendar) fuzzyHours(size time.Duration, offset float64) ([]models.Hours, error) {
	chances, err := weeklyChances(slices.Concat(c.Availability, c.Periods), size)
	if err != nil {
		return nil, err
	}
	second, err := weeklyChances(c.Workload, size)
	if err != nil {
		return nil, err
	}
	var hours []models.Hours
	open := func(i int) {
		from := time.Duration(i) * size
		weekday := time.Weekday(from / day)
		hours = append(hours, models.Hours{First: weekday, Last: weekday, Opens: from % day, Closes: from%day + size})
	}
	for i := range chances {
		chances[i] += (1 - chances[i]) * second[i]
		if offset += chances[i]; offset >= 1 {
			offset--
			open(i)
		}
	}
	if likeliest := slices.Max(chances); hours == nil && likeliest > 0 {
		open(slices.Index(chances, likeliest))
	}
	return hours, nil
}

// weeklyChances returns the probability of each granule, from Sunday 00:00.
func weeklyChances(periods []period, size time.Duration) ([]float64, error) {
	chances := make([]float64, week/size)
	for _, p := range periods {
		h, err := p.hours()
		if err != nil {
			return nil, err
		}
		if !(p.Probability >= 0 && p.Probability <= 1) {
			return nil, fmt.Errorf("%g is not a probability; use 0 to 1", p.Probability)
		}
		if h.Closes == 0 {
			h.Closes = day
		}
		for d := range (h.Last-h.First+7)%7 + 1 {
			granules := chances[time.Duration((h.First+d)%7)*day/size:]
			for i := h.Opens / size; i < h.Closes/size; i++ {
				granules[i] = float64(p.Probability)
			}
		}
	}
	return chances, nil
}
