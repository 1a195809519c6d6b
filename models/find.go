package models

import (
	"slices"

	"github.com/driftbench/driftbench/internal/suggest"
)

// Node returns the node with the given id, or nil. The pointer is good until
// nodes are added or removed. To look up many, use a [Graph].
func (m *Model) Node(id string) *Node {
	if i := slices.IndexFunc(m.Nodes, func(n Node) bool { return n.ID == id }); i >= 0 {
		return &m.Nodes[i]
	}
	return nil
}

// PoolNames returns the names of the pools, in the model's order.
func (m *Model) PoolNames() []string { return namesOf(m.Pools, func(p Pool) string { return p.Name }) }

// AttributeNames returns the names of the attributes, in the model's order.
func (m *Model) AttributeNames() []string {
	return namesOf(m.Attributes, func(a Attribute) string { return a.Name })
}

// FindPool returns the named pool, or an error that offers the nearest name.
func (m *Model) FindPool(name string) (*Pool, error) {
	return find("pool", name, m.Pools, func(p Pool) string { return p.Name })
}

// FindAttribute returns the named attribute, or an error that offers the
// nearest name.
func (m *Model) FindAttribute(name string) (*Attribute, error) {
	return find("attribute", name, m.Attributes, func(a Attribute) string { return a.Name })
}

func find[T any](kind, name string, items []T, nameOf func(T) string) (*T, error) {
	if i := slices.IndexFunc(items, func(item T) bool { return nameOf(item) == name }); i >= 0 {
		return &items[i], nil
	}
	return nil, suggest.Unknown(kind, name, namesOf(items, nameOf))
}

func namesOf[T any](items []T, nameOf func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	return names
}
