package csvlog

import (
	"errors"
	"regexp"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const (
	sniffBytes = 256 << 10 // of the file's head
	sniffRows  = 1000
	maxTitle   = 50 // rows above the header

	noSeparator = 0 // for a single column; text holds no NUL
)

// A dialect is how one file lays out its table.
type dialect struct {
	separator byte
	rows      [][]string // the first rows
	header    int        // the index of the header among them, or -1 for bare numbers
}

// body returns the first rows below the header.
func (d dialect) body() [][]string { return d.rows[min(d.header+1, len(d.rows)):] }

// hasRowNames reports whether each row begins with a number that the header has
// no cell for, as from R's write.table.
func (d dialect) hasRowNames() bool {
	return len(d.body()) > 0 && !slices.ContainsFunc(d.body(), func(row []string) bool {
		return len(row) != len(d.rows[d.header])+1 || !records.IsNumber(row[0]) || row[len(row)-1] == ""
	})
}

// sniff finds the separator and the header in the head of a file. A row that
// names a case and an activity column settles both. Failing that, the separator
// is the one that gives most rows the same width.
func sniff(head string, whole bool, schema eventlog.Schema) dialect {
	best, bestCount := dialect{}, 0
	for _, separator := range []byte{',', ';', '\t', '|'} {
		d, err := splitHead(head, whole, separator)
		if errors.Is(err, errTooWide) && len(d.rows) == 0 {
			return d
		}
		top := d.rows[:min(len(d.rows), maxTitle)]
		d.header = slices.IndexFunc(top, func(row []string) bool { return len(row) > 1 && records.IsHeader(row, schema) })
		if d.header >= 0 {
			return d
		}
		width, count := usualWidth(d.rows)
		d.header = slices.IndexFunc(top, func(row []string) bool { return len(row) == width && isMostlyFilled(row) })
		if d.header < 0 && len(top) > 0 && len(top[0]) == width {
			d.header = 0
		}
		if width > 1 && d.header >= 0 && count > bestCount {
			best, bestCount = d, count
		}
	}
	// The commas in a single column of numbers are decimal.
	single, _ := splitHead(head, whole, noSeparator)
	first := slices.IndexFunc(single.rows, func(row []string) bool { return records.IsNumber(row[0]) })
	if bestCount > 0 && (first < 0 || first > best.header || best.separator != ',') {
		return best
	}
	// The header is the last row above the numbers that could be a name.
	for single.header = first - 1; single.header > 0 && !isName(single.rows[single.header][0]); {
		single.header--
	}
	if first < 0 {
		single.header = 0
	}
	return single
}

var badValue = regexp.MustCompile(`(?i)^[#\d]|^\PL*$|^[-+]?inf(inity)?$|\d[.,]\d`)

// isName reports whether text could name a column of numbers, and not be one of
// its values gone wrong.
func isName(text string) bool { return !badValue.MatchString(text) && !records.IsMissing(text) }

// splitHead returns the rows up to the first error. The real pass over the file
// meets that error again, and reports it with its line.
func splitHead(head string, whole bool, separator byte) (dialect, error) {
	found := rows{most: sniffRows}
	_, err := splitter{separator}.split(head, whole, &found)
	d := dialect{separator: separator}
	for _, r := range found.rows {
		d.rows = append(d.rows, found.cells[r.from:r.to])
	}
	return d, err
}

func usualWidth(rows [][]string) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		if counts[len(row)]++; counts[len(row)] >= count {
			width, count = len(row), counts[len(row)]
		}
	}
	return width, count
}

// isMostlyFilled tells a header from a title that a spreadsheet has padded.
func isMostlyFilled(row []string) bool {
	filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
	return 2*len(filled) > len(row) || row[len(row)-1] != ""
}
