// Package words writes numbers and names for the readers of a page.
package words

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/driftbench/driftbench/internal/bidi"
)

// Unknown stands for a figure that does not exist.
const Unknown = "–"

// Int groups the digits in thousands.
func Int(n int) string { return Number(float64(n), 1) }

// Count gives a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	} else if stem, ok := strings.CutSuffix(noun, "y"); ok {
		noun = stem + "ie"
	}
	return Int(n) + " " + noun + "s"
}

// Percent says 0% and 100% only of none and of all.
func Percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return Unknown
	case share > 0 && share < 0.01:
		return "<1%"
	case share > 0.99 && share < 1:
		return ">99%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}

// Number gives so many significant digits, and every one before the point.
func Number(x float64, digits int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return Unknown
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(x, 'g', digits, 64)
	default:
		decimals := max(digits-1-int(math.Floor(math.Log10(size))), 0)
		return message.NewPrinter(language.English).Sprint(number.Decimal(x, number.MaxFractionDigits(decimals)))
	}
}

// TimeUnit returns the unit that suits a duration, and its seconds.
func TimeUnit(seconds float64) (name string, size float64) {
	switch seconds = math.Abs(seconds); {
	case seconds < 120:
		return "s", 1
	case seconds < 2*3600:
		return "min", 60
	case seconds < 2*86400:
		return "h", 3600
	}
	return "days", 86400
}

// Duration gives so many significant digits, in the unit that suits.
func Duration(seconds float64, digits int) string {
	if math.IsNaN(seconds) {
		return Unknown
	}
	name, size := TimeUnit(seconds)
	return Number(seconds/size, digits) + "\u00a0" + name
}

// Roundest returns the number with the fewest digits from low to high.
func Roundest(low, high float64) float64 {
	if low <= 0 && high >= 0 {
		return 0
	}
	for power := int(math.Log10(max(-low, high))) + 1; low < high && power > -300; power-- {
		for _, step := range []float64{math.Pow10(power), math.Pow10(power) / 2} {
			if x := math.Round((low+high)/2/step) * step; x >= low && x <= high {
				return x
			}
		}
	}
	return low
}

// Name readies a user's name for a sentence.
func Name(name string) string {
	name = clip(bidi.Strip(name), 80)
	return bidi.Isolate(name, name)
}

// Text readies a sentence that holds users' names for the page.
func Text(text string) string { return bidi.Isolate(clip(text, 300)) }

// clip cuts the middle out of a long text.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most*2/3]) + "…" + string(runes[len(runes)-most/3+1:])
	}
	return text
}
