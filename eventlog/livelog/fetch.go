package livelog

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/inputs"
)

// longestLine is the limit in bytes. A longer one is passed on as a byte that is no text.
const longestLine = 1 << 20

// A block is some whole lines, and what ended the input after them.
type block struct {
	text string
	err  error
}

// fetch reads the input beside the caller, who so knows when it pauses.
func fetch(ctx context.Context, input io.Reader, encoding string) <-chan block {
	blocks := make(chan block, 4)
	send := func(text string, err error) bool {
		select {
		case blocks <- block{text, err}:
			return err == nil
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		text, err := logfile.Text(input, encoding)
		if err != nil {
			send("", err)
			return
		}
		buffer := make([]byte, 0, longestLine)
		for hasLF := false; ; {
			n, err := text.Read(buffer[len(buffer):min(len(buffer)+1<<16, longestLine)])
			buffer = buffer[:len(buffer)+n]
			// Where lines end in CR alone, no LF ever comes.
			if hasLF = hasLF || bytes.IndexByte(buffer, '\n') >= 0; !hasLF {
				buffer = endLinesAtCR(buffer)
			}
			whole := bytes.LastIndexByte(buffer, '\n') + 1
			if err != nil {
				whole = len(buffer)
			} else if whole == 0 && len(buffer) == longestLine {
				buffer = append(buffer[:0], 0xff)
			}
			if (whole > 0 || err != nil) && !send(string(buffer[:whole]), err) {
				return
			}
			buffer = buffer[:copy(buffer, buffer[whole:])]
		}
	}()
	return blocks
}

// endLinesAtCR leaves a last CR, as its LF may be about to come.
func endLinesAtCR(text []byte) []byte {
	for i := range len(text) - 1 {
		if text[i] == '\r' {
			text[i] = '\n'
		}
	}
	return text
}

// pollEvery is how often a file that has no more is looked at.
const pollEvery = 200 * time.Millisecond

// Follow reads a file as it grows, until ctx ends. If the file is cut back or
// replaced, as when logs are rotated, it goes on from the start of the new one.
func Follow(ctx context.Context, path string) (io.Reader, error) {
	file, err := inputs.Open(path)
	return &follower{ctx: ctx, path: path, file: file}, err
}

type follower struct {
	ctx    context.Context
	path   string
	file   *os.File
	offset int64
}

func (f *follower) Read(p []byte) (int, error) {
	for {
		// A file that has been replaced is still read to its end.
		now, gone := os.Stat(f.path)
		n, err := f.file.Read(p)
		if f.offset += int64(n); !errors.Is(err, io.EOF) {
			return n, err
		}
		if own, err := f.file.Stat(); err == nil && gone == nil && own.Mode().IsRegular() && (!os.SameFile(own, now) || own.Size() < f.offset) {
			if file, err := inputs.Open(f.path); err == nil {
				_ = f.file.Close() // it was only read
				f.file, f.offset = file, 0
				return copy(p, "\n"), nil
			}
		}
		select {
		case <-f.ctx.Done():
			return 0, errors.Join(f.ctx.Err(), f.file.Close())
		case <-time.After(pollEvery):
		}
	}
}
