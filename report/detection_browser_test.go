package report_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// mapsAreReadable is a script: the maps in view have activities, which neither
// overlap each other or a path's share, nor cut off their names.
var mapsAreReadable = visible(".map svg") + `.map((map) => {
	const boxes = [...map.querySelectorAll(".step, text:not(.tag)")].map((e) => e.getBoundingClientRect());
	const apart = (a, b) => a === b || a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
	return boxes.length > 0 && boxes.every((a) => boxes.every((b) => apart(a, b))) &&
		[...map.querySelectorAll(".step b")].every((name) => name.scrollHeight <= name.clientHeight + 1);
}).join() === "true,true"`

func TestThePageOfOneLogInABrowser(t *testing.T) {
	b, page := newBrowser(t), writePage(t, approvals())
	picked := func(id string) string { return visible(".change") + `.map((e) => e.id).join() === "` + id + `"` }
	b.on(page, "names stay text", func(b browser) {
		b.shows("h1", hostile)
		b.shows("#change-2 .After .step.new", hostile)
		b.shows("#change-1 .After .step.rarer", hebrew)
		b.hasOnlyItsOwnScript()
		b.keepsFiguresInOrder(".sentences span")
		b.keepsFiguresInOrder(".causes th")
	})
	b.on(page, "pointer and reload", func(b browser) {
		b.holds("the strongest change is shown", picked("change-1"))
		b.hover("#timeline .frame")
		b.shows(".cursor:not([hidden])", "position 750 · about 2024-02-01 05:30")
		b.do(chromedp.Click(chromedp.CSS(`#timeline [href="#change-2"]`)))
		b.pick("pick-window", "300")
		b.do(chromedp.Reload())
		b.holds("the picked change is shown", picked("change-2"))
		b.holds("the picked window stands out", `document.querySelector("#curves .curve:last-of-type").matches(".picked")`)
	})
	b.on(page, "keyboard", func(b browser) {
		b.tabTo(`[href="#change-2"]`)
		b.do(chromedp.KeyEvent(kb.Enter), chromedp.WaitVisible(chromedp.CSS("#change-2")))
		b.tabTo("#change-2 .spectrum")
		b.do(chromedp.KeyEvent(kb.End))
		b.shows(".cursor:not([hidden])", "position 1500 · about 2024-03-03 11:00")
	})
	b.on(page, "print", func(b browser) {
		b.prints("2 changes were found.", "After Version 2", "After Version 3", "The process before and after", "Example cases", "could not judge 100 cases")
	})
	b.on(page, "dark", func(b browser) {
		b.isDark("#timeline")
		b.isDark("#change-1 .maps")
	})
	b.on(page, "phone", browser.fitsAPhone)
	notebook := filepath.Join(t.TempDir(), "notebook.html")
	if err := os.WriteFile(notebook, []byte(`<iframe srcdoc="`+html.EscapeString(string(read(t, page)))+`"></iframe>`), 0o666); err != nil {
		t.Fatal(err)
	}
	b.on(notebook, "in a frame", func(b browser) {
		b.holds("a link picks its change", `frames[0].document.querySelector("[href='#change-2']").click(), frames[0].document.querySelector("#change-2:target") !== null`)
	})
	b.on(writePage(t, crowded(2000, 1)), "400 activities", func(b browser) {
		b.shows(".map.picked .After .step.gone", "stage 7, task 0")
		b.shows(".map.picked .After .step.commoner", "stage 7, task 19")
		b.holds("the main paths can be read", mapsAreReadable)
		b.pick("pick-map", "more")
		b.holds("there is more", visible(".After .step")+".length === 26")
		b.holds("that can be read", mapsAreReadable)
		b.fitsAPhone()
	})
}

// Firefox has no driver here. It opens both pages in frames, with a script added to
// each that prints its verdict.
func TestBothPagesInFirefox(t *testing.T) {
	path, profile := program(t, "firefox-esr", "firefox"), t.TempDir()
	var frames string
	for page, claim := range map[string]string{
		writePage(t, approvals()): mapsAreReadable + ` && (putCursor(all(".spectrum")[0], 0.5), all(".cursor")[0].textContent.includes("position 750"))`,
		writeRunPage(t):           `(await offerLogs(byId("archive")), byId("pick-log").length === 2 && byId("view").offsetHeight > 200)`,
	} {
		script := `<script>onerror = onunhandledrejection = (e) => dump("verdict: " + (e.reason ?? e) + "\n");
			onload = async () => dump("verdict: " + (` + claim + `) + "\n")</script>`
		if err := os.WriteFile(page, bytes.Replace(read(t, page), []byte("</head>"), []byte(script), 1), 0o666); err != nil {
			t.Fatal(err)
		}
		frames += `<iframe width="1200" height="900" src="` + addressOf(page) + `"></iframe>`
	}
	settings := `user_pref("browser.dom.window.dump.enabled", true); user_pref("network.dns.disabled", true);`
	for name, text := range map[string]string{"user.js": settings, "both.html": frames} {
		if err := os.WriteFile(filepath.Join(profile, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	firefox := exec.CommandContext(ctx, path, "--headless", "--offline", "--no-remote", "--profile", profile, addressOf(filepath.Join(profile, "both.html")))
	firefox.Env = append(os.Environ(), "HOME="+profile)
	out, err := firefox.StdoutPipe()
	if err := cmp.Or(err, firefox.Start()); err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for lines := bufio.NewScanner(out); lines.Scan(); { // until all its processes have ended
		if verdict, ok := strings.CutPrefix(lines.Text(), "verdict: "); ok {
			if verdicts = append(verdicts, verdict); len(verdicts) == 2 {
				cancel()
			}
		}
	}
	if err := firefox.Wait(); strings.Join(verdicts, " ") != "true true" {
		t.Errorf("the verdicts are %q (%v)", verdicts, err)
	}
}
