package stream

import "math"

// These were chosen on simulated queues, at loads from 50% to 95%.
const (
	blockSize   = 8        // values in the smallest block
	scales      = 10       // sizes of block, each twice the one before
	fewestJumps = 6        // before a size of block counts
	beyondLuck  = 2.5      // standard errors, before a sign of dependence counts
	refresh     = 1.0 / 16 // growth of the stream from one estimate to the next
	// A short stream has not shown its slowest swings, so its dependence counts
	// for more: double at this many values.
	cautiousValues = 2000
)

// dependence measures how many successive values are worth one independent
// value. Textbook thresholds take that to be 1, and so alarm all the time on
// the times spent in a queue.
//
// It compares the means of neighbouring blocks, at several sizes of block. For
// independent values they differ as much as the variance of single values
// implies, and for dependent ones more. A change of the mean looks like
// dependence too, and would hide itself. So the largest jumps are left out, and
// an estimate comes into force only when the next is made.
type dependence struct {
	// factor multiplies the evidence that an alarm needs.
	factor float64
	next   float64 // the factor from dueAt values on
	dueAt  float64
	least  float64 // the dependence that is assumed in any case

	block  [blockSize]float64
	filled int
	// Of the n values in whole blocks: the squares about the mean of their block,
	// and of the steps between successive values of a block.
	n, squares, steps float64
	means             [scales]jumps
}

func newDependence(least float64) dependence {
	if least < 1 || math.IsNaN(least) {
		least = 1
	}
	return dependence{factor: least, next: least, least: least}
}

func (d *dependence) restart() { *d = newDependence(d.least) }

func (d *dependence) add(x float64) {
	d.block[d.filled] = x
	if d.filled++; d.filled == blockSize {
		d.addBlock()
	}
}

func (d *dependence) addBlock() {
	var sum, squares, steps, last float64 // about the first value
	for _, x := range d.block[1:] {
		x -= d.block[0]
		sum, squares, steps, last = sum+x, squares+x*x, steps+(x-last)*(x-last), x
	}
	d.filled = 0
	d.n += blockSize
	d.squares += squares - sum*sum/blockSize
	d.steps += steps

	mean := d.block[0] + sum/blockSize
	for i := range d.means {
		before := d.means[i].last
		if d.means[i].add(mean); d.means[i].numbers%2 == 1 {
			break
		}
		mean = (before + mean) / 2
	}
	if d.n >= d.dueAt {
		d.factor, d.next = d.next, 1+(max(d.estimate(), d.least)-1)*(1+cautiousValues/d.n)
		d.dueAt = d.n * (1 + refresh)
	}
}

// estimate returns the most dependence that any size of block clearly shows, or
// that the correlation of successive values implies. It is 1 if there is none.
func (d *dependence) estimate() float64 {
	if d.steps == 0 {
		return 1
	}
	sizes := 0
	for sizes < scales && d.means[sizes].numbers > fewestJumps {
		sizes++
	}
	// The variance of single values, built up from what varies at each size.
	// Beyond the largest, it is taken to fall off as for independent values.
	within := d.squares / d.n
	variance := within + within/float64(int(blockSize-1)<<sizes)
	for _, j := range d.means[:sizes] {
		variance += j.variance() / 2
	}

	most := 1.0
	step := d.steps / (d.n - d.n/blockSize) / (2 * variance) // 1 less the correlation
	if 1-step > beyondLuck/math.Sqrt(d.n) {
		most = (2 - step) / step
	}
	for i, j := range d.means[:sizes] {
		ratio := float64(int(blockSize)<<i) * j.variance() / variance
		if math.Log(ratio) > beyondLuck*math.Sqrt(3/float64(j.numbers-1)) {
			most = max(most, ratio)
		}
	}
	return most
}

// jumps adds up the squared differences between successive numbers, but for the
// largest two: those into and out of the block in which a change falls.
type jumps struct {
	numbers         int
	last            float64
	largest, second float64
	rest            float64
}

func (j *jumps) add(x float64) {
	if j.numbers > 0 {
		square := (x - j.last) * (x - j.last)
		if square > j.second {
			square, j.second, j.largest = j.second, min(j.largest, square), max(j.largest, square)
		}
		j.rest += square
	}
	j.numbers++
	j.last = x
}

// variance returns that of the numbers, were they independent.
func (j *jumps) variance() float64 { return j.rest / float64(2*(j.numbers-3)) }
