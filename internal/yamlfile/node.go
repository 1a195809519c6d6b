package yamlfile

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// An Unmarshaler reads itself, usually by asking what kind of node it has and
// calling [Node.Decode]. An error without a position gets the node's.
type Unmarshaler interface {
	UnmarshalNode(n Node) error
}

// A Node is a value that is not decoded yet. The zero Node is an absent value.
type Node struct {
	Pos
	node *yaml.Node
}

// UnmarshalNode keeps the node for later.
func (n *Node) UnmarshalNode(from Node) error {
	*n = from
	return nil
}

// IsZero reports whether the value is absent.
func (n Node) IsZero() bool { return n.node == nil }

// IsScalar reports whether the value is a single text, number or boolean.
func (n Node) IsScalar() bool { return n.is(yaml.ScalarNode) }

// isList reports whether the value is a list.
func (n Node) isList() bool { return n.is(yaml.SequenceNode) }

// IsMap reports whether the value has keys.
func (n Node) IsMap() bool { return n.is(yaml.MappingNode) }

// Text returns a scalar as it was written, and "" for any other value.
func (n Node) Text() string {
	if !n.IsScalar() {
		return ""
	}
	return n.node.Value
}

func (n Node) is(kind yaml.Kind) bool { return n.node != nil && n.node.Kind == kind }

func (n Node) isNull() bool { return n.IsZero() || n.IsScalar() && n.node.ShortTag() == "!!null" }

func (n Node) child(node *yaml.Node) Node {
	if node.Kind == yaml.DocumentNode && len(node.Content) == 1 {
		node = node.Content[0]
	}
	pos := Pos{n.File, node.Line}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Node{pos, node}
}

// expected is the error for a value of the wrong kind.
func (n Node) expected(what string) error {
	found := fmt.Sprintf("%.60q", n.Text())
	if n.isList() {
		found = "a list"
	} else if n.IsMap() {
		found = "keys and values"
	}
	return n.Errorf("found %s; write %s here", found, what)
}

type entry struct{ key, value Node }

// entries returns a mapping's own entries, then those that `<<` merges in.
func (n Node) entries() ([]entry, error) {
	if !n.IsMap() {
		return nil, n.expected("keys and values (key: value)")
	}
	var own []entry
	var merged []Node
	lines := map[string]int{}
	for i := 0; i+1 < len(n.node.Content); i += 2 {
		key, value := n.child(n.node.Content[i]), n.child(n.node.Content[i+1])
		switch line, repeated := lines[key.Text()]; {
		case !key.IsScalar():
			return nil, key.expected("a name")
		case key.node.ShortTag() == "!!merge":
			merged = append(merged, value.items()...)
		case repeated:
			return nil, key.repeats(line)
		default:
			lines[key.Text()] = key.Line
			own = append(own, entry{key, value})
		}
	}
	for _, source := range merged {
		more, err := source.entries()
		if err != nil {
			return nil, err
		}
		for _, e := range more {
			if _, overridden := lines[e.key.Text()]; !overridden {
				lines[e.key.Text()] = e.key.Line
				own = append(own, e)
			}
		}
	}
	return own, nil
}

func (n Node) repeats(line int) error {
	return n.Errorf("%q is already given on line %d; keep one", n.Text(), line)
}

// items returns the items of a list, or else the value itself.
func (n Node) items() []Node {
	if !n.isList() {
		return []Node{n}
	}
	items := make([]Node, len(n.node.Content))
	for i, item := range n.node.Content {
		items[i] = n.child(item)
	}
	return items
}

// At is a value that remembers where it stood, so that a later error can say.
// Its Line is 0 if it was absent.
type At[T any] struct {
	Value T
	Pos
}

// UnmarshalNode decodes the value and notes its position.
func (a *At[T]) UnmarshalNode(n Node) error {
	a.Pos = n.Pos
	return n.Decode(&a.Value)
}

// A Map is a mapping whose keys the user chooses, in the order of the file.
type Map[T any] []Entry[T]

// An Entry is one key of a [Map], with the key's position.
type Entry[T any] struct {
	Key   string
	Value T
	Pos
}

// UnmarshalNode decodes the entries.
func (m *Map[T]) UnmarshalNode(n Node) error {
	entries, err := n.entries()
	if err != nil {
		return err
	}
	*m = make(Map[T], len(entries))
	for i, e := range entries {
		(*m)[i] = Entry[T]{Key: e.key.Text(), Pos: e.key.Pos}
		if err := e.value.Decode(&(*m)[i].Value); err != nil {
			return err
		}
	}
	return nil
}
