package models

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
)

// largest is the limit on any parameter. As seconds it is 30,000 years, which
// keeps sums of simulated milliseconds far from overflow.
const largest = 1e12

// forms gives each family's name and parameters as people type them.
var forms = [...]struct{ name, params string }{
	fixed:       {"fixed", "value"},
	uniform:     {"uniform", "low, high"},
	triangular:  {"triangular", "low, mode, high"},
	exponential: {"exponential", "mean"},
	normal:      {"normal", "mean, sd"},
	lognormal:   {"lognormal", "mean, sd"},
	gamma:       {"gamma", "mean, sd"},
	pareto:      {"pareto", "mean, shape"},
	weibull:     {"weibull", "mean, shape"},
	mixture:     {"mixture", "0.8 normal(10m, 2m), 0.2 normal(30m, 5m)"},
}

var units = map[string]float64{
	"ms": 0.001,
	"s":  1, "sec": 1, "secs": 1, "second": 1, "seconds": 1,
	"m": 60, "min": 60, "mins": 60, "minute": 60, "minutes": 60,
	"h": 3600, "hr": 3600, "hrs": 3600, "hour": 3600, "hours": 3600,
	"d": 86400, "day": 86400, "days": 86400,
	"w": 604800, "week": 604800, "weeks": 604800,
}

var (
	amountAndUnit = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)\s*([a-z]+)\s*`)
	weightAndPart = regexp.MustCompile(`^([\d.]+)(?:\s*[*:]\s*|\s+)(.+)$`)
)

// ParseSeconds reads a span of time such as "45m", "1h30m" or "2.5 days". Only
// 0 may go without a unit.
func ParseSeconds(text string) (float64, error) {
	rest, seconds := strings.ToLower(plainSpaces(text)), 0.0
	for rest != "0" {
		match := amountAndUnit.FindStringSubmatch(rest)
		if match == nil || units[match[2]] == 0 {
			return 0, fmt.Errorf("%q is not a span of time; write a number and a unit, such as 90s, 45m, 1h30m or 2d", text)
		}
		amount, _ := strconv.ParseFloat(match[1], 64) // too large a number gives +Inf, which is refused below
		if seconds += amount * units[match[2]]; seconds > largest {
			return 0, fmt.Errorf("%q is too long a time; the limit is %g seconds", text, largest)
		}
		if rest = rest[len(match[0]):]; rest == "" {
			break
		}
	}
	return seconds, nil
}

// plainSpaces trims text, and makes one space of each gap, no-break ones too.
func plainSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// formatSeconds writes a span of time in a handy unit, to four digits.
func formatSeconds(seconds float64) string {
	for _, unit := range []string{"d", "h", "m"} {
		if amount := seconds / units[unit]; amount >= 2 || amount == 1 {
			return formatNumber(amount) + unit
		}
	}
	return formatNumber(seconds) + "s"
}

func formatNumber(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number; write such as 1200 or 0.5", text)
	}
	return x, nil
}

// ParseDuration reads a distribution of times, such as "45m", "normal(10m, 2m)"
// or "mixture(0.8 normal(10m, 2m), 0.2 normal(30m, 5m))".
func ParseDuration(text string) (Distribution, error) { return parseDistribution(text, ParseSeconds) }

// ParseNumber reads a distribution of plain numbers, such as "lognormal(900, 400)".
func ParseNumber(text string) (Distribution, error) { return parseDistribution(text, parseNumber) }

func parseDistribution(text string, parse func(string) (float64, error)) (Distribution, error) {
	name, inner, isCall := strings.Cut(strings.TrimSpace(text), "(")
	if !isCall {
		name, inner = forms[fixed].name, name+")"
	}
	f, err := parseFamily(name)
	if err != nil {
		return Distribution{}, err
	}
	inner, closed := strings.CutSuffix(inner, ")")
	if !closed {
		return Distribution{}, fmt.Errorf("%q has no closing bracket; inside { } or [ ], put the whole distribution in quotes", text)
	}
	var d Distribution
	if f == mixture {
		d, err = parseMixture(inner, parse)
	} else {
		d, err = parseParams(f, inner, parse)
	}
	if err != nil {
		return Distribution{}, err
	}
	return d, d.Validate()
}

func parseFamily(name string) (family, error) {
	var names []string
	for _, form := range forms {
		names = append(names, form.name)
	}
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, suggest.Unknown("distribution", name, names)
	}
	return family(i), nil
}

func parseParams(f family, text string, parse func(string) (float64, error)) (Distribution, error) {
	if strings.Count(text, ",") != strings.Count(forms[f].params, ",") {
		return Distribution{}, fmt.Errorf("%q does not fit; write %s(%s), with a point in decimals", text, forms[f].name, forms[f].params)
	}
	var params []float64
	for field := range strings.SplitSeq(text, ",") {
		if f.hasShape() && len(params) == 1 {
			parse = parseNumber
		}
		x, err := parse(strings.TrimSpace(field))
		if err != nil {
			return Distribution{}, err
		}
		params = append(params, x)
	}
	return newDistribution(f, params...), nil
}

func parseMixture(text string, parse func(string) (float64, error)) (Distribution, error) {
	var parts []Part
	for _, field := range splitOutsideBrackets(text) {
		match := weightAndPart.FindStringSubmatch(strings.TrimSpace(field))
		if match == nil || strings.Count(field, "(") > 1 {
			return Distribution{}, fmt.Errorf("%q is not a weight and a simple distribution; write such as mixture(%s)", field, forms[mixture].params)
		}
		weight, err := parseNumber(match[1])
		if err != nil {
			return Distribution{}, err
		}
		d, err := parseDistribution(match[2], parse)
		if err != nil {
			return Distribution{}, err
		}
		parts = append(parts, Part{weight, d})
	}
	return Mixture(parts...), nil
}

func splitOutsideBrackets(text string) []string {
	var fields []string
	from, inside := 0, false
	for i, c := range text {
		if c == '(' || c == ')' {
			inside = c == '('
		} else if c == ',' && !inside {
			fields, from = append(fields, text[from:i]), i+1
		}
	}
	return append(fields, text[from:])
}

// String writes a distribution of times as [ParseDuration] reads it, to four
// digits. A shift is appended, and limits are left out.
func (d Distribution) String() string { return d.format(formatSeconds) }

// NumberString is [Distribution.String] for a distribution of plain numbers.
func (d Distribution) NumberString() string { return d.format(formatNumber) }

func (d Distribution) format(write func(float64) string) string {
	if d.family == fixed {
		return write(d.Mean())
	}
	var fields []string
	for _, p := range d.parts {
		fields = append(fields, formatNumber(p.Weight)+" "+p.format(write))
	}
	if d.family.hasShape() {
		fields = []string{write(d.params[0]), formatNumber(d.shape)}
	} else if d.family != mixture {
		for _, x := range d.params[:strings.Count(forms[d.family].params, ",")+1] {
			fields = append(fields, write(x))
		}
	}
	text := forms[d.family].name + "(" + strings.Join(fields, ", ") + ")"
	if d.shift != 0 {
		text += " + " + write(d.shift)
	}
	return text
}
