package records

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// maxExact bounds the whole numbers that a float64 holds exactly.
const maxExact = 1 << 53

// A parser reads the values of one kind.
type parser struct {
	kind  eventlog.Kind
	parse func(text string) (float64, bool)
}

// parsers returns the kinds other than Text that a may have, narrowest first.
func (a *Attribute) parsers(zone *time.Location, file marks) []parser {
	if a.least == eventlog.Text {
		return nil
	}
	all := []parser{
		{eventlog.Integer, parseInteger},
		{eventlog.Number, parseNumber},
		{eventlog.Boolean, parseBoolean},
		{eventlog.Date, func(text string) (float64, bool) {
			s, ok := parseISO(text)
			return float64(s.in(zone)), ok
		}},
	}
	if a.least == eventlog.Integer && (a.pointsMayGroup(file) || a.holdsVersions()) {
		all = nil
	}
	if s := a.styleIn(file); s != nil && (all != nil || s == commaStyle) {
		all = append(all, s.parsers()...)
	}
	if slices.ContainsFunc(a.first(), IsNumber) { // else (1) and (2) are no amounts
		all = append(all, respelt(all)...)
	}
	return slices.DeleteFunc(all, func(p parser) bool { return p.kind == eventlog.Integer && a.least == eventlog.Number })
}

// parseInteger refuses what it could not write again: 007, +1, and long ids.
func parseInteger(text string) (float64, bool) {
	digits := strings.TrimPrefix(text, "-")
	if digits == "" || !isDigit(digits[0]) || digits[0] == '0' && len(text) > 1 {
		return 0, false
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return float64(n), err == nil && -maxExact <= n && n <= maxExact
}

// parseDecimal reads such as 12.75. Its digits and its power of ten are both exact, so
// their quotient is rightly rounded (Clinger, 1990).
func parseDecimal(text string) (value float64, ok bool) {
	const mostDigits = 15
	if len(text) == 0 || len(text) > mostDigits || len(text) > 1 && text[0] == '0' && text[1] != '.' {
		return 0, false
	}
	digits, point := int64(0), len(text)-1
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c):
			digits = 10*digits + int64(c-'0')
		case c == '.' && i < point && point == len(text)-1:
			point = i
		default:
			return 0, false
		}
	}
	return float64(digits) / math.Pow10(len(text)-1-point), true
}

func parseNumber(text string) (float64, bool) {
	if value, ok := parseDecimal(text); ok {
		return value, true
	}
	whole := true
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c) || c == '-' || c == '+':
		case c == '.' || c == 'e' || c == 'E':
			whole = false
		default:
			return 0, false
		}
	}
	if whole {
		return parseInteger(text)
	}
	digits := text
	if text[0] == '-' || text[0] == '+' {
		digits = text[1:]
	}
	if len(digits) > 1 && digits[0] == '0' && isDigit(digits[1]) { // padded
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

func parseBoolean(text string) (float64, bool) {
	if strings.EqualFold(text, "true") {
		return 1, true
	}
	return 0, strings.EqualFold(text, "false")
}

// IsNumber reports whether text is a number in any style.
func IsNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok || strings.Contains(text, ",") && (pointStyle.fits(text) || commaStyle.fits(text))
}

// IsMissing recognises how people, R, pandas, spreadsheets and databases write an
// absent number or time. It never applies to ids, names or other text.
func IsMissing(text string) bool {
	if len(text) > len("#N/A") {
		return false
	}
	switch strings.ToLower(text) {
	case "", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "<na>", `\n`, "-", "--", "?", "\u2013", "\u2014":
		return true
	}
	return false
}

// LooksTyped reports whether text, if nothing declared it to be Text, would be
// read as another kind or as missing.
func LooksTyped(text string) bool {
	_, boolean := parseBoolean(text)
	_, date := parseISO(text)
	return boolean || date || IsMissing(text) || IsNumber(text)
}

// AppendValue appends a value of any kind but Text, in a form that is read back
// as the same kind.
func AppendValue(text []byte, kind eventlog.Kind, value float64) []byte {
	switch {
	case kind == eventlog.Boolean:
		return strconv.AppendBool(text, value != 0)
	case kind == eventlog.Date:
		return new(TimeWriter).Append(text, eventlog.Time(value))
	case kind == eventlog.Integer:
		return strconv.AppendInt(text, int64(value), 10)
	case value == math.Trunc(value) && math.Abs(value) < maxExact:
		return strconv.AppendFloat(text, value, 'f', 1, 64)
	case math.Abs(value) < 1e-6 || math.Abs(value) >= maxExact:
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

func isDigit(c byte) bool { return c-'0' <= 9 }
