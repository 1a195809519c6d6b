package transport

import "github.com/driftbench/driftbench/internal/simd"

func relax(costs, potentials, labels []uint32, parents []int32, potential uint32, from int32) (least uint32) {
	switch simd.Active() {
	case simd.AVX512:
		return relaxAVX512(&costs[0], &potentials[0], &labels[0], &parents[0], len(costs), potential, from)
	case simd.AVX2:
		return relaxAVX2(&costs[0], &potentials[0], &labels[0], &parents[0], len(costs), potential, from)
	}
	return relaxGo(costs, potentials, labels, parents, potential, from)
}

func settle(labels []uint32, step uint32, ring []int32) (count int, nearest uint32) {
	switch simd.Active() {
	case simd.AVX512:
		return settleAVX512(&labels[0], len(labels), step, &ring[0])
	case simd.AVX2:
		return settleAVX2(&labels[0], len(labels), step, &ring[0])
	}
	return settleGo(labels, step, ring)
}

//go:noescape
func relaxAVX512(costs, potentials, labels *uint32, parents *int32, n int, potential uint32, from int32) (least uint32)

//go:noescape
func relaxAVX2(costs, potentials, labels *uint32, parents *int32, n int, potential uint32, from int32) (least uint32)

//go:noescape
func settleAVX512(labels *uint32, n int, step uint32, ring *int32) (count int, nearest uint32)

//go:noescape
func settleAVX2(labels *uint32, n int, step uint32, ring *int32) (count int, nearest uint32)
