package csvlog

import (
	"errors"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// Lines cuts a table that has no end into rows, one line at a time, so that a broken
// line costs no other. It serves package livelog.
type Lines struct {
	p     parser
	found rows
	// open is the start of a row that has a line break in a cell.
	open     string
	isInBody bool
}

// NewLines finds the dialect and the columns in the first lines of a table, and returns
// a table of those. It is then given all lines, from the first.
func NewLines(head []string, schema eventlog.Schema) (*Lines, *records.Table, error) {
	sound := slices.DeleteFunc(slices.Clone(head), func(line string) bool { return strings.Count(line, `"`)%2 == 1 })
	text := strings.Join(sound, "\n") + "\n"
	l := &Lines{p: parser{dialect: sniff(text, true, schema), schema: schema}}
	var first error
	for _, line := range sound {
		if _, err := (splitter{l.p.dialect.separator}).split(line+"\n", true, &l.found); err != nil {
			continue
		}
		if err := l.p.use(&l.found); l.p.table == nil && err != nil {
			return nil, nil, unplaced(err)
		} else if first == nil {
			first = unplaced(err)
		}
	}
	if l.p.table == nil {
		return nil, nil, errors.New("there are no cases: the input is empty")
	} else if first != nil && l.p.table.Summary.Records == 0 {
		return nil, nil, first
	}
	return l, l.p.table, nil
}

func unplaced(err error) error {
	if placed, ok := errors.AsType[*chunks.Error](err); ok {
		return placed.Err
	}
	return err
}

// Cells returns those of the row that a line ends, or nil. They are valid until the
// next line. An error beside cells is about the lines before.
func (l *Lines) Cells(line string) (cells []string, err error) {
	split := splitter{l.p.dialect.separator}.split
	if l.open != "" {
		if len(l.open) > chunks.MaxToken/64 || l.p.table.CouldBeRow(strings.Split(line, string(l.p.dialect.separator))) {
			l.open = ""
			cells, _ = l.Cells(line)
			return cells, errOpenQuote
		}
		line, l.open = l.open+"\n"+line, ""
	}
	if _, err = split(line, true, &l.found); errors.Is(err, errOpenQuote) {
		l.open = strings.Clone(line)
		return nil, nil
	} else if err != nil || len(l.found.rows) == 0 {
		return nil, unplaced(err)
	}
	cells, header := l.found.cells[:l.found.rows[0].to], l.p.header
	// The header may lack a first cell, and comes again where a file starts anew.
	if n := len(cells); n > 1 && n <= len(header) && slices.Equal(cells[1:], header[len(header)-n+1:]) {
		l.isInBody = true
		return nil, nil
	}
	switch {
	case !l.isInBody:
		return nil, nil
	case len(cells) != len(header):
		return l.p.fit(cells, false)
	}
	return cells, nil
}
