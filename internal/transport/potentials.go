package transport

// Potentials returns the dual solution that Solve found, at some points with
// mass on one side: how much dearer a unit of mass is at each than at the first.
func (s *Solver) Potentials(of Side, points []int32) []float64 {
	side := &s.sides[of]
	potentials := make([]float64, len(points))
	for i, point := range points {
		// They wrap around, but lie within MaxCost of one another.
		potentials[i] = float64(int32(side.potential[side.nodeOf[point]] - side.potential[side.nodeOf[points[0]]]))
	}
	return potentials
}
