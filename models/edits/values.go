package edits

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// An amount is a distribution as it is typed, or a change to the one that is in
// place: a factor such as x1.5, or a [models.Reshape].
type amount string

func (a amount) factor() (factor float64, ok bool, err error) {
	digits, ok := strings.CutPrefix(strings.ToLower(string(a)), "x")
	if !ok {
		return 0, false, nil
	}
	factor, err = strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || !(factor > 0 && factor <= 1e6) {
		return 0, true, fmt.Errorf("%q is not a factor; write such as x1.5 or x0.8", a)
	}
	return factor, true, nil
}

// resolve returns the distribution that a puts in the place of old.
func (a amount) resolve(old models.Distribution, parse func(string) (models.Distribution, error)) (models.Distribution, error) {
	if factor, ok, err := a.factor(); ok {
		return old.Scale(factor), err
	}
	switch reshape, err := models.ParseReshape(string(a)); {
	case err != nil:
		return old, err
	case reshape != nil:
		return reshape(old)
	}
	return parse(string(a))
}

// isRelative reports whether a changes the distribution in place.
func (a amount) isRelative() bool {
	_, isFactor, _ := a.factor()
	reshape, err := models.ParseReshape(string(a))
	return isFactor || reshape != nil || err != nil
}

// A probability is typed as 0.25 or as 25%.
type probability float64

// UnmarshalText refuses a number outside 0 to 1.
func (p *probability) UnmarshalText(text []byte) error {
	digits, percent := strings.CutSuffix(string(text), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if percent {
		x /= 100
	}
	if err != nil || !(x >= 0 && x <= 1) {
		return fmt.Errorf("%q is not a probability; write such as 0.25 or 25%%", text)
	}
	*p = probability(x)
	return nil
}

func (*probability) Schema() yamlfile.Schema {
	share := yamlfile.SchemaOf[float64]()
	share.Maximum = new(1.0)
	return yamlfile.Either(share, yamlfile.Matching(`[0-9.]+ *%?`))
}

// none describes the word that takes a parameter away.
var none = yamlfile.Matching("none")

func (p probability) String() string { return fmt.Sprintf("%.3g%%", 100*float64(p)) }

// decodeShort reads a mapping into long, and anything else into short, which
// is the one field of long that most users need.
func decodeShort[Long, Short any](n yamlfile.Node, long *Long, short *Short) error {
	if n.IsMap() {
		return n.Decode(long)
	}
	return n.Decode(short)
}
