package simulator

import "math/bits"

// A heap yields its items by time, and those of equal time by sequence number,
// so that ties never depend on its layout. Sequence numbers are not negative.
type heap[T any] []timed[T]

type timed[T any] struct {
	time, sequence int64
	item           T
}

// before returns 1 if a comes before b, and else 0. It has no branch, as the
// processor could not predict one.
func (a *timed[T]) before(b *timed[T]) int {
	_, borrow := bits.Sub64(uint64(a.sequence), uint64(b.sequence), 0)
	return int(uint64(a.time-b.time-int64(borrow)) >> 63)
}

func (h *heap[T]) push(added timed[T]) {
	*h = append(*h, added)
	items, i := *h, len(*h)-1
	for ; i > 0 && added.before(&items[(i-1)/2]) == 1; i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i] = added
}

func (h *heap[T]) pop() timed[T] {
	items, n := *h, len(*h)-1
	first, last := items[0], items[n]
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		child += items[child+1].before(&items[child]) // at most last, which ends the loop
		if items[child].before(&last) == 0 {
			break
		}
		items[i] = items[child]
	}
	items[i] = last
	*h = items[:n]
	return first
}

// A fifo is a queue that reuses its memory.
type fifo[T any] struct {
	items []T
	head  int
}

// all returns the items, oldest first. The slice belongs to the queue.
func (q *fifo[T]) all() []T { return q.items[q.head:] }

func (q *fifo[T]) len() int { return len(q.items) - q.head }

func (q *fifo[T]) first() T { return q.items[q.head] }

func (q *fifo[T]) pop() { q.head++ }

// keep drops all but the n oldest items.
func (q *fifo[T]) keep(n int) { q.items = q.items[:q.head+n] }

func (q *fifo[T]) push(item T) {
	if len(q.items) == cap(q.items) && q.head >= q.len() {
		q.items, q.head = q.items[:copy(q.items, q.all())], 0
	}
	q.items = append(q.items, item)
}

// A recycler hands out values that were put back before it makes new ones.
type recycler[T any] []*T

func (r *recycler[T]) get() *T {
	if n := len(*r) - 1; n >= 0 {
		item := (*r)[n]
		*r = (*r)[:n]
		return item
	}
	return new(T)
}

func (r *recycler[T]) put(item *T) { *r = append(*r, item) }

// A bitset is a set of small numbers.
type bitset []uint64

func words(bits int) int { return (bits + 63) >> 6 }

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

func (b bitset) add(i int) { b[i>>6] |= 1 << (i & 63) }

func (b bitset) remove(i int) { b[i>>6] &^= 1 << (i & 63) }

// grow returns s with zero values added until it has at least n items.
func grow[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}
