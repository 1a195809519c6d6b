// Package suggest words the error for a name that is not among the valid ones.
package suggest

import (
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/internal/editdist"
)

// mostListed is the longest list of valid names that an error spells out.
const mostListed = 12

// Unknown returns an error that says name is no known thing of its kind, and
// offers the nearest valid name.
func Unknown[T ~string](kind string, name T, valid []T) error {
	err := &UnknownError{Kind: kind, Name: string(name)}
	for _, word := range valid {
		err.Valid = append(err.Valid, string(word))
	}
	return err
}

// An UnknownError is what [Unknown] returns.
type UnknownError struct {
	Kind, Name string
	Valid      []string
}

func (e *UnknownError) Error() string {
	if len(e.Valid) == 0 {
		return fmt.Sprintf("unknown %s %q; there are none to choose from", e.Kind, e.Name)
	}
	nearest, distance := Nearest(e.Name, e.Valid)
	switch {
	case 2*distance <= len(e.Name):
		return fmt.Sprintf("unknown %s %q; did you mean %q?", e.Kind, e.Name, nearest)
	case len(e.Valid) <= mostListed:
		return fmt.Sprintf("unknown %s %q; use one of: %s", e.Kind, e.Name, strings.Join(e.Valid, ", "))
	}
	return fmt.Sprintf("unknown %s %q; the nearest of %d is %q", e.Kind, e.Name, len(e.Valid), nearest)
}

// Nearest returns the first of the valid names that is the fewest edits from
// name, ignoring letter case, and that number of edits.
func Nearest(name string, valid []string) (nearest string, distance int) {
	for i, candidate := range valid {
		if d := (editdist.Costs{Rename: 1, Indel: 1}).Distance(fold(name), fold(candidate)); i == 0 || d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}

// fold also cuts a name short, as the comparison is quadratic in its length.
func fold(name string) editdist.Trace {
	return editdist.Trace{Activities: []rune(strings.ToLower(name[:min(len(name), 200)]))}
}

// Few lists the first few names, and counts the others.
func Few(names []string) string {
	const few = 5
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}
