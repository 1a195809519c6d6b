package logfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Logs shrink 10 to 50 times. A stream that has grown past freeBytes by more
// than maxRatio is taken for a bomb.
const (
	freeBytes = 32 << 20
	maxRatio  = 100
)

// An inflater decompresses, and refuses a stream that is cut off or a bomb.
type inflater struct {
	packed   counter
	stream   *gzip.Reader
	unpacked int64
}

func gunzip(r io.Reader) io.Reader { return &inflater{packed: counter{Reader: r}} }

func (z *inflater) Read(p []byte) (n int, err error) {
	if z.stream == nil {
		z.stream, err = gzip.NewReader(bufio.NewReaderSize(&z.packed, 32<<10))
	}
	if err == nil {
		n, err = z.stream.Read(p)
	}
	if z.unpacked += int64(n); z.unpacked > max(freeBytes, maxRatio*z.packed.bytes) {
		return 0, fmt.Errorf("the file unpacks to more than the limit of %d times its size; if it is a real log, unpack it first", maxRatio)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is cut off or damaged (%w); get the whole file", err)
	}
	return n, err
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
