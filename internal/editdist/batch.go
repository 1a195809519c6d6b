package editdist

// Lanes is the number of traces that a [Batch] holds.
const Lanes = 32

// A Batch holds a few traces side by side, one to a vector lane, so that another
// trace can be compared with all of them in one pass. It is for one goroutine.
type Batch interface {
	// Load replaces the batch's traces with at most Lanes others.
	Load(traces []Trace)
	// Distances sets out[k] to the distance between t and loaded trace k.
	// The rest of out is undefined.
	Distances(t Trace, out *[Lanes]int)
}

// NewBatch returns an empty batch that uses the quickest method for the costs.
func NewBatch(c Costs) Batch {
	if c.isUniform() {
		return &bitBatch{unit: c.Indel, band: band{slack: leastSlack}}
	}
	return &weightedBatch{costs: c}
}

func longest(traces []Trace) int {
	most := 0
	for _, t := range traces {
		most = max(most, t.Len())
	}
	return most
}

// zeroed returns n zero values, in the buffer if they fit.
func zeroed[T any](buffer []T, n int) []T { return append(buffer[:0], make([]T, n)...) }
