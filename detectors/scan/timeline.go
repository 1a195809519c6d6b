package scan

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A timeline is when the cases of a view ran. It is empty unless the learnt
// cases are in order of time.
type timeline struct {
	began []eventlog.Time
	// end is the latest time in any case.
	end eventlog.Time
	// longCycle is the duration that one case in ten exceeds.
	longCycle eventlog.Time
	// overlap is how many cases begin while a fairly long one runs. A change to
	// running cases is smeared over about that many.
	overlap int
}

func newTimeline(v view) timeline {
	t := timeline{began: make([]eventlog.Time, v.cases), end: eventlog.NoTime}
	began := eventlog.NoTime
	for c := range v.cases {
		if own := v.log.Began(v.offset + c); own != eventlog.NoTime {
			began = own
		}
		t.began[c], t.end = began, max(t.end, v.log.Finished(v.offset+c))
	}
	var cycles []eventlog.Time
	var overlaps []int
	for c := 0; c < v.learnt; c += 1 + v.learnt/2000 {
		if finished := v.log.Finished(v.offset + c); finished != eventlog.NoTime {
			cycles, overlaps = append(cycles, finished-t.began[c]), append(overlaps, max(casesBefore(t.began[:v.learnt], finished)-c, 0))
		}
	}
	if len(cycles) == 0 || t.began[0] == eventlog.NoTime || !slices.IsSorted(t.began[:v.learnt]) {
		return timeline{}
	}
	slices.Sort(cycles)
	slices.Sort(overlaps)
	t.longCycle, t.overlap = cycles[len(cycles)*9/10], overlaps[len(overlaps)*9/10]
	return t
}

func casesBefore(began []eventlog.Time, moment eventlog.Time) int {
	before, _ := slices.BinarySearch(began, moment)
	return before
}

// cutHead returns how many of the first cases, up to most, to set aside because
// an export's period began while they ran. They give themselves away by
// starting with an activity that later cases seldom start with.
func (t timeline) cutHead(v view, most int) int {
	if t.began == nil {
		return 0
	}
	openers := v.ends(v.cases, func(trace []int32) int32 { return trace[0] })
	return oddRun(openers, casesBefore(t.began[:most], t.began[0]+2*t.longCycle))
}

// cutTail returns how many of the last cases, up to most, to set aside because
// they may have lost events to the end of an export's period: those that end
// oddly, and all that had less time than a long case needs.
func (t timeline) cutTail(v view, most int) int {
	if t.began == nil {
		return 0
	}
	within := func(lastly eventlog.Time) int {
		return min(v.cases-casesBefore(t.began, t.end-lastly+1), most)
	}
	return max(within(t.longCycle), v.oddEndings(v.cases, within(3*t.longCycle)))
}

// oddEndings returns how many of the cases before until, up to most, are a last
// run that ends with activities that earlier cases seldom end with.
func (v view) oddEndings(until, most int) int {
	closers := v.ends(until, func(trace []int32) int32 { return trace[len(trace)-1] })
	slices.Reverse(closers)
	return oddRun(closers, most)
}

// ends returns one activity of each of the first cases.
func (v view) ends(cases int, pick func(trace []int32) int32) []int32 {
	picked := make([]int32, cases)
	for c := range picked {
		if picked[c] = edge; len(v.trace(c)) > 0 {
			picked[c] = pick(v.trace(c))
		}
	}
	return picked
}

// oddRun returns the length, up to most, of a first run of the activities in
// which there are clearly too many of those that are rare later.
func oddRun(activities []int32, most int) (length int) {
	later, counts := activities[most:], map[int32]int{}
	for _, a := range later {
		counts[a]++
	}
	rare := func(a int32) bool { return 20*counts[a] < len(later) }
	usual := 0
	for a, count := range counts {
		if rare(a) {
			usual += count
		}
	}
	allowed := 0.01 + 2*float64(usual)/float64(len(later))
	excess, peak := 0.0, 1.5
	for i, a := range activities[:most] {
		if excess -= allowed; rare(a) {
			excess++
		}
		if excess > peak {
			length, peak = i+1, excess
		}
	}
	return length
}
