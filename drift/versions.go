package drift

// A Stretch is the cases [From, To) of a log that follow one version of the process,
// or that lie within a slow change.
type Stretch struct {
	From, To int
	// Version counts from 1. While the process is Changing, it is the one before.
	Version  int
	Changing bool
}

// Stretches cuts the log at the detections, which must be sorted. Every case is in
// one stretch, and none is empty. Slow changes that overlap share a stretch.
func (d Detections) Stretches() (all []Stretch) {
	at, version := 0, 0
	reach := func(to int, changing bool) {
		switch last := len(all) - 1; {
		case to <= at:
			return
		case !changing:
			version++
		case last >= 0 && all[last].Changing:
			at, all = all[last].From, all[:last]
		}
		all, at = append(all, Stretch{at, to, version, changing}), to
	}
	for _, found := range d.Detections {
		reach(found.Position, false)
		reach(found.End, true)
	}
	reach(d.Cases, false)
	return all
}
