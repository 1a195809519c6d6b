package report_test

import (
	"bytes"
	"context"
	"image/color"
	"image/png"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"golang.org/x/text/unicode/norm"
)

// program returns the path of the first of these that is installed, or skips the test.
func program(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("%s is not on the PATH", names[0])
	return ""
}

func addressOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// A browser is a tab of headless Chromium. chromedp turns the sandbox off only for root.
type browser struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	path := program(t, "chromium")
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

// on runs a subtest on a page that is freshly opened.
func (b browser) on(path, name string, test func(browser)) {
	b.Run(name, func(t *testing.T) {
		sub := browser{t, b.ctx}
		sub.open(path)
		test(sub)
	})
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) open(path string) {
	b.Helper()
	b.prefers("light")
	b.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate(addressOf(path)))
}

func (b browser) prefers(scheme string) {
	b.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b browser, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

// visible is a script for the elements that match and are drawn.
func visible(selector string) string {
	return "[...document.querySelectorAll(`" + selector + "`)].filter((e) => e.checkVisibility())"
}

// shows fails unless the first element that matches holds the text.
func (b browser) shows(selector, want string) {
	b.Helper()
	if got := evaluate[string](b, "document.querySelector(`"+selector+"`).textContent"); !strings.Contains(got, want) {
		b.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// holds fails unless a script gives true.
func (b browser) holds(claim, script string) {
	b.Helper()
	if !evaluate[bool](b, script) {
		b.Errorf("it is not so that %s", claim)
	}
}

// pick sets the first picker with that id or class.
func (b browser) pick(id, value string) {
	b.Helper()
	evaluate[bool](b, "{const s = document.querySelector(`#"+id+", ."+id+"`); s.value = `"+value+"`; s.dispatchEvent(new Event('change', {bubbles: true}))}")
}

// tabTo presses Tab until an element that matches has the focus.
func (b browser) tabTo(selector string) {
	b.Helper()
	for range 100 {
		if b.do(chromedp.KeyEvent("\t")); evaluate[bool](b, "document.activeElement.matches(`"+selector+"`)") {
			return
		}
	}
	b.Fatalf("Tab does not reach %s", selector)
}

// hover moves the mouse to the middle of a chart's frame.
func (b browser) hover(frame string) {
	b.Helper()
	at := evaluate[[2]float64](b, `{const f = document.querySelector("`+frame+`"); f.scrollIntoView({block: "center"});
		const r = f.getBoundingClientRect(); [r.left + r.width / 2, r.top + r.height / 2]}`)
	b.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

// squeezed drops white space, and undoes ligatures.
func squeezed(text string) string { return norm.NFKC.String(strings.Join(strings.Fields(text), "")) }

// prints fails unless each text stands on the page's sheets of A4, white space aside.
func (b browser) prints(texts ...string) {
	b.Helper()
	reader := exec.CommandContext(b.ctx, program(b.T, "pdftotext"), "-raw", "-", "-")
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	if err != nil {
		b.Fatal(err)
	}
	reader.Stdin = bytes.NewReader(pdf)
	printed, err := reader.Output()
	if err != nil {
		b.Fatal(err)
	}
	for _, text := range texts {
		if !strings.Contains(squeezed(string(printed)), squeezed(text)) {
			b.Errorf("the print lacks %q", text)
		}
	}
}

// fitsAPhone fails if the page is wider than 390 px, or draws any text under 9 px there.
func (b browser) fitsAPhone() {
	b.Helper()
	b.do(chromedp.EmulateViewport(390, 800))
	b.holds("the page fits the screen", "document.documentElement.scrollWidth <= 390")
	smallest := evaluate[float64](b, `Math.min(...`+visible("main *")+`.filter((e) => e.firstChild?.data?.trim())
		.map((e) => parseFloat(getComputedStyle(e).fontSize) * (e.closest("svg")?.getScreenCTM().a ?? 1)))`)
	if smallest < 9 {
		b.Errorf("some text is %.1f px high", smallest)
	}
}

// isDark fails unless the part of the page that matches is drawn light on dark.
func (b browser) isDark(selector string) {
	b.Helper()
	b.prefers("dark")
	shot, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS(selector)))
	if err != nil {
		b.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		b.Fatal(err)
	}
	var greys []uint8
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			greys = append(greys, color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
		}
	}
	slices.Sort(greys)
	if ground, text := greys[len(greys)*3/4], greys[len(greys)*999/1000]; ground > 60 || text < 150 {
		b.Errorf("%s has a lightness of %d on %d", selector, text, ground)
	}
}

// keepsFiguresInOrder fails unless "78%" is drawn left of "14%" wherever an element has both.
func (b browser) keepsFiguresInOrder(selector string) {
	b.Helper()
	b.holds("78% stands left of 14% in "+selector, `{
		const texts = `+visible(selector)+`.flatMap((e) => [...e.childNodes]).filter((n) => /78%.*14%/.test(n.data));
		const left = (node, figure) => {
			const range = new Range();
			range.setStart(node, node.data.indexOf(figure));
			range.setEnd(node, range.startOffset + figure.length);
			return range.getBoundingClientRect().left;
		};
		texts.length > 0 && texts.every((n) => left(n, "78%") < left(n, "14%"))}`)
}

func (b browser) hasOnlyItsOwnScript() {
	b.Helper()
	b.holds("the page has one script, and loads nothing", `document.scripts.length === 1 && performance.getEntriesByType("resource").length === 0`)
}
