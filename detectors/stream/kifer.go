package stream

import (
	"errors"
	"math"
	"slices"
)

// KiferOptions configure a [Kifer]. Start from [DefaultKifer].
type KiferOptions struct {
	// Window is the number of values in each of the two windows.
	Window int
	// Rate bounds the false alarms per value on a steady stream.
	Rate float64
	Scaling
}

// DefaultKifer returns the usual options.
func DefaultKifer() KiferOptions { return KiferOptions{Window: 200, Rate: 1e-6} }

// Kifer compares a reference window, the first values after the start or an
// alarm, with a window of the latest values. It raises an alarm when their
// Kolmogorov-Smirnov distance passes a Chernoff bound, so it also sees changes
// that leave the mean alone. The position is the start of the stretch of the
// latest values that differs most when the bound is first passed.
//
// Kifer, Ben-David and Gehrke, VLDB 2004.
type Kifer struct {
	progress
	options    KiferOptions
	dependence dependence
	stride     int       // values from one test to the next
	bound      float64   // on the squared gap between windows of independent values
	gap        float64   // at the latest test
	suspect    int       // the position of a change while the gap is above bound, or 0
	reference  []float64 // sorted, once it is full
	later      int       // values since then
	// The reference values cut the line into cells: cell 2i+1 is reference[i]
	// itself, and cell 2i is the gap below it.
	recent  []int32 // a ring with the cell of each recent value
	surplus []int32 // for each cell, recent values less reference values
}

// testsPerWindow keeps the work per value independent of the window.
const testsPerWindow = 20

// NewKifer returns a detector that has seen nothing.
func NewKifer(o KiferOptions) (*Kifer, error) {
	switch {
	case o.Window < testsPerWindow || o.Window > 1e6:
		return nil, errors.New("window must be from 20 to 1000000")
	case !isChance(o.Rate):
		return nil, errors.New("rate must be above 0 and below 1")
	}
	// Two windows of n steady values are a distance d apart with a chance of at
	// most 2·exp(-n·d²).
	stride := o.Window / testsPerWindow
	bound := float64(o.Window) * math.Log(2/min(1, o.Rate*float64(stride)))
	return &Kifer{
		options: o, dependence: newDependence(o.Dependence), stride: stride, bound: bound,
		reference: make([]float64, 0, o.Window), recent: make([]int32, o.Window), surplus: make([]int32, 2*o.Window+1),
	}, nil
}

// Add implements [Detector].
func (k *Kifer) Add(x float64) (alarm bool, err error) {
	if !finite(x) {
		return false, ErrNotFinite
	}
	k.seen++
	if !k.options.Raw {
		k.dependence.add(x)
	}
	if len(k.reference) < k.options.Window {
		k.addReference(x)
		return false, nil
	}
	k.addRecent(x)
	if k.later < k.options.Window || k.later%k.stride != 0 {
		return false, nil
	}
	cell, gap := k.widestGap()
	if k.gap = gap; gap*gap <= k.bound {
		k.suspect = 0
		return false, nil
	}
	// Dependence can delay the alarm until the change has left the window.
	if k.suspect == 0 {
		k.suspect = k.seen - k.changedStretch(cell, gap)
	}
	if gap*gap <= k.bound*k.dependence.factor {
		return false, nil
	}
	k.position = k.suspect
	k.reference, k.later, k.suspect = k.reference[:0], 0, 0
	k.dependence.restart()
	return true, nil
}

func (k *Kifer) addReference(x float64) {
	if k.reference = append(k.reference, x); len(k.reference) < k.options.Window {
		return
	}
	slices.Sort(k.reference)
	clear(k.surplus)
	for _, x := range k.reference {
		k.surplus[k.cell(x)]--
	}
}

func (k *Kifer) addRecent(x float64) {
	slot := &k.recent[k.later%len(k.recent)]
	if k.later >= len(k.recent) {
		k.surplus[*slot]--
	}
	*slot = k.cell(x)
	k.surplus[*slot]++
	k.later++
}

func (k *Kifer) cell(x float64) int32 {
	i, equal := slices.BinarySearch(k.reference, x)
	if equal {
		return int32(2*i + 1)
	}
	return int32(2 * i)
}

// widestGap returns the cell up to which the two windows' counts differ most,
// and how many more values the recent one has there.
func (k *Kifer) widestGap() (cell int32, gap float64) {
	var sum, widest int64
	for i, surplus := range k.surplus {
		if sum += int64(surplus); sum*sum > widest*widest {
			cell, widest = int32(i), sum
		}
	}
	return cell, float64(widest)
}

// changedStretch returns how many of the latest values stand out most from the
// reference window, by their share up to cell and in the direction of gap.
func (k *Kifer) changedStretch(cell int32, gap float64) (length int) {
	n := len(k.recent)
	usual := -gap
	for _, c := range k.recent {
		if c <= cell {
			usual++
		}
	}
	var excess, clearest float64
	for i := 1; i <= n; i++ {
		excess -= usual / float64(n)
		if k.recent[(k.later-i)%n] <= cell {
			excess++
		}
		if clarity := excess * gap / math.Sqrt(float64(i)); clarity > clearest {
			clearest, length = clarity, i
		}
	}
	return length
}
