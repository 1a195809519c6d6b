//go:build !amd64

package transport

func relax(costs, potentials, labels []uint32, parents []int32, potential uint32, from int32) (least uint32) {
	return relaxGo(costs, potentials, labels, parents, potential, from)
}

func settle(labels []uint32, step uint32, ring []int32) (count int, nearest uint32) {
	return settleGo(labels, step, ring)
}
