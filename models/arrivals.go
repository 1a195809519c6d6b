package models

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Limits on the habits of arrivals.
const (
	mostDailySpread = 3
	mostBurstFactor = 1e6
	// mostBurstsPerGap keeps the work for one arrival small.
	mostBurstsPerGap = 1000
)

// Arrivals says when cases begin. Its habits move cases in time and add none:
// over the open hours, the mean time between cases stays that of Gap.
type Arrivals struct {
	// Gap is the time between two cases, counted in the calendar's open hours.
	// Where the rate is twice the mean, it passes twice as fast.
	Gap Distribution
	// Calendar also gives the zone of the habits.
	Calendar Calendar
	// ByClock counts the gap in all hours. A case that falls outside the
	// calendar comes at the next opening, as in Prosimos.
	ByClock bool

	// Pattern makes the rate follow the calendar.
	Pattern Pattern
	// DailySpread is the standard deviation of a factor on each day's rate. The
	// factors are independent, and have a gamma distribution with mean 1.
	DailySpread float64
	Bursts      Bursts
	Clusters    Clusters
	Imports     []Import
}

// Bursts are random spells with another rate. Time is cut into spells that last
// equally long, and each is a burst by the same chance. The zero value has none.
type Bursts struct {
	// Every is the mean time from one burst to the next.
	Every, Lasts float64
	// Factor is the rate in a burst, over the rate outside.
	Factor float64
}

// Exist reports whether the bursts change the rate.
func (b Bursts) Exist() bool { return b != Bursts{} && b.Factor != 1 }

// String gives such as "x5 for 2h about every 3d".
func (b Bursts) String() string {
	if !b.Exist() {
		return "none"
	}
	return fmt.Sprintf("x%s for %s about every %s", formatNumber(b.Factor), formatSeconds(b.Lasts), formatSeconds(b.Every))
}

// Clusters are runs of consecutive cases that have the same attribute values.
// The zero value has none.
type Clusters struct {
	// Size is the mean of a geometric number of cases.
	Size float64
	// Attributes are those that a cluster shares. With none it shares all.
	Attributes []string
}

// Share reports whether the cases of a cluster have an attribute in common.
func (c *Clusters) Share(attribute string) bool {
	return c.Size > 1 && (len(c.Attributes) == 0 || slices.Contains(c.Attributes, attribute))
}

// An Import holds back a share of the cases, which enter together at its next time.
type Import struct {
	// At has the zone and the holidays of the arrivals, unless it has its own.
	At    Calendar
	Share float64
}

// Counted returns the calendar in whose open hours the gap is counted.
func (a *Arrivals) Counted() Calendar {
	if a.ByClock {
		return Calendar{zone: a.Calendar.zone}
	}
	return a.Calendar
}

// String gives the gap and the hours.
func (a Arrivals) String() string { return fmt.Sprintf("{%s %s}", a.Gap, a.Calendar) }

func (a Arrivals) clone() Arrivals {
	a.Clusters.Attributes, a.Imports = slices.Clone(a.Clusters.Attributes), slices.Clone(a.Imports)
	return a
}

func (m *Model) validateArrivals() error {
	if err := m.Arrivals.Validate(m); err != nil {
		return fmt.Errorf("arrivals: %w", err)
	}
	return nil
}

// Validate reports what would keep the cases of m from arriving so.
func (a *Arrivals) Validate(m *Model) error {
	if err := validateDuration(a.Gap); err != nil {
		return err
	}
	if a.Gap.Mean() <= 0 && !a.ByClock {
		return errors.New("the time between cases must be above 0")
	}
	if !(a.DailySpread >= 0 && a.DailySpread <= mostDailySpread) {
		return fmt.Errorf("the daily spread is %g; use 0 to %d, such as 0.3", a.DailySpread, mostDailySpread)
	}
	return cmp.Or(a.Pattern.validate(a.Counted()), a.Bursts.validate(a.Gap.Mean()), a.Clusters.validate(m), validateImports(a.Imports))
}

func (b Bursts) validate(gap float64) error {
	switch {
	case b == Bursts{}:
		return nil
	case !(b.Factor >= 0 && b.Factor <= mostBurstFactor):
		return fmt.Errorf("the factor of bursts is %g; use 0 to %g", b.Factor, mostBurstFactor)
	case !(b.Lasts < b.Every && b.Every <= largest):
		return errors.New("bursts last as long as the time between them; raise every, or lower lasts")
	case !(b.Lasts >= max(1, gap/mostBurstsPerGap)):
		return fmt.Errorf("bursts are too short for the time between cases; let them last %s or more", formatSeconds(max(1, gap/mostBurstsPerGap)))
	}
	return nil
}

func (c *Clusters) validate(m *Model) error {
	if c.Size != 0 && !(c.Size >= 1 && c.Size <= largest) {
		return fmt.Errorf("the size of clusters is %g; use 1 or more", c.Size)
	}
	if c.Size > 1 && len(m.Attributes) == 0 {
		return errors.New("the cases of a cluster share attribute values, and the model has no attribute; add one")
	}
	for _, name := range c.Attributes {
		if _, err := m.FindAttribute(name); err != nil {
			return err
		}
	}
	return nil
}

func validateImports(imports []Import) error {
	total := 0.0
	for _, i := range imports {
		if i.At.AlwaysOpen() {
			return errors.New("an import has no time; add such as at: 02:00")
		}
		if total += i.Share; !(i.Share >= 0 && total <= 1+shareSlack) {
			return errors.New("the imports take more than all the cases; give each a share, so that they sum to at most 1")
		}
	}
	return nil
}
