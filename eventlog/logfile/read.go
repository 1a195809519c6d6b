// Package logfile reads and writes event logs as files: XES, CSV and Parquet,
// plain or gzipped. It is where logs enter and leave driftbench.
package logfile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/csvlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/eventlog/parquetlog"
	"github.com/driftbench/driftbench/eventlog/xes"
	"github.com/driftbench/driftbench/internal/suggest"
)

type (
	// Schema says how to understand a file's records: its Columns, the activity
	// Classifier, the TimeLayout and Zone, whether to read NoAttributes, and
	// whether a column of numbers may be read as a Series.
	Schema = records.Options
	// Columns names the column or XES key of the Case, Activity, Resource, Start,
	// End, Lifecycle and Instance, and the Value of a series.
	Columns = records.Columns
	// A Summary says what was understood of a file, and what was set aside.
	Summary = records.Summary
)

// Options say how to read a file. The zero value reads one with the usual names
// and unambiguous dates, in time order.
type Options struct {
	Order drift.Order
	// Encoding, such as windows-1252, is needed for text that is not UTF-8 and
	// has no byte-order mark or XML declaration to say so.
	Encoding string
	Schema
}

// ErrNoActivities is the error for a file that has records, but no activity name
// in any. The log and the summary are returned with it.
var ErrNoActivities = errors.New("there are no activity names")

// Read reads the log at path. Errors name the file, and the line if there is one.
// A file that is cut off or has no cases is an error.
func Read(ctx context.Context, path string, options Options) (*eventlog.Log, Summary, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Summary{}, err
	}
	defer file.Close()
	return ReadFrom(ctx, file, path, options)
}

// ReadFrom does what [Read] does for an open file or a stream of that name.
func ReadFrom(ctx context.Context, r io.Reader, name string, options Options) (*eventlog.Log, Summary, error) {
	order := cmp.Or(options.Order, drift.TimeOrder)
	if order != drift.TimeOrder && order != drift.FileOrder {
		return nil, Summary{}, suggest.Unknown("order", string(order), []string{string(drift.TimeOrder), string(drift.FileOrder)})
	}
	log, summary, err := decode(ctx, r, name, options)
	if placed, ok := errors.AsType[*chunks.Error](err); ok {
		return nil, Summary{}, fmt.Errorf("%s:%d: %w", name, placed.Line, placed.Err)
	} else if _, named := errors.AsType[*fs.PathError](err); named {
		return nil, Summary{}, err
	} else if err != nil {
		return nil, Summary{}, fmt.Errorf("%s: %w", name, err)
	}
	if order == drift.TimeOrder {
		log = log.InTimeOrder()
	}
	switch {
	case log.Len() == 0:
		return nil, Summary{}, fmt.Errorf("%s: there are no cases in the file; check that it is the right one", name)
	case summary.Records > 0 && summary.Activities == 0 && summary.Columns.Value == "":
		err = fmt.Errorf("%s: %w under %q; name their column or key with --activity-column", name, ErrNoActivities, summary.Columns.Activity)
	}
	return log, summary, err
}

// decode picks the format by the file's first bytes, and then by its name.
func decode(ctx context.Context, r io.Reader, name string, options Options) (*eventlog.Log, Summary, error) {
	content, head, err := peek(r)
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		content, head, err = peek(gunzip(content))
	}
	switch {
	case err != nil:
		return nil, Summary{}, err
	case bytes.HasPrefix(head, []byte("PAR1")): // its index is at the end
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, Summary{}, err
		}
		return parquetlog.Read(ctx, data, options.Schema)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return nil, Summary{}, errors.New("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	}
	if content, err = asUTF8(content, head, options.Encoding); err == nil {
		content, head, err = peek(content)
	}
	if err != nil {
		return nil, Summary{}, err
	}
	format, _ := formatOf(name)
	if start := bytes.TrimSpace(head); format == XES || bytes.HasPrefix(start, []byte("<?xml")) || format != CSV && bytes.HasPrefix(start, []byte("<")) {
		return xes.Read(ctx, content, options.Schema)
	}
	return csvlog.Read(ctx, content, options.Schema)
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// asUTF8 decodes text by its byte-order mark, else by the given encoding, else
// by its XML declaration.
func asUTF8(text io.Reader, head []byte, label string) (io.Reader, error) {
	// A declaration that can be read as ASCII is wrong if it says UTF-16.
	if match := declaredEncoding.FindSubmatch(head); label == "" && match != nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
		label = string(match[1])
	}
	encoding, name, byMark := charset.DetermineEncoding(head, "")
	if !byMark {
		encoding, name = charset.Lookup(cmp.Or(label, "utf-8"))
	}
	switch {
	case encoding == nil:
		return nil, fmt.Errorf("unknown encoding %q; give --encoding a name such as utf-8, utf-16 or windows-1252", label)
	case name != "utf-8":
		return transform.NewReader(text, unicode.BOMOverride(encoding.NewDecoder())), nil
	case byMark:
		_, err := io.CopyN(io.Discard, text, int64(len("\uFEFF")))
		return text, err
	}
	return text, nil // a decoder would hide invalid bytes, which the readers report
}

// peek returns the first bytes of r, and a reader that still has them.
func peek(r io.Reader) (io.Reader, []byte, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(512)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffered, head, err
}
