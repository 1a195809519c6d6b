package records

import (
	"fmt"
	"runtime"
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
	if a := s.byName[name]; a != nil || s.schema.NoAttributes || rowNumbers.MatchString(name) {
		return a, nil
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

// columns returns the attributes that have a value.
func (s *attributeSet) columns(size int, place placer) []eventlog.Attribute {
	var used []*Attribute
	for _, a := range s.all {
		if a.count > 0 {
			used = append(used, a)
		}
	}
	columns := make([]eventlog.Attribute, len(used))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, a := range used {
		group.Go(func() error {
			columns[i], a.blocks = a.column(s.schema.Zone, size, place), nil
			return nil
		})
	}
	_ = group.Wait() // none fails
	return columns
}
