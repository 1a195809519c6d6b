package stream

import "math/bits"

// maxRows is enough rows for 2^48 values.
const maxRows = 48

// A histogram is an exponential histogram: it sums up a window of n values in
// O(log n) buckets. A bucket in row i stands for 2^i successive values, and the
// higher rows hold the older ones.
type histogram struct {
	perRow int // a row with more buckets merges its oldest two
	width  int // values in all
	used   int // rows in use
	rows   [maxRows]row
}

// A row is a ring of buckets whose length is a power of two.
type row struct {
	ring         []bucket
	oldest, next int
}

// A bucket keeps squares about its own mean, so that a large offset in the
// values costs no precision.
type bucket struct{ mean, squares, least, most float64 }

func newHistogram(perRow int) histogram {
	h := histogram{perRow: perRow}
	size := 1 << bits.Len(uint(perRow))
	buckets := make([]bucket, maxRows*size)
	for i := range h.rows {
		h.rows[i].ring = buckets[i*size : (i+1)*size]
	}
	return h
}

func (r *row) at(i int) *bucket { return &r.ring[i&(len(r.ring)-1)] }

func (h *histogram) add(x float64) {
	h.width++
	b := bucket{mean: x, least: x, most: x}
	for i := 0; ; i++ {
		r := &h.rows[i]
		*r.at(r.next) = b
		r.next++
		if r.next-r.oldest <= h.perRow {
			h.used = max(h.used, i+1)
			return
		}
		b = merge(r.at(r.oldest), r.at(r.oldest+1), float64(int64(1)<<i))
		r.oldest += 2
	}
}

// merge joins two buckets of size values each.
func merge(a, b *bucket, size float64) bucket {
	gap := b.mean - a.mean
	return bucket{a.mean + gap/2, a.squares + b.squares + gap*gap*size/2, min(a.least, b.least), max(a.most, b.most)}
}

// all yields each bucket and its size, oldest first.
func (h *histogram) all(yield func(b *bucket, size float64) bool) {
	for i := h.used - 1; i >= 0; i-- {
		r, size := &h.rows[i], float64(int64(1)<<i)
		for j := r.oldest; j < r.next; j++ {
			if !yield(r.at(j), size) {
				return
			}
		}
	}
}

func (h *histogram) dropOldest() {
	r := &h.rows[h.used-1]
	r.oldest++
	h.width -= 1 << (h.used - 1)
	if r.oldest == r.next {
		h.used--
	}
}

// total returns one bucket for the whole window, which is zero if that is empty.
func (h *histogram) total() bucket {
	if h.width == 0 {
		return bucket{}
	}
	top := &h.rows[h.used-1]
	total := *top.at(top.oldest)
	var sum, squares float64 // about the oldest bucket's mean
	for b, size := range h.all {
		gap := b.mean - total.mean
		sum += gap * size
		squares += b.squares + gap*gap*size
		if b.least < total.least {
			total.least = b.least
		}
		if b.most > total.most {
			total.most = b.most
		}
	}
	shift := sum / float64(h.width)
	total.mean += shift
	total.squares = max(0, squares-sum*shift)
	return total
}
