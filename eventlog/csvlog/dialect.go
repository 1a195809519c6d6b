package csvlog

import (
	"slices"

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
	header    int        // the index of the header among them
}

// sniff finds the separator and the header in the head of a file. A row that
// names a case and an activity column settles both. Failing that, the separator
// is the one that gives most rows the same width.
func sniff(head string, whole bool, options records.Options) dialect {
	best, bestCount := dialect{}, 0
	for _, separator := range []byte{',', ';', '\t', '|'} {
		d := dialect{separator: separator, rows: firstRows(head, whole, separator)}
		top := d.rows[:min(len(d.rows), maxTitle)]
		d.header = slices.IndexFunc(top, func(row []string) bool { return len(row) > 1 && records.IsHeader(row, options) })
		if d.header >= 0 {
			return d
		}
		width, count := usualWidth(d.rows)
		d.header = slices.IndexFunc(top, func(row []string) bool { return len(row) == width && isMostlyFilled(row) })
		if width > 1 && d.header >= 0 && count > bestCount {
			best, bestCount = d, count
		}
	}
	// The commas in a single column of numbers are decimal.
	single := dialect{separator: noSeparator, rows: firstRows(head, whole, noSeparator)}
	first := slices.IndexFunc(single.rows, func(row []string) bool { return records.IsNumber(row[0]) })
	if bestCount > 0 && (first < 0 || first > best.header || best.separator != ',') {
		return best
	}
	if single.header = max(first-1, 0); first == 0 {
		single.header = -1
	}
	return single
}

// firstRows ignores errors, which the real pass over the file reports.
func firstRows(head string, whole bool, separator byte) [][]string {
	var found rows
	_, _ = splitter{separator}.Split(head, whole, &found)
	var first [][]string
	for _, r := range found.rows[:min(len(found.rows), sniffRows)] {
		first = append(first, found.cells[r.from:r.to])
	}
	return first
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
