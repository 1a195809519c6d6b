package simulator

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/internal/zone"
	"github.com/driftbench/driftbench/models"
)

// The values in a scenario's YAML that have a notation of their own.
type (
	date      time.Time
	span      time.Duration
	place     Place
	length    Length
	magnitude float64
	warmUp    int

	// A placement is a place, or a range to pick one from.
	placement struct {
		within   ranged[place]
		anywhere bool
	}

	noise struct {
		level float64
		mix   NoiseMix
	}
)

// UnmarshalText reads an ISO 8601 date, perhaps with a time, by default in UTC.
func (d *date) UnmarshalText(text []byte) error {
	t, ok := zone.ParseTime(string(text))
	if !ok || t.Year() < earliestYear {
		return fmt.Errorf("%.60q is not a date; write such as 2024-03-01 or 2024-03-01 09:30", text)
	}
	*d = date(t)
	return nil
}

// UnmarshalText reads a span of time, such as 30d.
func (s *span) UnmarshalText(text []byte) error {
	seconds, err := models.ParseSeconds(string(text))
	if err == nil && seconds*float64(time.Second) >= math.MaxInt64 {
		return fmt.Errorf("%s is too long; use less than 292 years", text)
	}
	*s = span(math.Round(seconds * float64(time.Second)))
	return err
}

// UnmarshalNode reads a case number or a date.
func (p *place) UnmarshalNode(n yamlfile.Node) error {
	if n.Decode(&p.Case) != nil && n.Decode((*date)(&p.Date)) != nil {
		return fmt.Errorf("%.60q is not a place; write a case such as 2000, a date such as 2024-03-01, or random", n.Text())
	}
	return nil
}

func (*place) Schema() yamlfile.Schema { return yamlfile.SchemaOf[string]() }

// UnmarshalNode reads a number of cases or a span of time.
func (l *length) UnmarshalNode(n yamlfile.Node) error {
	if n.Decode(&l.Cases) != nil && n.Decode((*span)(&l.Time)) != nil {
		return fmt.Errorf("%.60q is not a length; write a number of cases such as 500, or a time such as 30d", n.Text())
	}
	return nil
}

func (*length) Schema() yamlfile.Schema { return yamlfile.SchemaOf[string]() }

// UnmarshalNode reads a number of cases, or auto.
func (w *warmUp) UnmarshalNode(n yamlfile.Node) error {
	if strings.EqualFold(n.Text(), "auto") {
		*w = AutoWarmUp
		return nil
	}
	if n.Decode((*int)(w)) != nil {
		return fmt.Errorf("%.60q is not a warm-up; write a number of cases such as 500, or auto", n.Text())
	}
	return checkCount("warm_up", int(*w), 0)
}

func (*warmUp) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[int](), yamlfile.Matching("auto"))
}

// UnmarshalNode refuses 0, which in a [Drift] means that none was given.
func (m *magnitude) UnmarshalNode(n yamlfile.Node) error {
	if err := n.Decode((*float64)(m)); err != nil {
		return err
	}
	if *m == 0 {
		return errors.New("magnitude 0 is no drift; use a number above 0, or simulate the twin")
	}
	return checkMagnitude(float64(*m))
}

// UnmarshalNode reads a place, random, or {random: [FROM, TO]}.
func (p *placement) UnmarshalNode(n yamlfile.Node) error {
	if p.anywhere = strings.EqualFold(n.Text(), "random"); p.anywhere {
		return nil
	}
	return n.Decode(&p.within)
}

func (*placement) Schema() yamlfile.Schema { return yamlfile.SchemaOf[ranged[place]]() }

// UnmarshalNode reads one share of the events, or a share for each kind.
func (v *noise) UnmarshalNode(n yamlfile.Node) (err error) {
	if n.IsMap() {
		err = n.Decode(&v.mix)
		v.level = v.mix.total()
	} else {
		err = n.Decode(&v.level)
	}
	if err != nil {
		return err
	}
	return checkNoise(v.level, v.mix)
}

func (*noise) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[float64](), yamlfile.SchemaOf[NoiseMix]())
}
