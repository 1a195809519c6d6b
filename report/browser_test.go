package report_test

import (
	"context"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/driftbench/driftbench/report"
)

// A browser is a tab of headless Chromium. chromedp turns the sandbox off only for root.
type browser struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) open(path string) {
	b.Helper()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	b.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate(address.String()))
}

func evaluate[T any](b browser, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

// shows fails unless the first element that matches holds the text.
func (b browser) shows(selector, want string) {
	b.Helper()
	if got := evaluate[string](b, "document.querySelector(`"+selector+"`).textContent"); !strings.Contains(got, want) {
		b.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (b browser) pick(id, value string) {
	b.Helper()
	evaluate[bool](b, "{const s = document.querySelector(`#"+id+", ."+id+"`); s.value = `"+value+"`; s.dispatchEvent(new Event('change', {bubbles: true}))}")
}

// hover moves the mouse to the middle of the log.
func (b browser) hover() {
	b.Helper()
	at := evaluate[[2]float64](b, `{const f = document.querySelector("#view .frame"); f.scrollIntoView({block: "center"});
		const r = f.getBoundingClientRect(); [r.left + r.width / 2, r.top + r.height / 2]}`)
	b.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

func (b browser) hasOnlyItsOwnScript() {
	b.Helper()
	if scripts := evaluate[int](b, `document.querySelectorAll("script").length`); scripts != 1 {
		b.Errorf("the page has %d scripts", scripts)
	}
}

func TestPagesInABrowser(t *testing.T) {
	b, dir := newBrowser(t), t.TempDir()
	run := madeUp(2, 3, 3)
	write(t, dir, run)
	b.open(filepath.Join(dir, report.PageFile))
	b.shows("h1", hostile)
	b.shows("#provenance", "driftbench run "+hostile)

	const f1, best = "#s0 th:nth-child(4) button", "#s0 tbody td"
	b.do(chromedp.Click(chromedp.CSS(f1)))
	b.shows(best, hostile)
	b.do(chromedp.Click(chromedp.CSS(f1)))
	b.shows(best, "detector-02")

	b.do(chromedp.WaitVisible(chromedp.CSS("#pickers")))
	b.pick("pick-detector", "detector-02")
	b.pick("pick-log", "scenario-01, seed 1, noise 0.1")
	if got := evaluate[string](b, `document.querySelector("#view svg").ariaLabel`); got != "detector-02 on scenario-01, seed 1, noise 0.1" {
		t.Errorf("the view is of %q", got)
	}
	b.pick("pick-detector", hostile)
	b.shows(".findings li li", hostile)
	b.shows(".findings .hit", "finds change 1")
	b.shows(".process .changed title", hostile)
	b.pick("pick-window", "100")
	b.shows(`.curve.w100:has([stroke="#0072b2"]) text`, "w = 100")
	b.hover()
	b.shows(".cursor:not([hidden])", "about 2024-03-03")
	b.hasOnlyItsOwnScript()
}
