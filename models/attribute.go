package models

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
)

// MaxValues is the limit on the texts of all of a model's attributes together.
const MaxValues = 1_000_000

// An Attribute is a fact about a case. It is drawn when the case arrives, and
// activities may update it.
type Attribute struct {
	Name string
	// Visible puts the attribute in the log: as a case attribute or, if it has
	// updates, on each event, with the value that the event leaves.
	Visible bool
	// Values lists the texts that a case can arrive with. An attribute with no
	// texts, here or in its updates, is a number, drawn from Number.
	Values []Share
	Number Distribution
	// Late says that a case arrives with no value. Until an update gives it one,
	// the log has none, and conditions see the empty text, or NaN, which is
	// neither less than, equal to nor greater than any number.
	Late bool
	// Updates are tried when a task completes. The first that applies is made.
	Updates []Update
	// Bookkeeping, unless it is zero, gives the value in place of all the above.
	Bookkeeping Bookkeeping
}

// An Update changes an attribute of the case that completes an activity. It has
// no effect in a model that lacks the activity.
type Update struct {
	Activity string
	// When sees the event as done, and the attributes that come earlier in the
	// model as updated.
	When Condition
	// Values is what is drawn for a text, and Number for a number.
	Values []Share
	Number Distribution
	// A number becomes the draw plus Keep times its old value or, with
	// Multiply, the draw times its old value.
	Keep     float64
	Multiply bool
	// Among limits the update to the events that draw a number in it, from 0 to 1
	// and once for the attribute. So two sets of updates can be mixed.
	Among Span
}

// A Span is the numbers from From up to To. The zero Span is that from 0 to 1.
type Span struct{ From, To float64 }

// Ends returns where the span begins and ends.
func (s Span) Ends() (from, to float64) { return s.From, cmp.Or(s.To, 1) }

// Apply returns what an attribute becomes. An absent number counts as 0.
func (u *Update) Apply(old, drawn Value) Value {
	if math.IsNaN(old.Number) {
		old.Number = 0
	}
	if u.Multiply {
		drawn.Number *= old.Number
	} else {
		drawn.Number += u.Keep * old.Number
	}
	// A loop that multiplies must not reach infinity, which no log can hold.
	drawn.Number = max(-math.MaxFloat64, min(drawn.Number, math.MaxFloat64))
	return drawn
}

// A Share is one value of an attribute. The shares of one draw sum to 1.
type Share struct {
	Text        string
	Probability float64
}

// Zipf returns count texts, numbered from 1 after the prefix, whose shares
// follow Zipf's law: that of the kth is in proportion to k^-skew.
func Zipf(prefix string, count int, skew float64) []Share {
	shares, total := make([]Share, count), 0.0
	for i := range shares {
		shares[i] = Share{prefix + strconv.Itoa(i+1), math.Pow(float64(i+1), -skew)}
		total += shares[i].Probability
	}
	for i := range shares {
		shares[i].Probability /= total
	}
	return shares
}

// A Value is what one case has for an attribute: a text or a number.
type Value struct {
	Text   string
	Number float64
}

// A Sampler draws values. Its time grows with the logarithm of the number of texts.
type Sampler struct {
	values []Share
	// upTo sums the shares up to each text but the last.
	upTo   []float64
	number *Distribution
}

// NewSampler draws from the values or, if there are none, from number.
func NewSampler(values []Share, number *Distribution) Sampler {
	s, sum := Sampler{values, make([]float64, max(len(values)-1, 0)), number}, 0.0
	for i := range s.upTo {
		sum += values[i].Probability
		s.upTo[i] = sum
	}
	return s
}

// Sample draws a value.
func (s *Sampler) Sample(r *rand.Rand) Value {
	if len(s.values) == 0 {
		return Value{Number: s.number.Sample(r)}
	}
	i, _ := slices.BinarySearch(s.upTo, 1e-300+r.Float64()) // above 0, which a text with no share would match
	return Value{Text: s.values[i].Text}
}

// IsNumber reports whether the attribute's values are numbers, not texts.
func (a *Attribute) IsNumber() bool { return a.CountValues() == 0 && !a.IsBookkeeping() }

// IsBookkeeping reports whether the attribute only counts or dates the cases.
func (a *Attribute) IsBookkeeping() bool { return a.Bookkeeping != Bookkeeping{} }

// CountValues returns the number of texts that the attribute and its updates list.
func (a *Attribute) CountValues() int {
	n := len(a.Values)
	for _, u := range a.Updates {
		n += len(u.Values)
	}
	return n
}

// texts returns those that a condition can ask for.
func (a *Attribute) texts() []string {
	all := slices.Clip(a.Values)
	for _, u := range a.Updates {
		all = append(all, u.Values...)
	}
	return namesOf(all, func(v Share) string { return v.Text })
}

// Validate reports shares or a distribution that cannot be drawn from, and
// parts that do not go together.
func (a *Attribute) Validate() error {
	switch {
	case a.IsBookkeeping() && (len(a.Values) > 0 || len(a.Updates) > 0):
		return errors.New("a bookkeeping column has no values or updates; use another attribute for those")
	case a.IsBookkeeping():
		return a.Bookkeeping.validate()
	case !a.Late:
		if err := a.validateDraw(Update{Values: a.Values, Number: a.Number}); err != nil {
			return err
		}
	}
	for _, u := range a.Updates {
		if err := a.validateDraw(u); err != nil {
			return fmt.Errorf("after %s: %w", u.Activity, err)
		}
	}
	return nil
}

func (a *Attribute) validateDraw(u Update) error {
	switch {
	case !(math.Abs(u.Keep) <= largest):
		return fmt.Errorf("keep is %g; use a number below %g", u.Keep, largest)
	case a.IsNumber():
		return u.Number.Validate()
	case len(u.Values) == 0 || u.Keep != 0 || u.Multiply:
		return errors.New("an attribute cannot change between texts and numbers; use a new name")
	}
	shares := make([]float64, len(u.Values))
	for i, v := range u.Values {
		shares[i] = v.Probability
	}
	return validateShares(shares, Exclusive)
}

func (m *Model) validateAttributes() error {
	if name, ok := repeated(m.AttributeNames()); ok {
		return fmt.Errorf("two attributes are named %q; rename one", name)
	}
	if err := m.CheckValueCount(); err != nil {
		return err
	}
	for _, a := range m.Attributes {
		err := a.Validate()
		for _, u := range a.Updates {
			_, _, errWhen := u.When.Names(m)
			err = cmp.Or(err, errWhen)
		}
		if err != nil {
			return fmt.Errorf("attribute %q: %w", a.Name, err)
		}
	}
	return nil
}

// CountValues returns the number of texts that all the attributes list.
func (m *Model) CountValues() (n int) {
	for i := range m.Attributes {
		n += m.Attributes[i].CountValues()
	}
	return n
}

// CheckValueCount reports more texts than [MaxValues].
func (m *Model) CheckValueCount() error {
	if m.CountValues() > MaxValues {
		return fmt.Errorf("the attributes have more than %d values in all; use fewer labels", MaxValues)
	}
	return nil
}

func (a Attribute) clone() Attribute {
	a.Values, a.Updates = slices.Clone(a.Values), slices.Clone(a.Updates)
	for i, u := range a.Updates {
		a.Updates[i].Values = slices.Clone(u.Values)
	}
	return a
}
