package records

import "github.com/driftbench/driftbench/eventlog"

// recent remembers the codes of names by their length and a few bytes. A log has
// few names, so this mostly saves hashing them.
type recent [256]int32

// intern does what [eventlog.Names.Intern] does for a name that is not empty.
func (r *recent) intern(names *eventlog.Names, name string) int32 {
	n := len(name)
	code := &r[uint8(n)*29+name[0]*7+name[n/2]*3+name[max(n-2, 0)]*11+name[n-1]]
	if known := names.All(); int(*code) >= len(known) || known[*code] != name {
		*code = names.Intern(name)
	}
	return *code
}
