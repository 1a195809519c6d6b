package logfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"strings"
)

// Text returns a stream as UTF-8, unpacked if it is in gzip. Unlike [ReadFrom], it
// waits for no more than the first bytes.
func Text(r io.Reader, encoding string) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(3) // a later read meets any error again
	switch magic := string(head); {
	case strings.HasPrefix(magic, "\x1f\x8b"):
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		return Text(unpacked, encoding)
	case magic == "PAR" || magic == "PK\x03" || magic == "<?x" || magic == "<lo":
		return nil, errors.New("only CSV and JSON Lines can be read as they come; turn the file into CSV with driftbench convert")
	case encoding == "" && (len(head) == 0 || head[0] < 0xef): // no byte-order mark
		return buffered, nil
	}
	return asUTF8(buffered, nil, encoding)
}
