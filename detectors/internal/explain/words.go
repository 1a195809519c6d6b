package explain

import (
	"fmt"
	"math"
	"strconv"
)

// A Unit words two values that are compared.
type Unit func(before, after float64) (string, string)

// Shares words them as percentages, with the digits that tell them apart.
func Shares(before, after float64) (string, string) {
	decimals := 0
	for _, share := range []float64{before, after} {
		if share > 0.0005 && share < 0.01 || share > 0.99 && share < 0.9995 || math.Abs(after-before) < 0.015 {
			decimals = 1
		}
	}
	return fmt.Sprintf("%.*f%%", decimals, 100*before), fmt.Sprintf("%.*f%%", decimals, 100*after)
}

// Numbers gives three significant digits, or more where the difference needs them,
// and never an exponent.
func Numbers(before, after float64) (string, string) {
	digits := 3
	if gap := math.Abs(after - before); gap > 0 {
		digits = min(max(digits, 2+int(math.Log10(max(math.Abs(before), math.Abs(after))/gap))), 15)
	}
	show := func(x float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return show(before), show(after)
}

// Multiples words them as factors.
func Multiples(before, after float64) (string, string) {
	a, b := Numbers(before, after)
	return a + "×", b + "×"
}

// Seconds words both in the unit that suits the greater.
func Seconds(before, after float64) (string, string) {
	name, size := " days", 86400.0
	switch greater := max(math.Abs(before), math.Abs(after)); {
	case greater < 120:
		name, size = " s", 1
	case greater < 2*3600:
		name, size = " min", 60
	case greater < 2*86400:
		name, size = " h", 3600
	}
	a, b := Numbers(math.Round(before*1000)/1000/size+0, math.Round(after*1000)/1000/size+0) // -0 + 0 is 0
	return a + name, b + name
}
