package transport

import "github.com/driftbench/driftbench/internal/simd"

func relax(s *side, from []uint32, visits []visit, step uint32) (nearest uint32) {
	switch simd.Active() {
	case simd.AVX512:
		return relaxAVX512(&from[0], &s.labels[0], &s.other.potential[0], &s.costs[0], visits, s.ring, step)
	case simd.AVX2:
		return relaxAVX2(&from[0], &s.labels[0], &s.other.potential[0], &s.costs[0], visits, s.ring, step)
	}
	return relaxGo(s, from, visits, step)
}

func gather(row, costs []uint32, points []int32) {
	whole := 0
	if simd.Active() != simd.Portable {
		whole = len(points) &^ 7
		gatherAMD64(row[:whole], costs, points)
	}
	gatherGo(row[whole:], costs, points[whole:])
}

//go:noescape
func gatherAMD64(row, costs []uint32, points []int32)

//go:noescape
func relaxAVX512(from, labels, potentials, costs *uint32, visits []visit, ring []uint64, step uint32) (nearest uint32)

//go:noescape
func relaxAVX2(from, labels, potentials, costs *uint32, visits []visit, ring []uint64, step uint32) (nearest uint32)
