package logfile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/csvlog"
	"github.com/driftbench/driftbench/eventlog/parquetlog"
	"github.com/driftbench/driftbench/eventlog/xes"
)

// decode picks the format by the file's first bytes, and then by its name.
func decode(ctx context.Context, r io.Reader, name string, options Options) (*eventlog.Log, eventlog.Summary, error) {
	content, head, err := peek(r)
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		content, head, err = peek(gunzip(content))
	}
	switch {
	case err != nil:
		return nil, eventlog.Summary{}, err
	case bytes.HasPrefix(head, []byte("PAR1")): // its index is at the end
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, eventlog.Summary{}, err
		}
		return parquetlog.Read(ctx, data, options.Schema)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return nil, eventlog.Summary{}, errors.New("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	}
	if content, err = asUTF8(content, head, options.Encoding); err == nil {
		content, head, err = peek(content)
	}
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	format, _ := formatOf(name)
	if start := bytes.TrimSpace(head); format == XES || bytes.HasPrefix(start, []byte("<?xml")) || format != CSV && bytes.HasPrefix(start, []byte("<")) {
		return xes.Read(ctx, content, options.Schema)
	}
	return csvlog.Read(ctx, content, options.Schema)
}

// declaredEncoding leaves out UTF-16: a declaration that it can match is wrong
// if it says that.
var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"'uU][^"']*)`)

// asUTF8 decodes text by its byte-order mark, else by the given encoding, else
// by its XML declaration.
func asUTF8(text io.Reader, head []byte, label string) (io.Reader, error) {
	if match := declaredEncoding.FindSubmatch(head); label == "" && match != nil {
		label = string(match[1])
	}
	encoding, name := charset.Lookup(cmp.Or(label, "utf-8"))
	if encoding == nil {
		return nil, fmt.Errorf("unknown encoding %q; give --encoding a name such as utf-8, utf-16 or windows-1252", label)
	}
	var decoder transform.Transformer = encoding.NewDecoder()
	if name == "utf-8" {
		decoder = transform.Nop // a decoder would hide invalid bytes, which the readers report
	}
	return transform.NewReader(text, unicode.BOMOverride(decoder)), nil
}

// peek returns the first bytes of r, and a reader that still has them.
func peek(r io.Reader) (io.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(512)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffered, head, err
}
