package edits

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// Parameters give or replace the numbers of a model, and leave the rest as it
// is. They are what a parameter file holds, and what an edit has under `set`.
// Make them with [ParseParameters].
type Parameters struct{ sections sections }

type sections struct {
	arrivalSections
	attributeSections
	staffSections
	flowSections
}

// A part is the sections that give one side of a model its parameters.
type part interface {
	apply(m *models.Model) error
	// hasHalfway reports whether all that the sections set can be blended.
	hasHalfway() bool
}

// parts are in the order in which they apply: conditions need the attributes,
// and durations the pools.
func (s sections) parts() []part {
	return []part{s.attributeSections, s.arrivalSections, s.staffSections, s.flowSections}
}

// ParseParameters reads a YAML parameter file. Errors begin with name.
func ParseParameters(name string, data []byte) (Parameters, error) {
	var p Parameters
	err := yamlfile.Decode(name, data, &p)
	if err == nil && reflect.ValueOf(p).IsZero() {
		err = yamlfile.Pos{File: name}.Errorf("the file has no parameters; check that it is the right one")
	}
	return p, err
}

// UnmarshalNode reads parameters that stand inside another YAML file.
func (p *Parameters) UnmarshalNode(n yamlfile.Node) error { return n.Decode(&p.sections) }

// Schema describes what UnmarshalNode reads.
func (*Parameters) Schema() yamlfile.Schema { return yamlfile.SchemaOf[sections]() }

// Apply changes m in place. An error names the file and line, and leaves m
// partly changed.
func (p Parameters) Apply(m *models.Model) error { return p.overlay(m, isUnlike) }

// isUnlike reports whether a name is too far from all others to be a slip of the pen.
func isUnlike(name string, others []string) bool {
	_, distance := suggest.Nearest(name, others)
	return len(others) == 0 || distance > min(2, len(name)/3)
}

// overlay applies the parameters. mayIdle says whether a new pool or attribute
// may go unused, as one for a later drift does, given the names that m had.
func (p Parameters) overlay(m *models.Model, mayIdle func(name string, old []string) bool) error {
	s := p.sections
	pools, attributes := m.PoolNames(), m.AttributeNames()
	if len(s.Pools) > models.MaxPools || len(s.Attributes) > models.MaxAttributes {
		return fmt.Errorf("the parameters have more than %d pools or %d attributes; merge some", models.MaxPools, models.MaxAttributes)
	}
	for _, part := range s.parts() {
		if err := part.apply(m); err != nil {
			return err
		}
	}

	var err error
	// A misspelt pool or attribute would be added, and its values never used.
	applyEach(&err, s.Pools, func(name string, _ pool) error {
		if name == everything || slices.Contains(pools, name) || mayIdle(name, pools) || hasWork(m, name) {
			return nil
		}
		return fmt.Errorf("%w (a new pool needs a task, under who)", suggest.Unknown("pool", name, pools))
	})
	applyEach(&err, s.Attributes, func(name string, _ attribute) error {
		if slices.Contains(attributes, name) || mayIdle(name, attributes) || matters(m, name) {
			return nil
		}
		return fmt.Errorf("%w (a new attribute must be visible, or be in a condition)", suggest.Unknown("attribute", name, attributes))
	})
	return err
}

// applyEach applies the entry for everything first, wherever it stands, so that
// it never undoes another. It does nothing once there is an error.
func applyEach[T any](err *error, entries yamlfile.Map[T], apply func(key string, value T) error) {
	for _, general := range []bool{true, false} {
		for _, e := range entries {
			if *err == nil && (e.Key == everything) == general {
				*err = e.Wrap(apply(e.Key, e.Value))
			}
		}
	}
}
