package bidi_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/bidi"
)

// marked writes the isolates as brackets.
var marked = strings.NewReplacer("\u2068", "[", "\u2069", "]").Replace

func init() { _ = flag.Set("rapid.seed", "1") }

func TestIsolate(t *testing.T) {
	for text, want := range map[string]string{
		"Prüfen: 78% → 14%":        "Prüfen: 78% → 14%",
		"אישור: 78% → 14%":         "[אישור]: 78% → 14%",
		"موافقة المدير 2: 7 → 1":   "[موافقة المدير 2]: 7 → 1",
		"אב is followed by גד.":    "[אב] is followed by [גד].",
		"אישור 78% → 14%":          "[אישור] 78% → 14%",
		"אב → גד":                  "[אב] → [גד]",
		"בדיקת SAP שנייה: 1 → 2":   "[בדיקת SAP שנייה]: 1 → 2",
		"a\u202eb\u2068c: 78 → 14": "abc: 78 → 14",
	} {
		if got := marked(bidi.Isolate(text, "בדיקת SAP שנייה", "Prüfen", "")); got != want {
			t.Errorf("Isolate(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestIsolateKeepsTheTextAndIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("aאم٣1 :,→(\u202e\u200f\u2068\u2069"))).Draw(t, "text")
		once := bidi.Isolate(text)
		if bidi.Strip(once) != bidi.Strip(text) || bidi.Isolate(once) != once {
			t.Fatalf("%q became %q, and then %q", text, once, bidi.Isolate(once))
		}
	})
}
