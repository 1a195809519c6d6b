package simulator

import (
	"math/rand/v2"

	"github.com/driftbench/driftbench/models"
)

// A discipline says which waiting item a free resource takes.
type discipline interface {
	// next returns an item of one of the queues, and leaves it there. There is
	// at least one queue, and none is empty.
	next(queues []*queue, r *rand.Rand) *workItem
}

func newDiscipline(d models.Discipline) discipline {
	if d == (models.Discipline{}) {
		return byPriority{}
	}
	return mixed{{d.FirstIn, firstIn{}}, {d.LastIn, lastIn{}}, {d.Random, atRandom{}}, {1, byPriority{}}}
}

type firstIn struct{}

func (firstIn) next(queues []*queue, _ *rand.Rand) *workItem {
	best := queues[0].oldest()
	for _, q := range queues[1:] {
		if w := q.oldest(); w.ticket < best.ticket {
			best = w
		}
	}
	return best
}

type lastIn struct{}

func (lastIn) next(queues []*queue, _ *rand.Rand) *workItem {
	best := queues[0].newest()
	for _, q := range queues[1:] {
		if w := q.newest(); w.ticket > best.ticket {
			best = w
		}
	}
	return best
}

// atRandom is service in random order: every item is as likely as any other.
type atRandom struct{}

func (atRandom) next(queues []*queue, r *rand.Rand) *workItem {
	var picked *queue
	total := 0
	for _, q := range queues {
		if total += q.length; r.IntN(total) < q.length {
			picked = q
		}
	}
	return picked.any(r)
}

// byPriority is non-preemptive, and first-in within a level.
type byPriority struct{}

func (byPriority) next(queues []*queue, _ *rand.Rand) *workItem {
	best := queues[0].oldest()
	for _, q := range queues[1:] {
		if w, level := q.oldest(), best.queue.level; q.level > level || q.level == level && w.ticket < best.ticket {
			best = w
		}
	}
	return best
}

// mixed follows each discipline for its share of the picks.
type mixed []struct {
	share float64
	discipline
}

func (m mixed) next(queues []*queue, r *rand.Rand) *workItem {
	i := pickShare(r.Float64(), len(m), func(i int) float64 { return m[i].share })
	return m[i].next(queues, r)
}

// pickShare returns which of n shares, laid end to end, holds u, or n if none.
func pickShare(u float64, n int, share func(int) float64) int {
	for i := range n {
		if u -= share(i); u < 0 {
			return i
		}
	}
	return n
}
