package records

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/eventlog"
)

const (
	// maxAttributes is the most attributes of cases, and of events.
	maxAttributes = 2000
	// A log holds a cell for every attribute of every row. It may have more than
	// maxSparseCells only if at least one in sparsest holds a value.
	maxSparseCells = 25_000_000
	sparsest       = 10
)

// An attributeSet holds the attributes of the cases, or those of the events.
type attributeSet struct {
	schema          eventlog.Schema
	dropIdentifiers bool
	numbered        bool // row numbers were left out
	all             []*Attribute
	byName          map[string]*Attribute
}

// CaseAttribute returns the case attribute of that name, whose rows are cases,
// or nil if it is left out.
func (b *Builder) CaseAttribute(name string) (*Attribute, error) {
	return b.ofCases.get(name)
}

// EventAttribute returns the event attribute of that name, whose rows come from
// [Builder.Add].
func (b *Builder) EventAttribute(name string) (*Attribute, error) {
	return b.ofEvents.get(name)
}

func (s *attributeSet) get(name string) (*Attribute, error) {
	if a := s.byName[name]; a != nil || s.schema.NoAttributes {
		return a, nil
	}
	if name == "" || rowNumbers.MatchString(name) {
		s.numbered = true
		return nil, nil
	}
	if len(s.all) == maxAttributes {
		return nil, fmt.Errorf("there are more than the limit of %d attributes; add --no-attributes", maxAttributes)
	}
	if s.byName == nil {
		s.byName = map[string]*Attribute{}
	}
	a := &Attribute{name: strings.Clone(name), least: eventlog.Integer, dropIdentifiers: s.dropIdentifiers}
	s.all, s.byName[a.name] = append(s.all, a), a
	return a, nil
}

func (s *attributeSet) checkSize(rows int) error {
	cells, values := 0, 0
	for _, a := range s.all {
		cells += rows * min(a.count, 1)
		values += a.count
	}
	if cells > max(maxSparseCells, sparsest*values) {
		return fmt.Errorf("%d attributes make %d cells, of which only %d hold a value; the limit for such sparse attributes is %d cells; add --no-attributes",
			len(s.all), cells, values, maxSparseCells)
	}
	return nil
}

// unused returns name, with a column's number if an attribute has it already.
func (s *attributeSet) unused(name string, column int) string {
	for s.byName[name] != nil {
		name += "." + strconv.Itoa(column+1)
	}
	return name
}

// columns returns the attributes that have a value.
func (s *attributeSet) columns(file marks, size int, place placer) []eventlog.Attribute {
	made := make([][]eventlog.Attribute, len(s.all))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, a := range s.all {
		if a.count > 0 {
			group.Go(func() error {
				made[i] = a.columns(s.schema.Zone, file, size, place)
				a.blocks, a.numbers = nil, nil
				return nil
			})
		}
	}
	_ = group.Wait() // none fails
	for i, columns := range made {
		if len(columns) > 1 {
			columns[1].Name = s.unused(columns[1].Name, i)
		}
	}
	return slices.Concat(made...)
}
