package scan

import (
	"fmt"
	"math"
	"strconv"
)

func (f *feature) title() string {
	if f.condition == "" {
		return f.name
	}
	return f.name + ", when " + f.condition
}

func (f *feature) words(before, after float64) string {
	show := f.valueUnit().show
	return fmt.Sprintf("%s: %s → %s", f.title(), show(before), show(after))
}

func (f *feature) valueUnit() unit {
	if f.measure == nil {
		return shareOfCases
	}
	return f.unit
}

// A unit words a value, and ends the name of a curve of such values.
type unit struct {
	show func(float64) string
	axis string
}

var (
	shareOfCases = unit{percentage, " (share of cases)"}
	inSeconds    = unit{duration, " (s)"}
	unitless     = unit{plainNumber, ""}
	timesUsual   = unit{multiple, ""}
)

func percentage(share float64) string {
	if share > 0.0005 && share < 0.01 || share > 0.99 && share < 0.9995 {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// plainNumber gives three significant digits, and never an exponent.
func plainNumber(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func multiple(x float64) string { return fmt.Sprintf("%.2f×", x) }

func duration(seconds float64) string {
	switch {
	case seconds < 1:
		return fmt.Sprintf("%.2g s", math.Round(seconds*1000)/1000)
	case seconds < 120:
		return plainNumber(seconds) + " s"
	case seconds < 2*3600:
		return plainNumber(seconds/60) + " min"
	case seconds < 2*86400:
		return plainNumber(seconds/3600) + " h"
	}
	return plainNumber(seconds/86400) + " days"
}
