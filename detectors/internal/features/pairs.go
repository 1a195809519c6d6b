package features

// A pairIndex numbers pairs of codes in order of first appearance. It is asked
// for every event, so a small direct-mapped cache stands before the map.
type pairIndex struct {
	numbers map[[2]int32]int32
	pairs   [][2]int32
	recent  [1 << 12]struct {
		pair   [2]int32
		number int32 // plus 1, so that 0 is an empty slot
	}
}

func (x *pairIndex) of(a, b int32) int32 {
	pair := [2]int32{a, b}
	cached := &x.recent[scatter(a, b)>>52]
	if cached.pair != pair || cached.number == 0 {
		if x.numbers == nil {
			x.numbers = map[[2]int32]int32{}
		}
		if x.numbers[pair] == 0 {
			x.pairs = append(x.pairs, pair)
			x.numbers[pair] = int32(len(x.pairs))
		}
		cached.pair, cached.number = pair, x.numbers[pair]
	}
	return cached.number - 1
}

func scatter(a, b int32) uint64 {
	return (uint64(uint32(a))<<32 | uint64(uint32(b))) * 0x9e3779b97f4a7c15
}

func (x *pairIndex) pair(number int32) (a, b int32) { return x.pairs[number][0], x.pairs[number][1] }

// A vote finds, for each key, the code that is seen most often with it. A tie does
// not go to the first, which would favour the start of the log.
type vote struct {
	index   pairIndex
	counts  []int32
	leaders []struct{ code, count int32 }
}

func (v *vote) add(key, code int32) {
	count := slot(&v.counts, v.index.of(key, code))
	*count++
	if leader := slot(&v.leaders, key); *count > leader.count || *count == leader.count && scatter(key, code) > scatter(key, leader.code) {
		leader.code, leader.count = code, *count
	}
}

func (v *vote) winner(key int32) (code int32, ok bool) {
	leader := slot(&v.leaders, key)
	return leader.code, leader.count > 0
}

// withMainTask words a feature of a resource or an hour, and names in its subject
// the activity that goes with that most often.
func (o *Output) withMainTask(name string, tasks *vote, key int32) Words {
	if task, ok := tasks.winner(key); ok {
		return o.about(name+" (mostly "+o.activity(task)+")", task)
	}
	return Words{Name: name}
}
