package chunks

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
)

// mostWorkers is more than one user of tokens can keep up with.
const mostWorkers = 8

// A guess is a chunk that was split as if a token began at its start.
type guess[T any] struct {
	chunk[T]
	used, lines int   // of the text that the tokens take
	ended       error // what the reader gave after the text
	done        chan struct{}
}

// ParseLines does what [Parse] does, on several cores, for tokens that mostly end where lines
// do. It cuts the text at line breaks into blocks of about a size, and splits these side by side.
// So the splitter must keep no state. Where a token runs past a cut, the next block is split again.
func ParseLines[T any](ctx context.Context, r io.Reader, size int, splitter Splitter[T], use func(tokens *T) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	guesses := newBelt[guess[T]](2 + min(runtime.GOMAXPROCS(0), mostWorkers))
	go func() {
		var rest []byte
		for g := range each(ctx, guesses.empty, guesses.full) {
			g.data, g.ended = fill(r, append(g.data[:0], rest...), size)
			if rest = rest[:0]; g.ended == nil {
				cut := afterLastLine(g.data)
				g.data, rest = g.data[:cut], append(rest, g.data[cut:]...)
			}
			g.done = make(chan struct{})
			go func() {
				g.split(splitter)
				close(g.done)
			}()
			if g.ended != nil {
				guesses.full <- g
				return
			}
		}
	}()
	var rest []byte
	line := 1
	for g := range each(ctx, guesses.full, guesses.empty) {
		if <-g.done; len(rest) > 0 {
			g.data, rest = append(rest, g.data...), g.data
			g.split(splitter)
		}
		g.line = line
		if err := g.use(use); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		rest, line = append(rest[:0], g.data[g.used:]...), line+g.lines
	}
	return ctx.Err()
}

func (g *guess[T]) split(splitter Splitter[T]) {
	g.err = g.ended
	g.used = g.chunk.split(splitter)
	g.lines = countLines(View(g.data[:g.used]))
}

// afterLastLine returns the length of text up to its last line break, or of all if it has none.
func afterLastLine(text []byte) int {
	for _, lineBreak := range []byte("\n\r") {
		if i := bytes.LastIndexByte(text, lineBreak); i >= 0 {
			return i + 1
		}
	}
	return len(text)
}
