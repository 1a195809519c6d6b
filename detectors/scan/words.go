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
	show := unit(percentage)
	if f.measure != nil {
		show = f.unit
	}
	return fmt.Sprintf("%s: %s → %s", f.title(), show(before), show(after))
}

// A unit words a value.
type unit func(float64) string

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
