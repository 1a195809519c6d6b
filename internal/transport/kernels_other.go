//go:build !amd64

package transport

func relax(s *side, from []uint32, visits []visit, step uint32) (nearest uint32) {
	return relaxGo(s, from, visits, step)
}

func gather(row, costs []uint32, points []int32) { gatherGo(row, costs, points) }
