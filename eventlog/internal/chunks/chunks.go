// Package chunks runs the reading of a text file as three overlapping stages:
// fetching (and so decompressing), splitting into tokens, and using the tokens.
// The XES and CSV readers supply the last two.
package chunks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"
)

const (
	// MaxToken is the length in bytes of the longest XML tag or CSV row.
	MaxToken = 8 << 20

	// BlockSize is how much text is split at a time.
	BlockSize = 128 << 10
	inFlight  = 4 // buffers between two stages
)

// A Splitter finds the whole tokens at the front of text, and returns how many
// bytes they take. The rest is offered again with more text, unless last is set.
// It overwrites tokens, whose strings may point into text.
type Splitter[T any] func(text string, last bool, tokens *T) (used int, err error)

// An Error is a fault at one place in a file.
type Error struct {
	Line   int
	Err    error
	offset int
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// At places err at an offset in the text given to a Splitter. [Parse] adds the line.
func At(offset int, err error) error { return &Error{Err: err, offset: offset} }

// A block is what one read gave.
type block struct {
	data []byte
	err  error // io.EOF after the last
}

// A chunk is a stretch of text and its tokens.
type chunk[T any] struct {
	data   []byte
	line   int // on which data begins
	tokens T
	err    error // what ended the file after these tokens; io.EOF if all is well
}

// Parse splits all of r, which must be UTF-8, on another goroutine, and calls use
// with the tokens in order. Their strings are valid only until use returns. The
// errors of both functions should come from [At].
func Parse[T any](ctx context.Context, r io.Reader, splitter Splitter[T], use func(tokens *T) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	blocks, chunks := newBelt[block](inFlight), newBelt[chunk[T]](inFlight)
	go fetch(ctx, r, blocks)
	go split(ctx, splitter, blocks, chunks)
	for c := range each(ctx, chunks.full, chunks.empty) {
		if err := c.use(use); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// use returns the first error in a chunk, with its line, or io.EOF if the file ends well there.
func (c *chunk[T]) use(use func(tokens *T) error) error {
	err := cmp.Or(use(&c.tokens), c.err)
	if placed, ok := errors.AsType[*Error](err); ok {
		placed.Line = c.line + countLines(View(c.data[:placed.offset]))
	}
	return err
}

// fill appends so many bytes to data, or those that come before an error.
// io.ReadFull would confuse a short last block with a truncated gzip stream.
func fill(r io.Reader, data []byte, size int) (_ []byte, err error) {
	end := len(data) + size
	for data = slices.Grow(data, size); len(data) < end && err == nil; {
		var n int
		n, err = r.Read(data[len(data):end])
		data = data[:len(data)+n]
	}
	return data, err
}

func fetch(ctx context.Context, r io.Reader, blocks belt[block]) {
	for b := range each(ctx, blocks.empty, blocks.full) {
		if b.data, b.err = fill(r, b.data[:0], BlockSize); b.err != nil {
			blocks.full <- b
			return
		}
	}
}

func split[T any](ctx context.Context, splitter Splitter[T], blocks belt[block], chunks belt[chunk[T]]) {
	var rest []byte
	line := 1
	for c := range each(ctx, chunks.empty, chunks.full) {
		c.data, c.line = append(c.data[:0], rest...), line
		for b := range each(ctx, blocks.full, blocks.empty) {
			c.data, c.err = append(c.data, b.data...), b.err
			// Doubling keeps the rescanning of a long token linear.
			if c.err != nil || len(c.data) >= min(2*len(rest), MaxToken) {
				blocks.empty <- b
				break
			}
		}
		used := c.split(splitter)
		if c.err != nil {
			chunks.full <- c
			return
		}
		rest, line = c.data[used:], line+countLines(View(c.data[:used]))
	}
}

// split finds the chunk's tokens and any fault, and returns how many bytes they take.
func (c *chunk[T]) split(splitter Splitter[T]) (used int) {
	text := View(c.data)
	used, err := splitter(text, errors.Is(c.err, io.EOF), &c.tokens)
	if bad := checkText(text[:used]); bad != nil {
		c.tokens, err = *new(T), bad
	} else if err == nil && len(text)-used > MaxToken {
		err = At(used, fmt.Errorf("a tag or row is longer than the limit of %d MB; look for a quote that is not closed", MaxToken>>20))
	}
	c.err = cmp.Or(err, c.err)
	return used
}

// A belt carries a few buffers from one stage to the next, and back.
type belt[T any] struct{ full, empty chan *T }

func newBelt[T any](buffers int) belt[T] {
	b := belt[T]{make(chan *T, buffers), make(chan *T, buffers)}
	for range buffers {
		b.empty <- new(T)
	}
	return b
}

// each yields the buffers of from until ctx ends. It passes each on to the
// other channel, except the one at which the loop is left.
func each[T any](ctx context.Context, from <-chan *T, to chan<- *T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for ctx.Err() == nil {
			select {
			case buffer := <-from:
				if !yield(buffer) {
					return
				}
				to <- buffer
			case <-ctx.Done():
			}
		}
	}
}

// checkText returns an error, placed with [At], unless text is UTF-8 without NUL.
func checkText(text string) error {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return nil
	}
	at := strings.IndexAny(text, "\x00\uFFFD") // the latter stands for any invalid byte
	if text[at] == 0 {
		return At(at, errors.New("there is a NUL byte, which is not text; remove it, or name the encoding, as in --encoding utf-16le"))
	}
	return At(at, errors.New("this is not UTF-8 text; name its encoding, as in --encoding windows-1252"))
}

func countLines(text string) int {
	if n := strings.Count(text, "\n"); n > 0 {
		return n
	}
	return strings.Count(text, "\r")
}

// View returns data as a string without copying it. The string is valid only
// while data stays as it is.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
