package records

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/driftbench/driftbench/eventlog"
)

// A style is how a spreadsheet writes numbers: 1,234.5 or 1.234,5.
type style struct {
	decimal string
	pattern *regexp.Regexp
	plain   *strings.Replacer
}

var pointStyle, commaStyle = newStyle(".", ","), newStyle(",", ".")

func newStyle(decimal, group string) *style {
	return &style{
		decimal,
		regexp.MustCompile(`^-?([1-9]\d{0,2}([` + group + ` '\x{a0}\x{202f}]\d{3})+|\d+)([` + decimal + `]\d+)?([eE][-+]?\d+)?$`),
		strings.NewReplacer(decimal, ".", group, "", " ", "", "'", "", "\u00a0", "", "\u202f", ""),
	}
}

func (s *style) fits(text string) bool { return s.pattern.MatchString(text) }

// alone reports whether text fits this style and not the other. 1,234 fits both.
func (s *style) alone(text string) bool {
	return s.fits(text) && pointStyle.fits(text) != commaStyle.fits(text)
}

// parsers returns those of whole numbers and of all numbers in this style.
func (s *style) parsers() []parser {
	restyled := func(parse func(string) (float64, bool)) func(string) (float64, bool) {
		return func(text string) (float64, bool) {
			if strings.Trim(text, "0123456789") == "" {
				return parse(text)
			}
			if !s.fits(text) {
				return 0, false
			}
			return parse(s.plain.Replace(text))
		}
	}
	return []parser{{eventlog.Integer, restyled(parseInteger)}, {eventlog.Number, restyled(parseNumber)}}
}

// negative matches the other ways to write a number below zero.
var negative = regexp.MustCompile(`^(?:\x{2212}(.+)|\((.+)\)|(.+)-)$`)

// respelt returns the parsers of numbers, made to take full-width digits, a
// typographic minus, and the (5) and 5- of accountants.
func respelt(parsers []parser) (numeric []parser) {
	for _, p := range parsers {
		if p.kind == eventlog.Integer || p.kind == eventlog.Number {
			numeric = append(numeric, parser{p.kind, func(text string) (float64, bool) {
				if value, ok := p.parse(text); ok {
					return value, true
				}
				return p.parse(negative.ReplaceAllString(width.Fold.String(text), "-$1$2$3"))
			}})
		}
	}
	return numeric
}

// first returns an attribute's first distinct values.
func (a *Attribute) first() []string { return a.coded.All()[:min(a.coded.Len(), 100)] }

// marks says which decimal marks the numbers of a file show.
type marks struct{ point, comma bool }

// marksOf looks at the first values of each attribute whose type the file does not give.
func marksOf(attributes []*Attribute) (m marks) {
	for _, a := range attributes {
		values := slices.DeleteFunc(slices.Clone(a.first()), IsMissing)
		shows := func(s *style) bool {
			return a.least == eventlog.Integer && every(s.fits)(values) &&
				slices.ContainsFunc(values, func(text string) bool { return strings.Contains(text, s.decimal) && s.alone(text) })
		}
		m.point, m.comma = m.point || shows(pointStyle), m.comma || shows(commaStyle)
	}
	return m
}

// styleIn returns the style in which to read numbers that are not plain: the
// one that a value with a comma shows, or else that of the file, or nil.
func (a *Attribute) styleIn(file marks) *style {
	hasComma := false
values:
	for _, text := range a.values {
		switch {
		case !a.hasComma:
			break values
		case !strings.Contains(text, ","):
		case pointStyle.alone(text):
			return pointStyle
		case a.decimalComma && commaStyle.alone(text):
			return commaStyle
		default:
			hasComma = true
		}
	}
	switch {
	case file == marks{point: true} && hasComma:
		return pointStyle
	case file == marks{comma: true} && a.decimalComma:
		return commaStyle
	}
	return nil
}

// pointsMayGroup reports whether all points stand as in 1.250, and may be those
// of a spreadsheet with decimal commas: the file shows such commas, or it may
// have them and values like 950 have no point.
func (a *Attribute) pointsMayGroup(file marks) bool {
	if !file.comma && (file.point || !a.decimalComma) {
		return false
	}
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
	return withPoint && (without || file.comma)
}

var soundsLikeCode = regexp.MustCompile(`(?i)version|release|revision|firmware|(^|[^a-z])(v|ver|rev|build|code|section|chapter|clause)$`).MatchString

// holdsVersions reports whether a last zero tells values apart, as in 1.10: the
// name says so, or there are few values and 1.1 is among them too.
func (a *Attribute) holdsVersions() bool {
	const few = 200
	named := soundsLikeCode(a.name)
	if !named && a.coded.Len() > few {
		return false
	}
	return slices.ContainsFunc(a.coded.All(), func(text string) bool {
		whole, fraction, _ := strings.Cut(text, ".")
		for len(fraction) > 1 && strings.HasSuffix(fraction, "0") {
			fraction = fraction[:len(fraction)-1]
			if _, twin := a.coded.Code(whole + "." + fraction); named || twin {
				return true
			}
		}
		return false
	})
}
