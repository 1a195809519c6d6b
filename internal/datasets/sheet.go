package datasets

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/internal/inputs"
)

// The limits of a sheet.
const (
	maxSheetBytes = 128 << 20 // uncompressed
	maxTitleRows  = 20        // above the header
	maxColumns    = 1000
)

// A sheet is a small table in a text file, as a program or a spreadsheet saves it.
type sheet struct {
	name string
	text string
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func openSheet(path string) (sheet, error) {
	file, err := inputs.Open(path)
	if err != nil {
		return sheet{}, err
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return sheet{}, fmt.Errorf("%s: %w; if it is not compressed, drop the .gz", path, err)
		}
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxSheetBytes+1))
	if err != nil {
		return sheet{}, fmt.Errorf("%s: %w; check that the file is whole", path, err)
	}
	if len(data) > maxSheetBytes {
		return sheet{}, fmt.Errorf("%s is larger than %d MB; split it", path, maxSheetBytes>>20)
	}
	return sheet{path, lineEndings.Replace(string(data))}, nil
}

// A row is a line of a sheet, with the header's names.
type row struct{ header, cells []string }

// get returns the cell in a column, whose name matches in any letter case.
func (r row) get(column string) string {
	if i := indexFold(r.header, column); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

var errNoHeader = errors.New("there is no header")

// each visits the rows, except empty ones, below the first that names all the
// columns. It puts the file and line before an error.
func (s sheet) each(columns []string, visit func(row) error) error {
	reader, header := s.findHeader(columns)
	if reader == nil {
		return fmt.Errorf("%s:1: %w; begin with the columns %s", s.name, errNoHeader, strings.Join(columns, ", "))
	}
	for {
		cells, err := readCells(reader)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w; check the quotes", s.name, err)
		}
		if len(cells) > len(header) {
			err = fmt.Errorf("the row has %d cells and the header %d; quote a cell that holds the separator", len(cells), len(header))
		} else if len(cells) > 0 {
			err = visit(row{header, cells})
		}
		if err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("%s:%d: %w", s.name, line, err)
		}
	}
}

// findHeader tries each separator, and returns a reader that stands below the header.
func (s sheet) findHeader(columns []string) (*csv.Reader, []string) {
	for _, separator := range "\t;," {
		reader := csv.NewReader(strings.NewReader(s.text))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		for range maxTitleRows {
			header, err := readCells(reader)
			lacks := func(column string) bool { return indexFold(header, column) < 0 }
			if err == nil && len(header) <= maxColumns && !slices.ContainsFunc(columns, lacks) {
				return reader, header
			}
		}
	}
	return nil, nil
}

// readCells returns the next row, trimmed, without the empty cells at its end.
func readCells(reader *csv.Reader) ([]string, error) {
	cells, err := reader.Read()
	filled := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled], err
}
