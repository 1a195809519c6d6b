package monitor

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/cases"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// The cases that have ended are kept as bits, and screened a word at a time.
const (
	wordSize = 32
	words    = memory / wordSize
)

// The limits that keep the joints few. Past one, the most even traits are kept.
const (
	mostTraits        = 2048
	mostTraitsOfLabel = 12
	mostOutcomes      = 24
	mostConditions    = 40
	mostFactors       = 14 // of a parity of three
)

// A trait holds in some cases: an activity occurs, an attribute has a label, or a
// number is above its median.
type trait struct {
	track *track
	// place is that of a label's series, and cut a number's median.
	place int
	cut   float32
	id    int32
	holds [words]uint32
	// known holds the cases that have its feature. The labels of one share it.
	known *[words]uint32
	// stages sums how many events a case had when the trait was noted, notes times.
	stages, notes float64
	share         float64
}

func (t *trait) evenness() float64 { return min(t.share, 1-t.share) }
func (t *trait) stage() float64    { return t.stages / t.notes }
func (t *trait) isActivity() bool  { return t.track.Kind == features.Mark }

// A joint is a share of the cases that have ended. It is that of one trait, perhaps
// among the cases of a rare one; or the parity of two or three even ones, which
// changes when they come to depend on each other.
type joint struct {
	// factors are in the order in which a case shows them.
	factors []*trait
	// given, if set, is the factor that picks the cases: where it holds, xor unless.
	given  *trait
	unless uint32
}

func (j *joint) word(w int) (among, hits uint32) {
	among = ^uint32(0)
	for _, t := range j.factors {
		if among &= t.known[w]; t == j.given {
			among &= t.holds[w] ^ j.unless
		} else {
			hits ^= t.holds[w]
		}
	}
	return among, hits & among
}

// joints holds the traits of the latest cases that have ended, and their series.
type joints struct {
	m      *Monitor
	traits []*trait
	always [words]uint32
	// families has the activities alone, pairs and threes.
	families [3]*family
	ended    []observation // by case, modulo memory
	count    int
	chooseAt int
}

func (js *joints) start(m *Monitor) {
	js.m, js.chooseAt = m, 4*wordSize
	for i, which := range [...]drift.Perspective{drift.ControlFlow, drift.Dependency, drift.Dependency} {
		js.families[i] = &family{Family: &features.Family{Perspective: which}, m: m}
	}
	for w := range js.always {
		js.always[w] = ^uint32(0)
	}
}

// note gives the current case a track's trait in some place, or its opposite.
func (js *joints) note(t *track, place int, holds bool) {
	if place >= mostTraitsOfLabel {
		place, holds = 0, false
	}
	if place >= len(t.traits) {
		if len(js.traits) == mostTraits || place > len(t.traits) {
			return
		}
		js.newTrait(t)
	}
	own, c := t.traits[place], js.m.current
	note := 2 * own.id
	if holds {
		note++
	}
	if own.stages, own.notes = own.stages+float64(len(c.Events)), own.notes+1; len(c.Notes) < mostTraits {
		c.Notes = append(c.Notes, note)
	}
}

// noteNumber fixes a number's cut once enough values are known.
func (js *joints) noteNumber(t *track, x float32) {
	if t.traits == nil && t.count > 2*wordSize && t.scale != nil && len(js.traits) < mostTraits {
		js.newTrait(t).cut = t.scale.Middle
	}
	if t.traits != nil {
		js.note(t, 0, x > t.traits[0].cut)
	}
}

func (js *joints) newTrait(t *track) *trait {
	own := &trait{track: t, place: len(t.traits), id: int32(len(js.traits))}
	switch {
	case own.isActivity():
		own.known = &js.always
		js.watch(js.families[0], &joint{factors: []*trait{own}})
	case own.place > 0:
		own.known = t.traits[0].known
	default:
		own.known = new([words]uint32)
	}
	t.traits, js.traits = append(t.traits, own), append(js.traits, own)
	return own
}

// add takes the next case that has ended.
func (js *joints) add(c *cases.Case) {
	w, bit := js.count/wordSize%words, uint32(1)<<(js.count%wordSize)
	for i := 0; bit == 1 && i < len(js.traits); i++ {
		if js.traits[i].holds[w] = 0; !js.traits[i].isActivity() {
			js.traits[i].known[w] = 0
		}
	}
	for _, note := range c.Notes {
		t := js.traits[note/2]
		t.known[w] |= bit
		t.holds[w] |= bit * uint32(note&1)
	}
	if len(js.ended) < memory {
		js.ended = append(js.ended, observation{})
	}
	m := js.m
	js.ended[js.count%memory] = observation{now: m.cases.Now, index: c.Index, lead: float32(m.cases.Age(&c.Case))}
	if js.count++; js.count%wordSize != 0 {
		return
	}
	for _, f := range js.families {
		for _, s := range f.series {
			if n, hits := s.joint.count(w); n > 0 {
				s.screenBlock(n, hits, hits)
			}
		}
	}
	if js.count >= js.chooseAt {
		js.choose()
	}
}

func (j *joint) count(w int) (n, hits float64) {
	among, holds := j.word(w)
	return float64(bits.OnesCount32(among)), float64(bits.OnesCount32(holds))
}

// calmWords returns the range of the whole words since the latest change.
func (js *joints) calmWords() (from, to int) {
	to = js.count / wordSize
	return min(max((js.m.calm.cases+wordSize-1)/wordSize, to-words+1, 0), to), to
}

// watch makes a series of a joint, whose screen has seen the cases so far.
func (js *joints) watch(f *family, j *joint) {
	s := &series{joint: j}
	for w, to := js.calmWords(); w < to; w++ {
		if n, hits := j.count(w % words); n > 0 {
			s.add(n, hits, hits)
		}
	}
	f.add(s)
}

// choose makes the joints of the traits that are now most even.
func (js *joints) choose() {
	from, to := js.calmWords()
	if js.chooseAt = js.count + max(to-from, 2)*wordSize; to-from == words-1 {
		js.chooseAt = js.count + 16*memory
	}
	var outcomes, conditions []*trait
	for _, t := range js.traits {
		var known, holds int
		for w := from; w < to; w++ {
			known, holds = known+bits.OnesCount32(t.known[w%words]), holds+bits.OnesCount32(t.holds[w%words])
		}
		if t.share = float64(holds) / float64(max(known, 1)); min(holds, known-holds) < max(int(tuning.RarestTrait*float64((to-from)*wordSize)), tuning.FewestCases) || t.track.isLeftOut() {
			continue
		} else if t.isActivity() {
			outcomes = append(outcomes, t)
		} else {
			conditions = append(conditions, t)
		}
	}
	outcomes = features.MostEven(outcomes, mostOutcomes, (*trait).evenness, func(a, b *trait) bool { return a.holds == b.holds })
	// A number is cut in half, and would crowd out the labels.
	slices.SortStableFunc(conditions, func(a, b *trait) int {
		return cmp.Or(cmp.Compare(a.track.Unit, b.track.Unit), cmp.Compare(b.notes, a.notes))
	})
	all := slices.Concat(outcomes, conditions[:min(len(conditions), mostConditions)])
	pairs, threes := js.families[1], js.families[2]
	pairs.series, threes.series = nil, nil
	for _, a := range all {
		for _, b := range all {
			isSegment := a.share < tuning.RareSegment && a.track.Kind != features.Number && b.track.Kind == features.Number && a.track.Family != b.track.Family
			if b.isActivity() && a.precedes(b) || isSegment && (!a.isActivity() || a.precedes(b)) {
				js.watch(pairs, pairOf(a, b))
			}
		}
	}
	even := slices.DeleteFunc(all, func(t *trait) bool { return t.evenness() < tuning.RareSegment || t.track.Unit == features.Seconds })
	even = even[:min(len(even), mostFactors)]
	for _, c := range even {
		for _, b := range even {
			for _, a := range even {
				if c.isActivity() && b.precedes(c) && a.precedes(b) && a.track != b.track {
					js.watch(threes, &joint{factors: []*trait{a, b, c}})
				}
			}
		}
	}
}

func (t *trait) precedes(other *trait) bool {
	return cmp.Or(cmp.Compare(t.stage(), other.stage()), cmp.Compare(t.id, other.id)) < 0
}

// pairOf returns the more powerful joint of two traits. A parity has that if both
// are more even than about 0.3.
func pairOf(a, b *trait) *joint {
	j := &joint{factors: []*trait{a, b}, given: a}
	if b.evenness() < a.evenness() {
		j.given = b
	}
	if j.given.evenness() > 0.3 {
		j.given = nil
	} else if j.given.share > 0.5 {
		j.unless = ^uint32(0)
	}
	return j
}

// appendHistory appends a joint's observations.
func (js *joints) appendHistory(to []observation, j *joint) []observation {
	last := js.count / wordSize
	for w := max(last-words+1, 0); w <= last; w++ {
		among, hits := j.word(w % words)
		if w == last {
			among &= 1<<(js.count%wordSize) - 1
		}
		for ; among != 0; among &= among - 1 {
			bit := bits.TrailingZeros32(among)
			o := js.ended[(w*wordSize+bit)%memory]
			o.grade = uint8(^hits >> bit & 1)
			to = append(to, o)
		}
	}
	return to
}
