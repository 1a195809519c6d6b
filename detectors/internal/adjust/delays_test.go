package adjust

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/eventlog"
)

// twoStepLog has a case every hour, whose second event comes some hours after the first.
func twoStepLog(hours func() float64) *eventlog.Log {
	log := &eventlog.Log{}
	for c := range 2000 {
		began := time.Unix(int64(3600*c), 0)
		log.Append("", eventlog.Event{Activity: "ask", Complete: began}, eventlog.Event{Activity: "check", Complete: began.Add(time.Duration(hours() * float64(time.Hour)))})
	}
	return log
}

func TestOnlyDelaysWithAMemoryAreALoad(t *testing.T) {
	for memory, want := range map[float64]bool{0: false, 0.99: true} {
		random, queue := rand.New(rand.NewPCG(1, 0)), 0.0
		p := NewPeriod(twoStepLog(func() float64 {
			queue = memory*queue + 0.1*random.NormFloat64()
			return math.Exp(queue)
		}))
		if got := len(p.Load(p.Cases).queues) > 0; got != want {
			t.Errorf("with a memory of %v, is a load: %v", memory, got)
		}
	}
}

func TestWholeCasesBeganACycleTimeBeforeTheEnd(t *testing.T) {
	log := twoStepLog(func() float64 { return 100 })
	last := log.Began(log.Len() - 1)
	cut := log.Select(countTo(log.Len()), func(e int) bool { return log.Complete[e] <= last })
	if got := NewPeriod(cut).Whole(); got.End < 1860 || got.End > 1905 {
		t.Errorf("got %v, want an end near 1900", got)
	}
}

func TestGapsLeaveOutCasesWithoutTimes(t *testing.T) {
	log := twoStepLog(func() float64 { return 1 })
	log.Complete[10], log.Complete[11] = eventlog.NoTime, eventlog.NoTime
	all := segment.Span{End: log.Len()}
	if got := NewPeriod(log).Gaps(segment.NewGrid(all, 100)).Over(all).N; got != 1997 {
		t.Errorf("got %v gaps, want 1997", got)
	}
}

func countTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}
