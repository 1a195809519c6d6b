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
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/csvlog"
	"github.com/driftbench/driftbench/eventlog/internal/parquetlog"
	"github.com/driftbench/driftbench/eventlog/internal/xes"
)

// A decoder reads one file, through the layers in which it is packed.
type decoder struct {
	Options
	name     string // of the innermost file so far
	file     counter
	size     int64 // of the file, if it is known and not yet unpacked
	archives int   // that have been opened
}

var errOtherWorkbook = errors.New("this kind of workbook is not read; save it as .xlsx with no password, or as CSV")

// decode picks the format by the file's first bytes, and then by its name.
func (d *decoder) decode(ctx context.Context, r io.Reader) (*eventlog.Log, eventlog.Summary, error) {
	content, head, err := peek(r)
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		d.size = 0
		if content, err = d.gunzip(content); err == nil {
			content, head, err = peek(content)
		}
	}
	switch magic := string(head[:min(len(head), 4)]); {
	case err != nil:
		return nil, eventlog.Summary{}, err
	case magic == "\xd0\xcf\x11\xe0": // .xls
		return nil, eventlog.Summary{}, errOtherWorkbook
	case magic != "PAR1" && magic != "PK\x03\x04" && magic != "PK\x05\x06":
		return d.decodeText(ctx, content, head)
	}
	// The index is at the end, so all is read first.
	whole := bytes.NewBuffer(make([]byte, 0, d.size+bytes.MinRead))
	d.size = 0
	_, err = whole.ReadFrom(content)
	data := whole.Bytes()
	switch {
	case err != nil:
		return nil, eventlog.Summary{}, err
	case bytes.HasPrefix(data, []byte("PAR1")):
		return parquetlog.Read(ctx, data, d.Schema)
	}
	return d.unzip(ctx, data)
}

func (d *decoder) decodeText(ctx context.Context, content io.Reader, head []byte) (*eventlog.Log, eventlog.Summary, error) {
	content, err := asUTF8(content, head, d.Encoding)
	if err == nil {
		content, head, err = peek(content)
	}
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	format, _ := formatOf(d.name)
	switch start := bytes.TrimSpace(head); {
	case mxmlRoot.Match(head):
		return xes.ReadMXML(ctx, content, d.Schema)
	case format == XES || bytes.HasPrefix(start, []byte("<?xml")) || format != CSV && bytes.HasPrefix(start, []byte("<")):
		return xes.Read(ctx, content, d.Schema)
	}
	return csvlog.Read(ctx, sized{content, d.size}, d.Schema)
}

// A sized reader tells about how long it is, or 0.
type sized struct {
	io.Reader
	size int64
}

func (s sized) Size() int64 { return s.size }

var mxmlRoot = regexp.MustCompile(`^(\s|<\?[^>]*>|<!--([^-]|-[^-]|--+[^->])*--+>|<!DOCTYPE[^>]*>)*<(\w+:)?WorkflowLog\b`)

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
	if name == "utf-8" && len(head) > 0 && head[0] < utf8.RuneSelf { // so there is no mark
		return text, nil
	} else if name == "utf-8" {
		decoder = transform.Nop // a decoder would hide invalid bytes, which the readers report
	}
	return transform.NewReader(text, unicode.BOMOverride(decoder)), nil
}

// peek returns the first bytes of r, and a reader that still has them.
func peek(r io.Reader) (io.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(16 << 10)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffered, head, err
}
