package table

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/driftbench/driftbench/internal/bidi"
)

// latexEscaper makes text of TeX's special characters, and spells the signs and
// Greek letters that pdfLaTeX does not know. The braces around [ and * keep a
// cell from being read as an argument of the rule or line break before it.
var latexEscaper = strings.NewReplacer(append(greek(),
	`\`, `\textbackslash{}`, `&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`, `_`, `\_`, `{`, `\{`, `}`, `\}`,
	`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
	`|`, `\textbar{}`, `[`, `{[}`, `]`, `{]}`, `*`, `{*}`, `--`, `-{}-`, `"`, `\texttt{"}`, "`", `\textasciigrave{}`,
	`→`, `$\rightarrow$`, `±`, `$\pm$`, `≤`, `$\leq$`, `≥`, `$\geq$`, `≈`, `$\approx$`, `≠`, `$\neq$`, `∞`, `$\infty$`,
	`−`, `$-$`, `–`, `--`, `†`, `\dag{}`, mayBreak, `\allowbreak{}`)...)

// greek pairs each letter with its spelling.
func greek() (pairs []string) {
	for letters, names := range map[string]string{
		"αβγδεζηθικλμνξπρςστυφχψω": "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon varphi chi psi omega",
		"ΓΔΘΛΞΠΣΥΦΨΩ":              "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
	} {
		for i, name := range strings.Fields(names) {
			pairs = append(pairs, string([]rune(letters)[i]), `$\`+name+`$`)
		}
	}
	return pairs
}

func latex(text string) string { return latexEscaper.Replace(bidi.Strip(oneLine(text))) }

// mayBreak, the zero-width space, is where a line may end inside a word.
const mayBreak = "\u200b"

var (
	longWord  = regexp.MustCompile(`\S{20,}`)
	wordPiece = regexp.MustCompile(`[^,:/_+]{0,11}.`)
)

// breakable lets a line end inside a long word such as a spec or a path: after
// punctuation, or else after every dozen characters.
func breakable(text string) string {
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		return strings.Join(wordPiece.FindAllString(word, -1), mayBreak)
	})
}

// points estimates the width of a text in Computer Modern at \footnotesize.
func points(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;()[]-fijlrt", r):
			width += 2.8
		case unicode.IsUpper(r) || strings.ContainsRune("mw=+%&", r):
			width += 6.5
		case r != '\u200b':
			width += 4.3
		}
	}
	return width
}

// wrapped breaks a text at its line breaks, and between words where a line would pass the width.
func wrapped(text string, width float64) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range wordAndSpace.FindAllString(breakable(paragraph), -1) {
			if line != "" && points(strings.TrimSpace(line+word)) > width {
				lines, line = append(lines, strings.TrimSpace(line)), ""
			}
			line += strings.TrimSuffix(word, mayBreak)
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

var wordAndSpace = regexp.MustCompile(`[^ \x{200b}]+[ \x{200b}]*`)
