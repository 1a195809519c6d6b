package contrast

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/report/internal/words"
)

// A Flow is the directly-follows graph of both sides, cut down to what can be read.
// Its paths pass over the activities that it leaves out.
type Flow struct {
	Steps []Step
	Paths []Path
	// HiddenSteps and HiddenPaths count what is left out.
	HiddenSteps, HiddenPaths int
}

// A Step is an activity, with the share of the cases that have it.
type Step struct {
	Name string
	Share
	// Repeats is the share of the cases that have it twice in a row.
	Repeats Share
	// Seconds is the median time from the completion before to its own. It is NaN if
	// most of its events have none, as those that open a case.
	Seconds [2]float64
	Pace    Mark

	code int32
}

// A Path leads from one step to the next, in a share of the cases.
type Path struct {
	// From and To are indices of steps, or [Outside].
	From, To int
	Share
}

// Outside is where a case starts from, and where it ends.
const Outside = -1

// lead returns the seconds that it took to get an event done, or NaN.
func (c *Contrast) lead(i, e int) float64 {
	if first, _ := c.log.Span(i); e == first {
		return c.log.Service(e)
	}
	return c.log.Sojourn(i, e)
}

func (c *Contrast) findSteps() (steps []Step) {
	var seen tally[int32]
	leads := make([][2][]float64, c.log.Activities.Len())
	untimed := make([]int, len(leads))
	for side, cases := range c.cases {
		for _, i := range cases {
			for e, to := c.log.Span(i); e < to; e++ {
				a := c.log.Activity[e]
				seen.add(a, side, i)
				if seconds := c.lead(i, e); !math.IsNaN(seconds) {
					leads[a][side] = append(leads[a][side], seconds)
				} else {
					untimed[a]++
				}
			}
		}
	}
	for _, a := range seen.keys {
		s := Step{Name: c.activity(a), Share: Share{seen.counts[a].cases, c.Read()}, Repeats: Share{Whole: c.Read()}, code: a}
		if untimed[a] > len(leads[a][Before])+len(leads[a][After]) {
			leads[a] = [2][]float64{}
		}
		for side, seconds := range leads[a] {
			slices.Sort(seconds)
			s.Seconds[side] = quantile(seconds, 0.5)
		}
		s.Pace = pace(leads[a])
		steps = append(steps, s)
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(b.greater(), a.greater()) })
	return steps
}

func (c *Contrast) activity(code int32) string { return words.Name(c.log.Activities.Name(code)) }

// named returns the activities that the causes speak of, in their order.
func (c *Contrast) named() (codes []int32) {
	for _, cause := range c.change.Causes {
		codes = append(codes, c.codes(cause.Activities)...)
	}
	return codes
}

func (c *Contrast) codes(activities []string) (codes []int32) {
	for _, name := range activities {
		if code, ok := c.log.Activities.Code(name); ok {
			codes = append(codes, code)
		}
	}
	return codes
}

// notable returns the activities that the causes name, and then those that differ most.
func (c *Contrast) notable() []int32 {
	difference := func(s Step) (size float64) {
		if s.Mark() != "" {
			size = s.gap()
		}
		if s.Pace != "" {
			size += s.greater() / 10
		}
		return size
	}
	changed := slices.DeleteFunc(slices.Clone(c.steps), func(s Step) bool { return difference(s) == 0 })
	slices.SortStableFunc(changed, func(a, b Step) int { return cmp.Compare(difference(b), difference(a)) })
	codes := c.named()
	for _, s := range changed {
		codes = append(codes, s.code)
	}
	return codes
}

// Flow returns the graph of at most so many steps: up to half are those that the
// change touches, and the rest are the commonest. It has each step's main ways in
// and out, and up to about so many paths in all, the marked ones first. What is
// unchanged, and in fewer cases than the rarest share, is left out if it can be.
func (c *Contrast) Flow(steps, paths int, rarest float64) Flow {
	touched := map[int32]bool{}
	for _, code := range c.notable() {
		if len(touched) < steps/2 {
			touched[code] = true
		}
	}
	var f Flow
	index := map[int32]int{}
	for _, s := range c.steps {
		if touched[s.code] || len(f.Steps)+len(touched) < steps && (s.greater() >= rarest || len(f.Steps) < steps/2) {
			delete(touched, s.code)
			index[s.code], f.Steps = len(f.Steps), append(f.Steps, s)
		}
	}
	var all []Path
	for _, p := range c.paths(index) {
		if p.From != p.To {
			all = append(all, p)
		} else if p.From != Outside {
			f.Steps[p.From].Repeats = p.Share
		}
	}
	f.Paths = mainPaths(all, paths, rarest)
	f.HiddenSteps, f.HiddenPaths = len(c.steps)-len(f.Steps), len(all)-len(f.Paths)
	return f
}

// paths returns all between some activities, the commonest first.
func (c *Contrast) paths(index map[int32]int) (paths []Path) {
	var seen tally[[2]int]
	for side, cases := range c.cases {
		for _, i := range cases {
			from := Outside
			for _, a := range c.log.Trace(i) {
				if to, shown := index[a]; shown {
					seen.add([2]int{from, to}, side, i)
					from = to
				}
			}
			seen.add([2]int{from, Outside}, side, i)
		}
	}
	for _, ends := range seen.keys {
		paths = append(paths, Path{ends[0], ends[1], Share{seen.counts[ends].cases, c.Read()}})
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return cmp.Compare(b.greater(), a.greater()) })
	return paths
}

// mainPaths picks from paths that are sorted with the commonest first.
func mainPaths(all []Path, most int, rarest float64) []Path {
	kept := map[Path]bool{}
	for _, p := range spanning(all, func(p Path) (int, int) { return p.From, p.To }) {
		kept[p] = true
	}
	for _, p := range spanning(all, func(p Path) (int, int) { return p.To, p.From }) {
		kept[p] = true
	}
	worth := func(p Path) float64 {
		if p.Mark() != "" {
			return p.greater() + 3*p.gap() + rarest
		}
		return p.greater()
	}
	for _, p := range slices.SortedStableFunc(slices.Values(all), func(a, b Path) int { return cmp.Compare(worth(b), worth(a)) }) {
		if len(kept) < most && worth(p) >= rarest {
			kept[p] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(p Path) bool { return !kept[p] })
}

// spanning returns common paths that lead from outside to every step, as in Prim's algorithm.
func spanning(all []Path, ends func(Path) (from, to int)) (tree []Path) {
	reached := map[int]bool{Outside: true}
	for {
		i := slices.IndexFunc(all, func(p Path) bool { from, to := ends(p); return reached[from] && !reached[to] })
		if i < 0 {
			return tree
		}
		_, to := ends(all[i])
		reached[to], tree = true, append(tree, all[i])
	}
}
