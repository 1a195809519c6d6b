package prosimos

import (
	"fmt"
	"slices"
	"strings"
)

// mostNames is how many names a remark lists.
const mostNames = 4

// remarks gathers what the user is told, each matter once.
type remarks struct {
	matters []string
	names   map[string][]string
}

// add records a matter, and the names of what it concerns.
func (r *remarks) add(matter string, names ...string) {
	if r.names == nil {
		r.names = map[string][]string{}
	}
	if _, known := r.names[matter]; !known {
		r.matters = append(r.matters, matter)
	}
	r.names[matter] = append(r.names[matter], names...)
}

// note returns the remarks as one note of a model, or none.
func (r *remarks) note(verb string) []string {
	var parts []string
	for _, matter := range r.matters {
		names := slices.Compact(slices.Sorted(slices.Values(r.names[matter])))
		if len(names) > mostNames+1 {
			names = append(names[:mostNames], fmt.Sprintf("and %d more", len(names)-mostNames))
		}
		if len(names) > 0 {
			matter += " (" + strings.Join(names, ", ") + ")"
		}
		parts = append(parts, matter)
	}
	if parts == nil {
		return nil
	}
	return []string{verb + " in the Prosimos parameters: " + strings.Join(parts, "; ")}
}
