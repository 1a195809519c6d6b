package models

import (
	"errors"
	"fmt"
)

// Arrivals says when cases begin.
type Arrivals struct {
	// Gap is the time between two cases, counted in the calendar's open hours.
	Gap      Distribution
	Calendar Calendar
	// ByClock counts the gap in all hours. A case that falls outside the
	// calendar comes at the next opening, as in Prosimos.
	ByClock bool
}

// String gives the gap and the hours.
func (a Arrivals) String() string { return fmt.Sprintf("{%s %s}", a.Gap, a.Calendar) }

func (m *Model) validateArrivals() error {
	if err := validateDuration(m.Arrivals.Gap); err != nil {
		return fmt.Errorf("arrivals: %w", err)
	}
	if m.Arrivals.Gap.Mean() <= 0 {
		return errors.New("arrivals: the time between cases must be above 0")
	}
	return nil
}
