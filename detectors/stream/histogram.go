package stream

import "math/bits"

// maxRows is enough rows for 2^48 values.
const maxRows = 48

// A histogram is an exponential histogram: it sums up a window of n values in
// O(log n) buckets. A bucket in row i stands for 2^i successive values, and the
// higher rows hold the older ones.
type histogram struct {
	perRow int // a row with more buckets merges its oldest two
	used   int // rows in use
	rows   [maxRows]row
	totals
}

// A row is a ring of buckets whose length is a power of two.
type row struct {
	ring         []bucket
	oldest, next int
	size         float64 // values in a bucket
}

// A bucket keeps squares about its own mean, so that a large offset in the
// values costs no precision.
type bucket struct{ mean, squares, least, most float64 }

// totals sums up a whole window, about the mean of its oldest bucket.
type totals struct {
	width                             float64
	origin, sum, squares, least, most float64
}

func newHistogram(perRow int) histogram {
	h := histogram{perRow: perRow}
	length := 1 << bits.Len(uint(perRow))
	buckets := make([]bucket, maxRows*length)
	for i := range h.rows {
		h.rows[i] = row{ring: buckets[i*length : (i+1)*length], size: float64(int64(1) << i)}
	}
	return h
}

func (r *row) at(i int) *bucket { return &r.ring[i&(len(r.ring)-1)] }

func (h *histogram) add(x float64) {
	b := bucket{mean: x, least: x, most: x}
	h.count(b, 1)
	for i := 0; ; i++ {
		r := &h.rows[i]
		*r.at(r.next) = b
		r.next++
		if r.next-r.oldest <= h.perRow {
			h.used = max(h.used, i+1)
			return
		}
		b = merge(r.at(r.oldest), r.at(r.oldest+1), r.size)
		r.oldest += 2
	}
}

// merge joins two buckets of size values each.
func merge(a, b *bucket, size float64) bucket {
	gap := b.mean - a.mean
	return bucket{a.mean + gap/2, a.squares + b.squares + gap*gap*size/2, min(a.least, b.least), max(a.most, b.most)}
}

// shrinkBelow drops the oldest buckets until fewer than width values are left.
func (h *histogram) shrinkBelow(width float64) {
	for h.width >= width {
		r := &h.rows[h.used-1]
		h.width -= r.size
		if r.oldest++; r.oldest == r.next {
			h.used--
		}
	}
	// Subtracting what went would leave its rounding errors, and its extremes.
	h.totals = totals{}
	for i := h.used - 1; i >= 0; i-- {
		r := &h.rows[i]
		for j := r.oldest; j < r.next; j++ {
			h.count(*r.at(j), r.size)
		}
	}
}

func (t *totals) count(b bucket, size float64) {
	if t.width == 0 {
		t.origin, t.least, t.most = b.mean, b.least, b.most
	}
	gap := b.mean - t.origin
	t.width += size
	t.sum += gap * size
	t.squares += b.squares + gap*gap*size
	if b.least < t.least {
		t.least = b.least
	}
	if b.most > t.most {
		t.most = b.most
	}
}

func (t *totals) mean() float64 { return t.origin + t.sum/max(t.width, 1) }

func (t *totals) variance() float64 {
	n := max(t.width, 1)
	return max(0, t.squares-t.sum*t.sum/n) / n
}
