package simulator

import (
	"errors"
	"math"
	"time"

	"github.com/driftbench/driftbench/internal/yamlfile"
)

var (
	casesKey     = keyOf("\x00cases")
	magnitudeKey = keyOf("\x00magnitude")
	overKey      = keyOf("\x00over")
	everyKey     = keyOf("\x00every")
)

// A ranged value is written as one, or as {random: [FROM, TO]}. For one, to is zero.
type ranged[T comparable] struct {
	yamlfile.Pos
	from, to T
}

// UnmarshalNode reads either form.
func (r *ranged[T]) UnmarshalNode(n yamlfile.Node) error {
	if r.Pos = n.Pos; !n.IsMap() {
		return n.Decode(&r.from)
	}
	var within randomRange[T]
	if err := n.Decode(&within); err != nil {
		return err
	}
	if len(within.Random) != 2 || within.Random[1] == *new(T) {
		return errors.New("a random range has two ends; write such as {random: [1000, 2000]}")
	}
	r.from, r.to = within.Random[0], within.Random[1]
	return nil
}

func (*ranged[T]) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[T](), yamlfile.SchemaOf[randomRange[T]]())
}

type randomRange[T any] struct {
	Random []T `doc:"The two ends of a range, from which the seed picks."`
}

var errBackwardRange = errors.New("a random range is empty; give two ends of one kind, above 0 and the smaller first")

// isRange reports whether to is absent, or can end a range that begins at from.
func isRange[T int | float64 | time.Duration](from, to T) bool {
	return to == 0 || from > 0 && from <= to
}

func (d *Drift) validateRanges() error {
	for _, r := range [][2]Length{{d.Over, d.OverUpTo}, {d.Every, d.EveryUpTo}} {
		if !isRange(r[0].Cases, r[1].Cases) || !isRange(r[0].Time, r[1].Time) {
			return errBackwardRange
		}
	}
	if !isRange(d.Magnitude, d.MagnitudeUpTo) {
		return errBackwardRange
	}
	return nil
}

// drawRanges picks the drift's random lengths and magnitude.
func (d *Drift) drawRanges(k key) {
	d.Over, d.Every = d.Over.drawn(d.OverUpTo, k.with(overKey)), d.Every.drawn(d.EveryUpTo, k.with(everyKey))
	if d.MagnitudeUpTo != 0 {
		// In thousandths, so that the truth's figure is short.
		drawn := math.Round(1000*(d.Magnitude+k.with(magnitudeKey).uniform()*(d.MagnitudeUpTo-d.Magnitude))) / 1000
		d.Magnitude = min(max(drawn, d.Magnitude), d.MagnitudeUpTo)
	}
	d.OverUpTo, d.EveryUpTo, d.MagnitudeUpTo = Length{}, Length{}, 0
}

func (l Length) drawn(upTo Length, k key) Length {
	return Length{drawn(l.Cases, upTo.Cases, k), drawn(l.Time, upTo.Time, k)}
}

// drawn returns a number from one to another, or the first if there is no second.
func drawn[T int | time.Duration](from, to T, k key) T {
	if to == 0 {
		return from
	}
	return from + T(k.uniform()*float64(to-from+1))
}
