package simulator

// versions lists which version of the process each case of a log followed. They
// are numbered as they first appear, and the one with no drift is 0.
type versions[Version comparable] struct {
	numbers map[Version]int
	// runs are pairs of a version and how many cases in a row have it.
	runs [][2]int
}

func newVersions[Version comparable](base Version) *versions[Version] {
	return &versions[Version]{numbers: map[Version]int{base: 0}}
}

// add notes the version of the log's next case.
func (v *versions[Version]) add(version Version) {
	number, known := v.numbers[version]
	if !known {
		number = len(v.numbers)
		v.numbers[version] = number
	}
	if len(v.runs) == 0 || v.runs[len(v.runs)-1][0] != number {
		v.runs = append(v.runs, [2]int{number, 0})
	}
	v.runs[len(v.runs)-1][1]++
}
