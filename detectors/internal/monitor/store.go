package monitor

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/eventlog"
)

// The limits that keep memory flat.
const (
	// memory is how many of a feature's latest observations are kept.
	memory = 4096
	// longMemory is the time that a sample of the older ones covers: over three months.
	longMemory = 16 * adjust.Week
)

// An observation is one value of a feature.
type observation struct {
	// now is when it was made, and index the number of its case.
	now   eventlog.Time
	index int
	// value is less its track's origin.
	value float32
	// lead is how long before now it was decided, and age how long its case had run.
	lead, age float32
	// grade is that of a number, the place of a label among its track's series, or a flag.
	grade adjust.Grade
}

func (o *observation) decided() eventlog.Time { return o.now - eventlog.Time(o.lead) }

// A page is a kilobyte of observations. A record writes to a dozen of some hundred
// stores, so their last pages must fit in the processor's cache together.
type page [pageSize]observation

const pageSize = 32

// A store holds the latest observations of a feature, and a sample of the older ones.
// The zero value is empty.
type store struct {
	// count is of all that there have been.
	count int
	last  *page
	// pages is a ring.
	pages []*page
	// older holds those of the rest that are in the sample with that mask.
	older []observation
	mask  uint64
}

// isSampled picks one key in mask+1, by Fibonacci hashing, so that the sample is out of
// step with any turns that the values take. A wider mask picks some of the same keys.
func isSampled(key int, mask uint64) bool { return uint64(key)*0x9e3779b97f4a7c15>>40&mask == 0 }

func (s *store) add(o *observation) {
	i := uint(s.count) % pageSize
	if i == 0 {
		s.turnPage()
	}
	// Field by field, as a copy of the whole would wait for the stores that made it.
	to := &s.last[i]
	to.now, to.index, to.value, to.lead, to.age, to.grade = o.now, o.index, o.value, o.lead, o.age, o.grade
	s.count++
}

// turnPage takes a new page, or else the oldest.
func (s *store) turnPage() {
	if s.count < memory {
		s.last = new(page)
		s.pages = append(s.pages, s.last)
		return
	}
	now := s.at(s.count - 1).now
	if s.last = s.pages[s.count%memory/pageSize]; now-s.last[0].now > longMemory {
		s.older, s.mask = nil, 0
	} else {
		if len(s.older) >= memory/2 {
			s.thin(now)
		}
		s.older = s.appendSample(s.older, s.last[:])
	}
	clear(s.last[:]) // which fetches it all at once
}

// thin makes room among the older observations.
func (s *store) thin(now eventlog.Time) {
	if quarter := len(s.older) / 4; now-s.older[quarter].now > longMemory {
		s.older = slices.Delete(s.older, 0, quarter)
	} else {
		s.mask = 2*s.mask + 1
		s.older = s.appendSample(s.older[:0], s.older)
	}
	s.older = s.older[:min(len(s.older), memory)] // a sample cannot part equal keys
}

func (s *store) appendSample(to, from []observation) []observation {
	if s.mask == 0 {
		return append(to, from...)
	}
	for i := range from {
		if isSampled(from[i].index+int(from[i].now), s.mask) {
			to = append(to, from[i])
		}
	}
	return to
}

// at returns one of the latest observations, by the count before it.
func (s *store) at(i int) *observation { return &s.pages[uint(i)%memory/pageSize][uint(i)%pageSize] }

// oldest returns the count before the first of the latest observations.
func (s *store) oldest() int { return max((s.count+pageSize-1)/pageSize*pageSize-memory, 0) }

// from yields the latest observations from some count on, a page at a time.
func (s *store) from(i int) func(func([]observation) bool) {
	return func(yield func([]observation) bool) {
		for i = max(i, s.oldest()); i < s.count; {
			rest := s.pages[i%memory/pageSize][i%pageSize:]
			if rest = rest[:min(len(rest), s.count-i)]; !yield(rest) {
				return
			}
			i += len(rest)
		}
	}
}

// appendHistory appends the latest observations, the oldest first. A long history is
// an even sample, which reaches further back.
func (s *store) appendHistory(to []observation, long bool) []observation {
	if long {
		to = append(to, s.older...)
	}
	to = slices.Grow(to, s.count-s.oldest())
	for some := range s.from(0) {
		if long {
			to = s.appendSample(to, some)
		} else {
			to = append(to, some...)
		}
	}
	return to
}
