package eventlog

import "strings"

// NoName is the code of an unknown resource.
const NoName int32 = -1

// Names interns strings as the codes 0, 1, 2 and so on. The zero value is empty.
// Logs cut from one log share its Names, so intern only while building a log.
type Names struct {
	names []string
	codes map[string]int32
}

// Intern returns the code of name, adding a copy of it if it is new.
func (n *Names) Intern(name string) int32 {
	code, ok := n.codes[name]
	if !ok {
		if n.codes == nil {
			n.codes = map[string]int32{}
		}
		name = strings.Clone(name)
		code = int32(len(n.names))
		n.names = append(n.names, name)
		n.codes[name] = code
	}
	return code
}

// Code returns the code of name, if it has one.
func (n *Names) Code(name string) (int32, bool) {
	code, ok := n.codes[name]
	return code, ok
}

// Name returns the name of a code, and "" for [NoName].
func (n *Names) Name(code int32) string {
	if code == NoName {
		return ""
	}
	return n.names[code]
}

// Len returns the number of names.
func (n *Names) Len() int { return len(n.names) }

// All returns the names by code. The slice belongs to n.
func (n *Names) All() []string { return n.names }
