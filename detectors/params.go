package detectors

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
)

// Params binds a detector's fields to the keys of a spec, as a flag set binds
// variables to flags. What a field holds when it is bound is its default.
type Params struct{ bound []Param }

// A Param describes one parameter of a method.
type Param struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	Help    string `json:"help"`
	set     func(text string) error
	preset  []Setting
}

// Func binds a parameter that set parses.
func (p *Params) Func(name, byDefault, help string, set func(text string) error) {
	p.bound = append(p.bound, Param{Name: name, Default: byDefault, Help: help, set: set})
}

// Int binds a whole number of at least least.
func (p *Params) Int(field *int, name string, least int, help string) {
	bind(p, field, name, help, wholeFrom(least))
}

// Ints binds a list of whole numbers, each at least least.
func (p *Params) Ints(field *[]int, name string, least int, help string) {
	bindList(p, field, name, help, wholeFrom(least))
}

// Float binds a finite number from least to most.
func (p *Params) Float(field *float64, name string, least, most float64, help string) {
	bind(p, field, name, help, numberIn(least, most))
}

// Floats binds a list of finite numbers, each from least to most.
func (p *Params) Floats(field *[]float64, name string, least, most float64, help string) {
	bindList(p, field, name, help, numberIn(least, most))
}

// Bool binds true or false.
func (p *Params) Bool(field *bool, name, help string) {
	bind(p, field, name, help, func(text string) (bool, error) {
		value, err := strconv.ParseBool(text)
		if err != nil {
			return false, errors.New("use true or false")
		}
		return value, nil
	})
}

// Preset binds true or false. True gives other parameters new defaults, which
// are written as in a spec: "window=300,p=0.05". It panics if they are not.
func (p *Params) Preset(field *bool, name, defaults, help string) {
	spec, err := ParseSpec(name + ":" + defaults)
	if err != nil {
		panic(err)
	}
	p.Bool(field, name, help+"; the defaults become "+defaults)
	p.bound[len(p.bound)-1].preset = spec.Settings
}

// presets returns the defaults that the settings switch on.
func (p *Params) presets(settings []Setting) (defaults []Setting) {
	for _, param := range p.bound {
		for _, s := range settings {
			if on, _ := strconv.ParseBool(s.Value); on && s.Key == param.Name {
				defaults = append(defaults, param.preset...)
			}
		}
	}
	return defaults
}

// String binds any text.
func (p *Params) String(field *string, name, help string) {
	bind(p, field, name, help, func(text string) (string, error) { return text, nil })
}

// Choice binds one of a few lower-case words.
func Choice[T ~string](p *Params, field *T, name, help string, choices ...T) {
	words := texts(choices)
	bind(p, field, name, help+" ("+strings.Join(words, ", ")+")", func(text string) (T, error) {
		if !slices.Contains(words, word(text)) {
			return "", suggest.Unknown("value", text, words)
		}
		return T(word(text)), nil
	})
}

// apply sets the bound fields, and returns the value of every parameter.
func (p *Params) apply(settings []Setting) (map[string]string, error) {
	values := map[string]string{}
	var names []string
	for _, param := range p.bound {
		values[param.Name] = param.Default
		names = append(names, param.Name)
	}
	for _, s := range append(p.presets(settings), settings...) {
		i := slices.Index(names, s.Key)
		if i < 0 {
			return nil, suggest.Unknown("parameter", s.Key, names)
		}
		if err := p.bound[i].set(s.Value); err != nil {
			return nil, fmt.Errorf("%s=%s: %w", s.Key, s.Value, err)
		}
		values[s.Key] = s.Value
	}
	return values, nil
}

func bind[T any](p *Params, field *T, name, help string, parse func(string) (T, error)) {
	p.Func(name, fmt.Sprint(*field), help, func(text string) (err error) {
		*field, err = parse(text)
		return err
	})
}

func bindList[T any](p *Params, field *[]T, name, help string, parse func(string) (T, error)) {
	p.Func(name, strings.Join(texts(*field), "+"), help, func(text string) error {
		*field = nil
		for item := range strings.SplitSeq(text, "+") {
			value, err := parse(strings.TrimSpace(item))
			if err != nil {
				return err
			}
			*field = append(*field, value)
		}
		return nil
	})
}

func texts[T any](values []T) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
	}
	return words
}

func wholeFrom(least int) func(string) (int, error) {
	return func(text string) (int, error) {
		value, err := strconv.ParseInt(text, 10, 32)
		if err != nil || int(value) < least {
			return 0, fmt.Errorf("use a whole number from %d to %d", least, math.MaxInt32)
		}
		return int(value), nil
	}
}

func numberIn(least, most float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || value < least || value > most {
			return 0, fmt.Errorf("use a number from %g to %g", least, most)
		}
		return value, nil
	}
}
