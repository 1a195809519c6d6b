// Package livelog reads the records of a live process as they come, from CSV or JSON
// Lines, in flat memory. It finds columns, dates and lifecycles as package logfile does.
package livelog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/csvlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// A Reader reads one input.
type Reader struct {
	logfile.Options
	// Wait is how long a record is held, so that one that comes later but happened
	// earlier can go before it.
	Wait time.Duration

	// Begin is called once the columns are known, and Take with each event in order
	// of time. An error of either ends the reading.
	Begin func(header *eventlog.Log) error
	Take  func(*eventlog.Record) error
	// Warn tells of a line that was set aside, or of a value in it. For each reason it
	// is called for the first three, and then whenever their count is a power of ten.
	Warn func(line, count int, problem error)

	head    []string
	cells   func(line string) ([]string, error)
	feed    *records.Feed
	table   *records.Table
	line    int
	order   order
	counts  map[string]int
	summary eventlog.Summary
}

// The first lines show the columns: mostHead of them, or fewestHead if the input pauses.
const fewestHead, mostHead = 100, 1000

// The reasons for which a line is set aside.
const (
	broken  = "a broken line"
	tooLate = "too late to be put in order"
)

// Read reads until the input or ctx ends, and says what it did in either case. Only
// an input whose first lines cannot be understood is an error.
func (r *Reader) Read(ctx context.Context, input io.Reader) (eventlog.Summary, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r.counts, r.summary, r.order.released = map[string]int{}, eventlog.Summary{SetAside: map[string]int{}}, eventlog.NoTime
	err := r.read(ctx, fetch(ctx, input, r.Encoding))
	if r.feed != nil {
		r.summary.Columns, r.summary.Activities = r.table.Summary.Columns, r.feed.Header.Activities.Len()
		r.summary.Doubts = r.table.Summary.Doubts
		maps.Copy(r.summary.SetAside, r.feed.Unpaired)
	}
	return r.summary, err
}

func (r *Reader) read(ctx context.Context, blocks <-chan block) error {
	// A block's records are due a while after it came.
	type deadline struct {
		at   time.Time
		upTo eventlog.Time
	}
	var deadlines []deadline
	for {
		var due <-chan time.Time
		if len(deadlines) > 0 && len(blocks) == 0 {
			due = time.After(time.Until(deadlines[0].at))
		}
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-due:
			if r.feed == nil && len(r.head) >= fewestHead {
				err = r.begin()
				deadlines[0].upTo = r.order.latest
			}
			for err == nil && r.order.isDue(deadlines[0].upTo) {
				err = r.release()
			}
			deadlines = deadlines[1:]
		case b := <-blocks:
			if err = r.addLines(b.text); err == nil && b.err != nil {
				return r.end(b.err)
			}
			for len(deadlines) > 0 && deadlines[0].upTo < r.order.released {
				deadlines = deadlines[1:]
			}
			deadlines = append(deadlines, deadline{time.Now().Add(r.Wait), r.order.latest})
		}
		if err != nil {
			return err
		}
	}
}

// end releases all that is held, after the input has ended or failed.
func (r *Reader) end(cause error) (err error) {
	if r.feed == nil && errors.Is(cause, io.EOF) {
		err = r.begin()
	}
	for err == nil && r.order.len() > 0 {
		err = r.release()
	}
	if err == nil && !errors.Is(cause, io.EOF) {
		return cause
	}
	return err
}

func (r *Reader) addLines(text string) error {
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		line, text = strings.TrimSuffix(line, "\r"), rest
		if r.feed != nil {
			r.addLine(line)
		} else if r.head = append(r.head, line); len(r.head) == mostHead {
			if err := r.begin(); err != nil {
				return err
			}
		}
	}
	for r.order.len() > mostHeld {
		if err := r.release(); err != nil {
			return err
		}
	}
	return nil
}

// begin finds the format and the columns, and reads the lines so far.
func (r *Reader) begin() (err error) {
	if isJSON(r.head) {
		var objects *objects
		if objects, r.table, err = newObjects(r.head, r.Schema); err == nil {
			r.cells, objects.doubt = objects.cells, r.doubt
		}
	} else {
		var lines *csvlog.Lines
		if lines, r.table, err = csvlog.NewLines(r.head, r.Schema); err == nil {
			r.cells = lines.Cells
		}
	}
	if err == nil {
		r.feed, err = r.table.Feed()
	}
	if err != nil {
		return err
	}
	r.feed.Doubt = r.doubt
	err = r.Begin(&r.feed.Header)
	for i := 0; err == nil && i < len(r.head); i++ {
		r.addLine(r.head[i])
	}
	r.head = nil
	return err
}

var errNotText = errors.New("the line is not UTF-8, or is longer than 1 MiB; if the input has another encoding, name it with --encoding")

func (r *Reader) addLine(line string) {
	if r.line++; !utf8.ValidString(line) {
		r.setAside(broken, errNotText)
		return
	}
	cells, err := r.cells(line)
	if err != nil {
		r.setAside(broken, err)
	}
	if cells == nil {
		return
	}
	row := r.order.spare()
	if err := r.feed.Parse(cells, &row.Row); err != nil {
		r.setAside(broken, err)
	} else if row.Time < r.order.released {
		r.setAside(tooLate, fmt.Errorf("the record is %v older than one that has been judged; sort the input by time, or raise --wait",
			time.Duration(min(r.order.released-row.Time, 1<<53))*time.Microsecond))
	} else {
		r.summary.Records++
		r.order.push(row)
	}
}

func (r *Reader) release() error {
	if row := r.order.pop(); r.feed.Pair(&row.Row) {
		return r.Take(&row.Record)
	}
	return nil
}

func (r *Reader) setAside(reason string, problem error) {
	r.summary.Records++
	r.summary.SetAside[reason]++
	r.doubt(reason, problem)
}

func (r *Reader) doubt(reason string, problem error) {
	r.counts[reason]++
	round := r.counts[reason]
	for round%10 == 0 {
		round /= 10
	}
	if r.counts[reason] <= 3 || round == 1 {
		r.Warn(r.line, r.counts[reason], problem)
	}
}

// UnderWay yields the case of each event that is known to have started by a moment,
// and has not been taken.
func (r *Reader) UnderWay(moment eventlog.Time) func(yield func(uint64) bool) {
	return func(yield func(uint64) bool) {
		for row := range r.order.all {
			if (row.Time <= moment || row.Start != eventlog.NoTime && row.Start <= moment) && !yield(row.Case) {
				return
			}
		}
		r.feed.Started(yield)
	}
}
