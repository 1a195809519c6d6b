package scoring

import "slices"

// A span is the range [from, to) of columns that a row may take.
type span struct{ from, to int }

// A cost ranks assignments: fewest misses first, then least squared distance.
type cost struct {
	misses  int
	squares float64
}

func (a cost) plus(b cost) cost  { return cost{a.misses + b.misses, a.squares + b.squares} }
func (a cost) minus(b cost) cost { return cost{a.misses - b.misses, a.squares - b.squares} }
func (a cost) less(b cost) bool {
	return a.misses < b.misses || a.misses == b.misses && a.squares < b.squares
}

// assign gives each row a column within its reach, or Missed, at the least cost.
//
// Where one change lies inside another's span, the best matching may cross and
// [align] would not find it. This is the Hungarian method, by shortest
// augmenting paths that visit only columns within reach. Row i has a column of
// its own, n+i, which stands for being missed.
func assign(reach []span, n int, distance func(row, column int) int) []int {
	a := assignment{
		reach: reach, n: n, distance: distance,
		columnOf: make([]int, len(reach)),
		columns:  slices.Repeat([]column{{row: Missed}}, n+len(reach)),
	}
	for row := range reach {
		a.add(row)
	}
	for row, c := range a.columnOf {
		if c >= n {
			a.columnOf[row] = Missed
		}
	}
	return a.columnOf
}

type assignment struct {
	reach    []span
	n        int
	distance func(row, column int) int
	columnOf []int
	columns  []column
	// The columns that the current search has reached, and those it has settled.
	open, closed []int
}

type column struct {
	row   int  // who holds it, or Missed
	price cost // the dual variable
	// The state of the current search: the shortest path here, and its last row.
	reached, settled bool
	path             cost
	via              int
}

func (a *assignment) cost(row, c int) cost {
	if c >= a.n {
		return cost{misses: 1}
	}
	d := float64(a.distance(row, c))
	return cost{squares: d * d}
}

// add assigns one more row, moving earlier rows along the cheapest path to a free column.
func (a *assignment) add(row int) {
	a.expand(row, cost{})
	end := a.settleNearest()
	for a.columns[end].row != Missed {
		held := &a.columns[end]
		a.expand(held.row, held.path.minus(a.cost(held.row, end).plus(held.price)))
		end = a.settleNearest()
	}
	longest := a.columns[end].path
	for _, c := range a.closed {
		a.columns[c].price = a.columns[c].price.plus(longest.minus(a.columns[c].path))
	}
	for moved := Missed; moved != row; {
		moved = a.columns[end].via
		a.columns[end].row = moved
		a.columnOf[moved], end = end, a.columnOf[moved]
	}
	for _, c := range append(a.open, a.closed...) {
		a.columns[c].reached, a.columns[c].settled = false, false
	}
	a.open, a.closed = a.open[:0], a.closed[:0]
}

// expand offers every column of row a path through it.
func (a *assignment) expand(row int, base cost) {
	offer := func(c int) {
		to := &a.columns[c]
		if to.settled {
			return
		}
		path := base.plus(a.cost(row, c)).plus(to.price)
		if !to.reached {
			a.open = append(a.open, c)
		} else if !path.less(to.path) {
			return
		}
		to.reached, to.path, to.via = true, path, row
	}
	for c := a.reach[row].from; c < a.reach[row].to; c++ {
		offer(c)
	}
	offer(a.n + row)
}

// settleNearest closes the open column with the shortest path. Of equals it
// takes a free one, which ends the search, and then the first.
func (a *assignment) settleNearest() int {
	best := 0
	for i, c := range a.open {
		x, y := &a.columns[c], &a.columns[a.open[best]]
		if x.path.less(y.path) || x.path == y.path && x.row == Missed && y.row != Missed {
			best = i
		}
	}
	c := a.open[best]
	a.open = slices.Delete(a.open, best, best+1)
	a.closed = append(a.closed, c)
	a.columns[c].settled = true
	return c
}
