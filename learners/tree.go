package learners

import (
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/drift"
)

// TreeOptions configure a [Tree]. Start from [DefaultTree].
type TreeOptions struct {
	// Grace is the number of examples that a leaf takes between tries to split.
	Grace int
	// Delta bounds the chance of splitting on a feature that is not the best.
	Delta float64
	// Tie is the Hoeffding bound below which two features count as equally good.
	Tie float64
	// Margin turns on the RS method. It is how many mistakes a subtree must fall
	// behind its root before it is pruned. With 0 the tree never adapts.
	Margin int
}

// DefaultTree returns the usual options, with the RS method.
func DefaultTree() TreeOptions { return TreeOptions{Grace: 100, Delta: 1e-4, Tie: 0.1, Margin: 10} }

// Tree is a Hoeffding tree with naive Bayes in its leaves, as in VFDTc. A leaf
// splits once the Hoeffding bound shows which feature gains most information.
//
// Under the RS method each decision node keeps the recent distribution of the
// classes. It compares the mistakes of their majority, the static error, with
// those of the leaves below it, the backed-up error, and turns back into a leaf
// when it does better. Each such pruning is an adaptation.
//
// Gama's lecture prunes when the static error is at most the backed-up error.
// Counted over all examples, that holds after any split whose leaves agree, and
// hardly ever after a drift. Here both are mistakes made before learning, and a
// subtree must fall [TreeOptions.Margin] mistakes behind.
//
// Gama, Fernandes and Rocha, "Decision Trees for Mining Data Streams",
// Intelligent Data Analysis 10(1), 2006.
type Tree struct {
	schema  Schema
	options TreeOptions
	root    *node
	seen    int
}

// A node is a leaf if it has no children, and else a decision node.
type node struct {
	// A leaf has learnt count examples, and predicts guess until that is enough.
	bayes        *NaiveBayes
	count, guess int

	split
	children []*node
	classes  []float64 // the fading weight of each class
	// lead is the backed-up less the static error, in mistakes, over the stretch
	// of examples where that is largest. The stretch began after example since.
	lead  float64
	since int
}

const (
	fewestForBayes = 20   // examples in a leaf
	classFading    = 0.99 // in a decision node
)

// NewTree returns a tree that is one empty leaf.
func NewTree(s Schema, o TreeOptions) (*Tree, error) {
	if inRange := 0 < o.Delta && o.Delta < 1 && o.Tie >= 0; !inRange {
		return nil, errors.New("delta must be above 0 and below 1, and tie at least 0")
	}
	if o.Grace < 1 || o.Margin < 0 {
		return nil, errors.New("grace must be at least 1, and margin at least 0")
	}
	return &Tree{schema: s, options: o, root: newLeaf(s, 0)}, nil
}

func newLeaf(s Schema, guess int) *node { return &node{bayes: NewNaiveBayes(s), guess: guess} }

// Schema implements [Learner].
func (t *Tree) Schema() Schema { return t.schema }

func (t *Tree) leaf(features []float64) *node {
	n := t.root
	for n.children != nil {
		n = n.children[n.branch(features)]
	}
	return n
}

// Predict implements [Learner].
func (t *Tree) Predict(features []float64) int {
	n := t.leaf(features)
	if n.count < fewestForBayes {
		return n.guess
	}
	return n.bayes.Predict(features)
}

// Learn implements [Learner].
func (t *Tree) Learn(e drift.Example) (sinceChange int) {
	t.seen++
	if t.options.Margin > 0 {
		sinceChange = t.prune(e)
	}
	leaf := t.leaf(e.Features)
	leaf.bayes.Learn(e)
	if leaf.count++; leaf.count%t.options.Grace == 0 {
		t.trySplit(leaf)
	}
	return sinceChange
}

// prune updates the errors along the example's path, and makes a leaf of the
// highest node whose subtree has fallen behind.
func (t *Tree) prune(e drift.Example) (sinceChange int) {
	backedUp := oneIf(t.Predict(e.Features) != e.Label)
	for n := t.root; n.children != nil; n = n.children[n.branch(e.Features)] {
		majority := largest(n.classes)
		if n.lead += backedUp - oneIf(majority != e.Label); n.lead <= 0 {
			n.lead, n.since = 0, t.seen
		}
		if n.lead >= float64(t.options.Margin) {
			sinceChange = t.seen - n.since
			*n = *newLeaf(t.schema, majority)
			return sinceChange
		}
		floats.Scale(classFading, n.classes)
		n.classes[e.Label]++
	}
	return 0
}

func (t *Tree) trySplit(leaf *node) {
	best, ok := chooseSplit(leaf.bayes, t.options)
	if !ok {
		return
	}
	var children []*node
	for _, classes := range best.parts(leaf.bayes) {
		children = append(children, newLeaf(t.schema, largest(classes)))
	}
	*leaf = node{split: best, children: children, classes: leaf.bayes.classes, since: t.seen}
}
