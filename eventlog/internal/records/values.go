package records

import (
	"math"
	"regexp"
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
func (a *Attribute) parsers(zone *time.Location) []parser {
	if a.least == eventlog.Text || a.least == eventlog.Integer && a.decimalComma && a.pointsMayGroup() {
		return nil
	}
	all := []parser{
		{eventlog.Integer, parseInteger},
		{eventlog.Number, parseNumber},
		{eventlog.Boolean, parseBoolean},
		{eventlog.Date, func(text string) (float64, bool) {
			t, ok := parseISO(text, zone)
			return float64(t), ok
		}},
	}
	if a.least == eventlog.Number {
		all = all[1:]
	}
	if a.shows(pointStyle, commaStyle) {
		all = append(all, parser{eventlog.Number, pointStyle.parse})
	}
	if a.decimalComma && a.shows(commaStyle, pointStyle) {
		all = append(all, parser{eventlog.Number, commaStyle.parse})
	}
	return all
}

// pointsMayGroup reports whether the values are like 950 and 1.250, which is
// how a spreadsheet with decimal commas writes whole amounts.
func (a *Attribute) pointsMayGroup() bool {
	var withPoint, without bool
	for _, text := range a.values {
		switch hasPoint := strings.Contains(text, "."); {
		case IsMissing(text):
		case strings.Contains(text, ",") || hasPoint && !commaStyle.fits(text):
			return false
		default:
			withPoint, without = withPoint || hasPoint, without || !hasPoint
		}
	}
	return withPoint && without
}

// shows reports whether a value with a comma fits one style and not the other.
// 1,234 fits both, and shows nothing.
func (a *Attribute) shows(one, other style) bool {
	for _, text := range a.values {
		if strings.Contains(text, ",") && one.fits(text) && !other.fits(text) {
			return true
		}
	}
	return false
}

// A style is how a spreadsheet writes numbers: 1,234.5 or 1.234,5.
type style struct {
	pattern *regexp.Regexp
	plain   *strings.Replacer
}

var pointStyle, commaStyle = newStyle(".", ","), newStyle(",", ".")

func newStyle(decimal, group string) style {
	return style{
		regexp.MustCompile(`^-?([1-9]\d{0,2}([` + group + ` '\x{a0}\x{202f}]\d{3})+|\d+)([` + decimal + `]\d+)?([eE][-+]?\d+)?$`),
		strings.NewReplacer(decimal, ".", group, "", " ", "", "'", "", "\u00a0", "", "\u202f", ""),
	}
}

func (s style) fits(text string) bool { return s.pattern.MatchString(text) }

func (s style) parse(text string) (float64, bool) {
	if !s.fits(text) {
		return 0, false
	}
	return parseNumber(s.plain.Replace(text))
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

func parseNumber(text string) (float64, bool) {
	if !strings.ContainsAny(text, ".eE") {
		return parseInteger(text)
	}
	digits := strings.TrimLeft(text, "+-")
	padded := len(digits) > 1 && digits[0] == '0' && isDigit(digits[1])
	if padded || !isDigit(digits[0]) && digits[0] != '.' || strings.ContainsAny(text, "_xX") {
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

// IsMissing recognises how R, pandas, spreadsheets and databases write an
// absent number or time. It never applies to ids, names or other text.
func IsMissing(text string) bool {
	if len(text) > len("#N/A") {
		return false
	}
	switch strings.ToLower(text) {
	case "", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "<na>", `\n`:
		return true
	}
	return false
}

// LooksTyped reports whether text, if nothing declared it to be Text, would be
// read as another kind or as missing.
func LooksTyped(text string) bool {
	_, boolean := parseBoolean(text)
	_, date := parseISO(text, nil)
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
