package stream

import (
	"errors"
	"math"
)

// SPCOptions configure an [SPC]. Start from [DefaultSPC].
type SPCOptions struct {
	// Warning and Drift are the two levels, in standard errors.
	Warning, Drift float64
	// Warmup is the number of values, from the start or an alarm, that are not tested.
	Warmup int
}

// DefaultSPC returns the published options.
func DefaultSPC() SPCOptions { return SPCOptions{Warning: 2, Drift: 3, Warmup: 30} }

// SPC is statistical process control of an error rate, also known as DDM. It
// remembers the rate p and its standard error s where p+s was lowest. When p+s
// passes that p by a few of those s, it first warns and then raises an alarm.
// The position is the start of the warning zone. It finds only rises.
//
// Gama, Medas, Castillo and Rodrigues, "Learning with Drift Detection", SBIA 2004.
type SPC struct {
	progress
	options      SPCOptions
	errors       moments
	bestP, bestS float64
	warned       int // successive values in the warning zone
}

// NewSPC returns a detector that has seen nothing.
func NewSPC(o SPCOptions) (*SPC, error) {
	if ordered := 1 <= o.Warning && o.Warning <= o.Drift; !ordered {
		return nil, errors.New("warning must be at least 1, and drift at least as much")
	}
	return &SPC{options: o, bestP: math.Inf(1)}, nil
}

// Add implements [Detector]. A value of 1 is an error and 0 a success; a share
// of errors may lie between them.
func (c *SPC) Add(x float64) (alarm bool, err error) {
	if !isShare(x) {
		return false, ErrNotShare
	}
	c.seen++
	c.errors.add(x)
	if c.errors.n <= float64(c.options.Warmup) {
		return false, nil
	}
	p := c.errors.mean
	s := math.Sqrt(p * (1 - p) / c.errors.n)
	if p+s <= c.bestP+c.bestS {
		c.bestP, c.bestS = p, s
	}
	switch {
	case p+s > c.bestP+c.options.Drift*c.bestS:
		c.position = c.seen - 1 - c.warned
		c.errors, c.bestP, c.warned = moments{}, math.Inf(1), 0
		return true, nil
	case p+s > c.bestP+c.options.Warning*c.bestS:
		c.warned++
	default:
		c.warned = 0
	}
	return false, nil
}

// Warning reports whether the latest value left the detector in its warning zone.
func (c *SPC) Warning() bool { return c.warned > 0 }
