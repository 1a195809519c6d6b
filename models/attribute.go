package models

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// An Attribute is a fact about a case, drawn once when the case arrives.
type Attribute struct {
	Name string
	// Visible puts the attribute in the log. Otherwise it only steers the case.
	Visible bool
	// Values lists the texts that the attribute can take. An attribute with
	// none is a number, drawn from Number.
	Values []Share
	Number Distribution
}

// A Share is one value of an attribute. An attribute's shares sum to 1.
type Share struct {
	Text        string
	Probability float64
}

// A Value is what one case has for an attribute: a text or a number.
type Value struct {
	Text   string
	Number float64
}

// IsNumber reports whether the attribute's values are numbers, not texts.
func (a *Attribute) IsNumber() bool { return len(a.Values) == 0 }

// Sample draws the attribute for one case.
func (a *Attribute) Sample(r *rand.Rand) Value {
	if a.IsNumber() {
		return Value{Number: a.Number.Sample(r)}
	}
	u, last := r.Float64(), len(a.Values)-1
	for _, v := range a.Values[:last] {
		if u -= v.Probability; u < 0 {
			return Value{Text: v.Text}
		}
	}
	return Value{Text: a.Values[last].Text}
}

func (a *Attribute) texts() []string {
	return namesOf(a.Values, func(v Share) string { return v.Text })
}

// Validate reports shares or a distribution that cannot be drawn from.
func (a *Attribute) Validate() error {
	if a.IsNumber() {
		return a.Number.Validate()
	}
	shares := make([]float64, len(a.Values))
	for i, v := range a.Values {
		shares[i] = v.Probability
	}
	return validateShares(shares, Exclusive)
}

func (m *Model) validateAttributes() error {
	if name, ok := repeated(m.AttributeNames()); ok {
		return fmt.Errorf("two attributes are named %q; rename one", name)
	}
	for _, a := range m.Attributes {
		if err := a.Validate(); err != nil {
			return fmt.Errorf("attribute %q: %w", a.Name, err)
		}
	}
	return nil
}

func (a Attribute) clone() Attribute {
	a.Values = slices.Clone(a.Values)
	return a
}
