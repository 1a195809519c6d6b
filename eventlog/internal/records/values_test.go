package records

import (
	"strconv"
	"testing"
)

func FuzzParseDecimal(f *testing.F) {
	for _, text := range []string{"0", "0.1", "007", "1.", ".5", ".", "1..2", "1.2.3", "63583.52", "999999999999999", "0.0000000000003", "4.35", "1e3", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, ok := parseDecimal(text)
		if want, err := strconv.ParseFloat(text, 64); ok && (err != nil || got != want) {
			t.Errorf("%q: got %v, want %v, %v", text, got, want, err)
		}
	})
}
