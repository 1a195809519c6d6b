package livelog

import (
	"container/heap"
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// mostHeld is how many records may wait to be put in order.
const mostHeld = 1 << 16

type row struct {
	records.Row
	isHeld bool
}

// A key puts a row in order without a look at it, which would miss the cache.
type key struct {
	time eventlog.Time
	// rank takes the starts of one instant first, as a completion may be listed before
	// its own start, and then goes by arrival.
	rank uint64
	row  *row
}

func (k *key) before(other *key) bool {
	return k.time < other.time || k.time == other.time && k.rank < other.rank
}

// near is among how many of the latest rows one is put in its place at once.
const near = 128

// An order holds rows until they are due. Those that come nearly in order cost no search.
type order struct {
	// inOrder holds rows from its index head on.
	inOrder []key
	head    int
	late    lateRows
	// rows are used in turn, and so are read in about the order of their memory.
	rows                []*row
	turn, count, popped int
	// sink keeps the compiler from dropping a fetch.
	sink uint64
	// latest is the time of the last row to come, and released that of the last to go.
	latest, released eventlog.Time
	longestGap       eventlog.Time
}

func (o *order) len() int { return len(o.inOrder) - o.head + len(o.late) }

// spare returns a row to fill. It may be the one that was popped last.
func (o *order) spare() *row {
	for ; ; o.turn++ {
		if o.turn == len(o.rows) && len(o.rows) > o.len()+o.len()/8 {
			o.turn = 0
		} else if o.turn == len(o.rows) {
			o.rows = append(o.rows, new(row))
		}
		if r := o.rows[o.turn]; !r.isHeld {
			return r
		} else if o.turn%fetched == 0 {
			for _, next := range o.rows[o.turn:min(o.turn+fetched, len(o.rows))] {
				o.fetch(next)
			}
		}
	}
}

// push takes the spare row.
func (o *order) push(r *row) {
	k := key{r.Time, uint64(o.count), r}
	if !r.IsStart() {
		k.rank |= 1 << 63
	}
	r.isHeld, o.count, o.latest = true, o.count+1, r.Time
	i := len(o.inOrder)
	if i-o.head > near && k.before(&o.inOrder[i-near-1]) {
		o.late = append(o.late, k)
		heap.Fix(&o.late, len(o.late)-1)
		return
	}
	o.inOrder = append(o.inOrder, k)
	keys := o.inOrder
	for ; i > o.head && k.before(&keys[i-1]); i-- {
		keys[i] = keys[i-1]
	}
	keys[i] = k
}

func (o *order) first() *key {
	if len(o.late) > 0 && (o.head == len(o.inOrder) || o.late[0].before(&o.inOrder[o.head])) {
		return &o.late[0]
	}
	return &o.inOrder[o.head]
}

// fetched is how many rows are brought into the cache together. So many are held that
// each has left it, and one at a time they would take a third of a record's time.
const fetched = 64

// fetch reads all the memory of a row.
func (o *order) fetch(r *row) {
	o.sink += r.Case + uint64(cap(r.Values))
	for _, values := range [...][]float64{r.CaseValues, r.Values} {
		if len(values) > 0 {
			o.sink += math.Float64bits(values[0])
		}
	}
}

func (o *order) pop() *row {
	if o.popped++; o.popped%fetched == 0 {
		for _, next := range o.inOrder[o.head:min(o.head+fetched, len(o.inOrder))] {
			o.fetch(next.row)
		}
	}
	k := o.first()
	r := k.row
	if len(o.late) > 0 && k == &o.late[0] {
		heap.Pop(&o.late)
	} else if o.head++; o.head > len(o.inOrder)/2 {
		o.inOrder, o.head = slices.Delete(o.inOrder, 0, o.head), 0
	}
	if o.released != eventlog.NoTime {
		o.longestGap = max(o.longestGap, r.Time-o.released)
	}
	r.isHeld, o.released = false, r.Time
	return r
}

// witnesses is how many rows it takes to show that time has leapt.
const witnesses = 8

// isDue reports whether the first row is no later than a time. One that leaps far
// ahead waits for others, as a stray date would make all that follow it late.
func (o *order) isDue(upTo eventlog.Time) bool {
	return o.len() > 0 && o.first().time <= upTo &&
		(o.len() >= witnesses || o.released == eventlog.NoTime || (o.first().time-o.released)/4 <= o.longestGap)
}

func (o *order) all(yield func(*row) bool) {
	for _, r := range o.rows {
		if r.isHeld && !yield(r) {
			return
		}
	}
}

// lateRows is a heap. No key passes through an interface, which would allocate.
type lateRows []key

func (h *lateRows) Len() int           { return len(*h) }
func (h *lateRows) Less(i, j int) bool { return (*h)[i].before(&(*h)[j]) }
func (h *lateRows) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *lateRows) Push(k any)         { *h = append(*h, k.(key)) }

func (h *lateRows) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
