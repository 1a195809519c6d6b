package logfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Logs shrink 10 to 50 times. A file that has grown past freeBytes by more than
// maxRatio, through however many layers, is taken for a bomb.
const (
	freeBytes = 32 << 20
	maxRatio  = 100
)

var errBomb = fmt.Errorf("the file unpacks to more than the limit of %d times its size; if it is a real log, unpack it first", maxRatio)

// limit returns how many bytes that which has been read of the file may unpack to.
func (d *decoder) limit() int64 { return max(freeBytes, maxRatio*d.file.bytes) }

// An inflater decompresses, and refuses a stream that is cut off or a bomb.
type inflater struct {
	stream   io.Reader
	limit    func() int64
	unpacked int64
}

func (d *decoder) gunzip(packed io.Reader) (io.Reader, error) {
	stream, err := gzip.NewReader(bufio.NewReaderSize(packed, 32<<10))
	if err != nil {
		return nil, cutOff("gzip", err)
	}
	return &inflater{stream: checked{stream, "gzip"}, limit: d.limit}, nil
}

func (z *inflater) Read(p []byte) (int, error) {
	n, err := z.stream.Read(p)
	if z.unpacked += int64(n); z.unpacked > z.limit() {
		return 0, errBomb
	}
	return n, err
}

// A checked reader words the errors of a decompressor.
type checked struct {
	io.Reader
	format string
}

func (c checked) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = cutOff(c.format, err)
	}
	return n, err
}

func cutOff(format string, cause error) error {
	return fmt.Errorf("the %s data is cut off or damaged (%w); get the whole file", format, cause)
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}
