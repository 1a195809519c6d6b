package markup

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// leaves describes, by encoding/xml, the elements of an <a> that hold no other.
func leaves(text string) (lines []string, ok bool) {
	decoder, depth, leaf, content := xml.NewDecoder(strings.NewReader(text)), 0, false, ""
	for {
		token, err := decoder.Token()
		if err != nil {
			return lines, errors.Is(err, io.EOF) && lines != nil && len(text) < MaxDepth
		}
		switch token := token.(type) {
		case xml.Directive:
			return nil, false
		case xml.CharData:
			content += string(token)
		case xml.StartElement:
			if depth == 0 && (token.Name.Local != "a" || lines != nil) || strings.Contains(token.Name.Local, ":") {
				return nil, false
			}
			depth, leaf, content = depth+1, true, ""
		case xml.EndElement:
			if depth--; leaf {
				lines, leaf = append(lines, fmt.Sprintf("%d %s %q", depth, token.Name.Local, content)), false
			}
		}
	}
}

// FuzzParse holds the scanner to encoding/xml, wherever the text is cut in two.
func FuzzParse(f *testing.F) {
	for cut := range uint(80) {
		f.Add("<x:a><b c='>'>1 &lt;\r\n<!-- n --><![CDATA[<&amp;]]>2</b ><d>x<e/></d><f></f></x:a>", cut)
	}
	f.Fuzz(func(t *testing.T, text string, cut uint) {
		n := Nesting{Root: "a"}
		var first, second []Tag
		used, err := n.split(text[:cut%uint(len(text)+1)], false, &first)
		if err == nil {
			_, err = n.split(text[used:], true, &second)
		}
		var got []string
		for _, tag := range slices.Concat(first, second) {
			if tag.Opens && tag.Closes {
				got = append(got, fmt.Sprintf("%d %s %q", tag.Depth, tag.Name, tag.Text))
			}
		}
		if want, ok := leaves(text); ok && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
