package records

import "iter"

const pageSize = 1 << 12

// A paged column grows without copying, and spends no memory on pages that hold
// only the absent value. That keeps the records of a large file little larger
// than the log that they become.
type paged[T comparable] struct {
	pages  []*[pageSize]T
	absent T
	whole  []T // holds the first pages, if room was reserved
}

func (p *paged[T]) set(i int32, value T) {
	if value == p.absent {
		return
	}
	p.page(int(uint32(i) / pageSize))[uint32(i)%pageSize] = value
}

func (p *paged[T]) page(page int) *[pageSize]T {
	if page >= len(p.pages) || p.pages[page] == nil {
		p.add(page)
	}
	return p.pages[page]
}

func (p *paged[T]) add(page int) {
	for len(p.pages) <= page {
		p.pages = append(p.pages, nil)
	}
	var values []T
	if from := page * pageSize; from < len(p.whole) {
		values = p.whole[from:][:pageSize]
	} else {
		values = make([]T, pageSize)
	}
	p.pages[page] = (*[pageSize]T)(fill(values, p.absent))
}

// reserve lays the pages of so many values end to end.
func (p *paged[T]) reserve(n int) {
	p.whole = make([]T, (max(n, len(p.pages)*pageSize)+pageSize-1)/pageSize*pageSize)
	for i, page := range p.pages {
		if page != nil {
			p.pages[i] = (*[pageSize]T)(p.whole[i*pageSize:])
			*p.pages[i] = *page
		}
	}
}

// room yields the n values from an index on, to be set, in parts with their offsets.
func (p *paged[T]) room(from int32, n int) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for at := 0; at < n; {
			page, i := (int(from)+at)/pageSize, (int(from)+at)%pageSize
			part := p.page(page)[i:min(pageSize, i+n-at)]
			if !yield(at, part) {
				return
			}
			at += len(part)
		}
	}
}

// flatten returns the first n values, and lets go of them.
func (p *paged[T]) flatten(n int) []T {
	if len(p.whole) < n {
		p.reserve(n)
	}
	for page := range (n + pageSize - 1) / pageSize {
		p.page(page) // which fills the gaps
	}
	whole := p.whole[:n:n]
	p.pages, p.whole = nil, nil
	return whole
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
	p.pages, p.whole = nil, nil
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

func filled[T any](n int, value T) []T { return fill(make([]T, n), value) }

func fill[T any](values []T, value T) []T {
	if len(values) > 0 {
		values[0] = value
	}
	for done := 1; done < len(values); {
		done += copy(values[done:], values[:min(done, pageSize)])
	}
	return values
}
