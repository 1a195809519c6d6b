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
