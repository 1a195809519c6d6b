package report_test

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/report"
)

// hebrew is a name that is written from right to left.
const hebrew = "אישור"

// writeRunPage returns the path of a page on which detector-01 explains in Hebrew.
func writeRunPage(t *testing.T) string {
	run, dir := madeUp(2, 3, 3), t.TempDir()
	for _, e := range run.Entries {
		if e.Detector == "detector-01" && e.Detections != nil {
			e.Detections[0].Causes = []drift.Cause{{Text: hebrew + ": 78% → 14%"}}
		}
		e.Truth.Changes[1].Description = hebrew + ": 78% → 14%"
	}
	write(t, dir, run)
	return filepath.Join(dir, report.PageFile)
}

func (b browser) pickView(log, detector string) {
	b.do(chromedp.WaitVisible(chromedp.CSS("#pickers")))
	b.pick("pick-detector", detector)
	b.pick("pick-log", log)
}

func TestARunsPageInABrowser(t *testing.T) {
	b, page := newBrowser(t), writeRunPage(t)
	const log = "scenario-01, seed 1, noise 0.1"
	b.on(page, "names stay text", func(b browser) {
		b.shows("h1", hostile)
		b.shows("#provenance", "driftbench run "+hostile)
		b.pickView(log, hostile)
		b.shows(".findings li li", hostile)
		b.shows(".findings .hit", "finds change 1")
		b.shows(".process .changed title", hostile)
		b.hasOnlyItsOwnScript()
		b.pickView(log, "detector-01")
		b.keepsFiguresInOrder(".findings li li")
		b.keepsFiguresInOrder("#truth td")
	})
	b.on(page, "pointer", func(b browser) {
		const f1, best = "#s0 th:nth-child(4) button", "#s0 tbody td"
		b.do(chromedp.Click(chromedp.CSS(f1)))
		b.shows(best, hostile)
		b.do(chromedp.Click(chromedp.CSS(f1)))
		b.shows(best, "detector-02")
		b.hover("#view .frame")
		b.shows(".cursor:not([hidden])", "about 2024-03-03")
	})
	b.on(page, "keyboard", func(b browser) {
		b.do(chromedp.Focus(chromedp.CSS("#pick-log")))
		b.tabTo("#view .spectrum")
		b.do(chromedp.KeyEvent(kb.Home + kb.ArrowRight))
		b.shows(".cursor:not([hidden])", "position 15 · about 2024-01-01 14:59")
		b.tabTo(".process .scroll")
		b.do(chromedp.KeyEvent(kb.Enter))
		b.holds("the diagram is zoomed", `getComputedStyle(document.querySelector(".process svg")).maxWidth === "none"`)
	})
	b.on(page, "reload", func(b browser) {
		b.pickView(log, "detector-02")
		b.pickView(log, "detector-01")
		b.pick("pick-window", "100")
		b.do(chromedp.Reload(), chromedp.WaitVisible(chromedp.CSS("#pickers")))
		if got := evaluate[string](b, `document.querySelector("#view svg").ariaLabel`); got != "detector-01 on "+log {
			b.Errorf("the view is of %q", got)
		}
		b.shows(`.curve.w100:has([stroke="#0072b2"]) text`, "w = 100")
	})
	b.on(page, "print", func(b browser) {
		b.pickView(log, "detector-02")
		lastRow := evaluate[string](b, `document.querySelector("#s0 tbody tr:last-child").textContent`)
		b.prints(lastRow, "Log "+log, "Detector detector-02")
	})
	b.on(page, "phone", func(b browser) {
		b.fitsAPhone()
		b.holds("the F1 column is in view", `[...document.querySelectorAll("#s0 th")].find((th) => th.textContent === "F1").getBoundingClientRect().right <= 378`)
	})
	b.on(page, "dark", func(b browser) {
		b.isDark("#s0 table")
		b.isDark("#view svg")
	})
}
