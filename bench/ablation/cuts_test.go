package main

import (
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

func TestEveryCutStillApplies(t *testing.T) {
	for _, c := range slices.Concat(steps, rules) {
		path, source, err := c.apply("../..")
		if err == nil {
			_, err = parser.ParseFile(token.NewFileSet(), path, source, 0)
		}
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}
