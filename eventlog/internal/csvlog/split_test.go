package csvlog

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// FuzzSplitter holds the splitter, given text in two pieces, to encoding/csv.
func FuzzSplitter(f *testing.F) {
	f.Add("a,b\n\n\"c\"\"\n\",,d\n,\n\"\",e", uint(9))
	f.Add("a, \"b\" \r\nc\r\"d", uint(3))
	f.Fuzz(func(t *testing.T, text string, cut uint) {
		var first, second rows
		used, err := splitter{','}.split(text[:cut%uint(len(text)+1)], false, &first)
		if err == nil {
			_, err = splitter{','}.split(text[used:], true, &second)
		}
		var got [][]string
		for _, piece := range []rows{first, second} {
			for _, r := range piece.rows {
				got = append(got, piece.cells[r.from:r.to])
			}
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		want, theirErr := reader.ReadAll()
		if theirErr != nil || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) }) { // where we differ on purpose
			return
		}
		want = slices.DeleteFunc(want, func(row []string) bool { return strings.Join(row, "") == "" })
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
