package story

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/report/internal/words"
)

// A scale runs up a chart, between round values.
type scale struct {
	title     string
	low, high float64
	// unit is what 1 on a label stands for, and suffix follows it.
	unit   float64
	suffix string
}

// newScale takes the unit from the end of a curve's name. It includes 0 unless that
// would leave most of the chart empty.
func newScale(name string, low, high float64) scale {
	y := scale{title: name, unit: 1}
	if strings.HasSuffix(name, " (share of cases)") {
		y.unit, y.suffix = 0.01, "%"
	} else if title, isTime := strings.CutSuffix(name, " (s)"); isTime {
		name, y.unit = words.TimeUnit(high)
		y.title = title + " (" + name + ")"
	}
	low, high = low/y.unit, high/y.unit
	if low < high/2 || low == high {
		low, high = min(low, 0), max(high, 0)
	}
	room := cmp.Or(high-low, 1) / 4
	y.low, y.high = words.Roundest(low-room, low), words.Roundest(max(high, low+room), high+room)
	y.title = words.Text(y.title)
	return y
}

func (y scale) place(v float64) Place { return Place(100 * (v/y.unit - y.low) / (y.high - y.low)) }

func (y scale) ticks() (ticks []Tick) {
	for _, share := range []float64{0, 0.5, 1} {
		ticks = append(ticks, Tick{Place(100 * share), words.Number(y.low+share*(y.high-y.low), 6) + y.suffix})
	}
	return ticks
}

// path returns the line of a curve.
func (y scale) path(all []column) string {
	var path strings.Builder
	for i, col := range all {
		fmt.Fprintf(&path, "%c%v %.1f", "M "[min(i, 1)], col.at, 100-y.place(col.first))
		if col.last != col.first || len(all) == 1 {
			fmt.Fprintf(&path, " %v %.1f", col.at, 100-y.place(col.last))
		}
	}
	return path.String()
}

// heat returns, for each tenth of the scale, the parts of a strip in which a curve reaches it.
func (y scale) heat(all []column) (paths []string) {
	const levels = 10
	for level := range levels {
		var path strings.Builder
		within := false
		for i, col := range all {
			switch reaches := y.place(max(col.first, col.last)) >= Place(100*level/levels) && i < len(all)-1; {
			case reaches && !within:
				fmt.Fprintf(&path, "M%v 1V0", col.at)
				within = true
			case within && !reaches:
				fmt.Fprintf(&path, "H%vV1z", col.at)
				within = false
			}
		}
		paths = append(paths, path.String())
	}
	return paths
}
