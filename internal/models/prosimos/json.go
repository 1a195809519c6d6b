package prosimos

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// quoteNonFinite puts quotes around Infinity, -Infinity and NaN, which Python
// writes although JSON has no such numbers. Lines keep their numbers.
func quoteNonFinite(data []byte) []byte {
	quoted, inString := make([]byte, 0, len(data)), false
	for len(data) > 0 {
		length := 1
		switch {
		case inString && data[0] == '\\':
			length = min(2, len(data))
		case data[0] == '"':
			inString = !inString
		case !inString:
			if word := nonFinite(data); word != "" {
				quoted, data = strconv.AppendQuote(quoted, word), data[len(word):]
				continue
			}
		}
		quoted, data = append(quoted, data[:length]...), data[length:]
	}
	return quoted
}

// nonFinite returns the word for a number that data begins with, if any.
func nonFinite(data []byte) string {
	for _, word := range [...]string{"Infinity", "-Infinity", "NaN"} {
		if data[0] == word[0] && bytes.HasPrefix(data, []byte(word)) {
			return word
		}
	}
	return ""
}

// A number is written bare, in quotes, or as {"value": 5}. It is NaN for null.
type number float64

// UnmarshalJSON reads any of the three forms.
func (n *number) UnmarshalJSON(data []byte) error {
	var wrapped struct{ Value json.RawMessage }
	if data[0] == '{' && json.Unmarshal(data, &wrapped) == nil {
		data = wrapped.Value
	}
	x, err := strconv.ParseFloat(string(bytes.Trim(data, `" `)), 64)
	if string(data) == "null" {
		x = math.NaN()
	} else if err != nil {
		return misfit[float64](data)
	}
	*n = number(x)
	return nil
}

// misfit is the error for data that is no T. The decoder adds the field.
func misfit[T any](data []byte) error {
	return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s", data), Type: reflect.TypeFor[T]()}
}

// A label is a text, which may be written as a number or a truth value.
type label string

// UnmarshalJSON keeps the spelling of what has no quotes.
func (l *label) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*string)(l)); err == nil {
		return nil
	} else if data[0] == '{' || data[0] == '[' {
		return misfit[string](data)
	}
	*l = label(data)
	return nil
}

// A list may be written as {} when it is empty.
type list[T any] []T

// UnmarshalJSON reads either form.
func (l *list[T]) UnmarshalJSON(data []byte) error {
	if isEmpty(data) {
		return nil
	}
	return json.Unmarshal(data, (*[]T)(l))
}

func isEmpty(data []byte) bool {
	return len(bytes.Trim(data, "[]{} \t\r\n")) == 0 || string(data) == "null"
}

// An entry is one row of a table, such as a value and its probability.
type entry[K any] struct {
	Key   K
	Value number
}
