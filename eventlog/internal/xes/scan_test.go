package xes

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/eventlog/internal/markup"
)

// line describes an element. encoding/xml leaves tabs and line breaks in values.
func line(depth int, e element, key, value string) string {
	return fmt.Sprintf("%d %d %q %q", depth, e, strings.Fields(key), strings.Fields(value))
}

// ours scans text in two pieces.
func ours(text string, cut int) (lines []string, err error) {
	s := newScanner()
	var first, second []token
	used, err := s.split(text[:cut], false, &first)
	if err == nil {
		_, err = s.split(text[used:], true, &second)
	}
	for _, t := range slices.Concat(first, second) {
		if t.opens {
			lines = append(lines, line(int(t.depth), t.element, t.key, t.value))
		}
	}
	return lines, err
}

// errNotXES stands for XML that encoding/xml reads, and the scanner need not.
var errNotXES = errors.New("not XES")

func theirs(text string) (lines []string, err error) {
	decoder, depth := xml.NewDecoder(strings.NewReader(text)), 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(lines) > 0 {
			return lines, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.Directive:
			return nil, errNotXES
		case xml.EndElement:
			depth--
		case xml.StartElement:
			e, fields := elementOf(token.Name.Local), map[string]string{}
			if depth == 0 && (token.Name.Local != "log" || len(lines) > 0) || depth == markup.MaxDepth || len(text) > markup.MaxName {
				return nil, errNotXES
			}
			for _, a := range token.Attr {
				if a.Name.Space == "" {
					fields[a.Name.Local] = a.Value
				}
			}
			if e == classifierElement {
				fields["key"], fields["value"] = fields["name"], fields["keys"]
			}
			lines = append(lines, line(depth, e, fields["key"], fields["value"]))
			depth++
		}
	}
}

// FuzzScanner holds the scanner to encoding/xml: it finds the same elements in
// what that accepts, and refuses tags that do not nest.
func FuzzScanner(f *testing.F) {
	f.Add(`<?xml version="1.0"?><log><trace><event><string key="a" value="b&amp;&#10;"/><date key="t" value="1" /></event></trace></log>`, uint(50))
	f.Add(`<x:log><!-- <a> --><classifier keys='k' name='n'/><![CDATA[<b>]]><int key="é" value=">"><list/></int></x:log >`, uint(9))
	f.Add(`<log><trace></event></log>`, uint(0))
	f.Add(`<log><a v/></log>`, uint(0))
	f.Fuzz(func(t *testing.T, text string, cut uint) {
		got, err := ours(text, int(cut%uint(len(text)+1)))
		want, theirErr := theirs(text)
		if theirErr == nil && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
		if err == nil && theirErr != nil && strings.Contains(theirErr.Error(), " closed by ") {
			t.Errorf("accepted despite %v", theirErr)
		}
	})
}
