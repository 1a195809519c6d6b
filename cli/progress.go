package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws a bar of jobs on out, if that is a terminal.
type progress struct {
	out io.Writer
	bar *progressbar.ProgressBar
	// inLines prints a line each second instead, terminal or not.
	inLines bool
	printed time.Time
}

func (p *progress) advance(done, total int) {
	if p.inLines {
		if time.Since(p.printed) >= time.Second || done == total {
			p.printed = time.Now()
			fmt.Fprintf(p.out, "progress: %d of %d jobs\n", done, total)
		}
		return
	}
	if p.bar == nil {
		if file, ok := p.out.(*os.File); !ok || total == 0 || !term.IsTerminal(int(file.Fd())) {
			return
		}
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription("jobs"),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

// note writes a line, terminal or not.
func (p *progress) note(message string) {
	p.clear()
	fmt.Fprintln(p.out, message)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
