package records

const pageSize = 1 << 12

// A paged column grows without copying, and spends no memory on pages that hold
// only the absent value. That keeps the records of a large file little larger
// than the log that they become.
type paged[T comparable] struct {
	pages  []*[pageSize]T
	absent T
}

func (p *paged[T]) set(i int32, value T) {
	if value == p.absent {
		return
	}
	page := int(uint32(i) / pageSize)
	if page >= len(p.pages) || p.pages[page] == nil {
		p.add(page)
	}
	p.pages[page][uint32(i)%pageSize] = value
}

func (p *paged[T]) add(page int) {
	for len(p.pages) <= page {
		p.pages = append(p.pages, nil)
	}
	p.pages[page] = (*[pageSize]T)(filled(pageSize, p.absent))
}

func (p *paged[T]) get(i int32) T {
	if page := int(uint32(i) / pageSize); page < len(p.pages) && p.pages[page] != nil {
		return p.pages[page][uint32(i)%pageSize]
	}
	return p.absent
}

// drain yields the values that are present, and lets go of them.
func (p *paged[T]) drain(yield func(int32, T) bool) {
	pages := p.pages
	p.pages = nil
	for n, page := range pages {
		if page == nil {
			continue
		}
		for i, value := range page {
			if value != p.absent && !yield(int32(n*pageSize+i), value) {
				return
			}
		}
	}
}

func filled[T any](n int, value T) []T {
	column := make([]T, n)
	for i := range column {
		column[i] = value
	}
	return column
}
