package monitor

import "slices"

// Rules names the habits and the floors.
func Rules() (names []string) {
	for _, h := range habits {
		names = append(names, h.name)
	}
	for _, f := range floors {
		names = append(names, f.name)
	}
	return names
}

// Without runs something with one of them switched off.
func Without(name string, run func()) {
	defer func(h []habit, f []floor) { habits, floors = h, f }(habits, floors)
	habits, floors = slices.Clone(habits), slices.DeleteFunc(slices.Clone(floors), func(f floor) bool { return f.name == name })
	if i := slices.IndexFunc(habits, func(h habit) bool { return h.name == name }); i >= 0 {
		habits = slices.Delete(habits, i, i+1)
	}
	run()
}
