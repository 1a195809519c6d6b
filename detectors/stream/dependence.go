package stream

import "math"

var sig, safety, power, minPairs, lag = 2.5, 2.0, 0.5, 6.0, 16

const blockSizes = 10

type dependence struct {
	floor         float64
	all           moments
	blocks        [blockSizes]blocks
	refreshAt     float64
	current, next float64
}

type blocks struct {
	n               int
	previous, jumps float64
}

func newDependence(floor float64) dependence {
	return dependence{floor: max(floor, 1), refreshAt: 16}
}

func (d *dependence) restart() { *d = newDependence(d.floor) }

func (d *dependence) factor() float64 { return max(d.floor, d.current) }

func (d *dependence) add(x float64) {
	d.all.add(x)
	for i := range d.blocks {
		b := &d.blocks[i]
		before := b.previous
		if b.n > 0 {
			b.jumps += (x - before) * (x - before)
		}
		b.n++
		b.previous = x
		if b.n%2 == 1 {
			break
		}
		x = (x + before) / 2
	}
	if d.all.n >= d.refreshAt {
		d.current, d.next = d.next, d.estimate()
		d.refreshAt += max(8, d.all.n/float64(lag))
	}
}

func (d *dependence) estimate() float64 {
	variance := d.all.variance()
	if variance == 0 {
		return 1
	}
	factor := 1.0
	// AR(1)
	rho := 1 - d.blocks[0].jumps/float64(2*(d.blocks[0].n-1))/variance
	if rho > sig/math.Sqrt(d.all.n) {
		factor = (1 + rho) / (1 - rho)
	}
	for i, b := range d.blocks {
		pairs := float64(b.n - 1)
		if pairs < minPairs {
			break
		}
		ratio := float64(int(1)<<i) * b.jumps / (2 * pairs) / variance
		if math.Log(ratio) > sig*math.Sqrt(3/pairs) {
			factor = max(factor, ratio)
		}
	}
	return 1 + (factor-1)*safety
}
