package livelog

import (
	"container/heap"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// mostHeld is how many records wait to be put in order, at most.
const mostHeld = 1 << 16

type row struct {
	records.Row
	number int
}

// before takes the starts of one instant first, as a completion may be listed
// before its own start.
func (r *row) before(other *row) bool {
	switch {
	case r.Time != other.Time:
		return r.Time < other.Time
	case r.IsStart() != other.IsStart():
		return r.IsStart()
	}
	return r.number < other.number
}

// An order holds rows until they are due. Those that come in order cost no search.
type order struct {
	inOrder []*row
	late    lateRows
	free    *row
	count   int
	// latest is the time of the last row to come, and released that of the last to go.
	latest, released eventlog.Time
	longestGap       eventlog.Time
}

func (o *order) len() int { return len(o.inOrder) + len(o.late) }

// spare returns a row to fill. It may be the one that was popped last.
func (o *order) spare() *row {
	if o.free == nil {
		o.free = new(row)
	}
	return o.free
}

// push takes the spare row, and returns how many are held.
func (o *order) push(r *row) int {
	r.number, o.count, o.free, o.latest = o.count, o.count+1, nil, r.Time
	if n := len(o.inOrder); n > 0 && r.before(o.inOrder[n-1]) {
		heap.Push(&o.late, r)
	} else {
		o.inOrder = append(o.inOrder, r)
	}
	return o.len()
}

func (o *order) first() *row {
	if len(o.late) > 0 && (len(o.inOrder) == 0 || o.late[0].before(o.inOrder[0])) {
		return o.late[0]
	}
	return o.inOrder[0]
}

func (o *order) pop() *row {
	r := o.first()
	if len(o.late) > 0 && r == o.late[0] {
		heap.Pop(&o.late)
	} else {
		o.inOrder = o.inOrder[1:]
	}
	if o.released != eventlog.NoTime {
		o.longestGap = max(o.longestGap, r.Time-o.released)
	}
	o.free, o.released = r, r.Time
	return r
}

// witnesses is how many rows it takes to show that time has leapt.
const witnesses = 8

// isDue reports whether the first row is no later than a time. One that leaps far
// ahead waits for others, as a stray date would make all that follow it late.
func (o *order) isDue(upTo eventlog.Time) bool {
	return o.len() > 0 && o.first().Time <= upTo &&
		(o.len() >= witnesses || o.released == eventlog.NoTime || (o.first().Time-o.released)/4 <= o.longestGap)
}

func (o *order) all(yield func(*row) bool) {
	for _, rows := range [...][]*row{o.inOrder, o.late} {
		for _, r := range rows {
			if !yield(r) {
				return
			}
		}
	}
}

// lateRows is a heap.
type lateRows []*row

func (h lateRows) Len() int           { return len(h) }
func (h lateRows) Less(i, j int) bool { return h[i].before(h[j]) }
func (h lateRows) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *lateRows) Push(r any)        { *h = append(*h, r.(*row)) }

func (h *lateRows) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
