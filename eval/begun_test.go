package eval_test

import (
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
)

func TestDelayAndAlarmMatchingGoByBegun(t *testing.T) {
	changes, found := changesAt(1000), []drift.Detection{{Position: 1000, Alarm: 1050, Begun: 1400}}
	if delay := eval.Delay.Of(eval.Rule{Tolerance: 200}.Score(changes, found).Tally); delay != 400 {
		t.Errorf("the delay is %v", delay)
	}
	if score := (eval.Rule{Tolerance: 200, OnAlarms: true}).Score(changes, found); score.TP != 0 {
		t.Error("an alarm 400 cases late was matched")
	}
}

func TestAnAlarmBeforeTheChangeHasNoDelay(t *testing.T) {
	score := eval.Rule{Tolerance: 200}.Score(changesAt(1000), []drift.Detection{{Position: 900, Alarm: 920, Begun: 950}})
	if score.TP != 1 || eval.Delay.Of(score.Tally).Defined() {
		t.Errorf("got %+v", score.Tally)
	}
}

func TestTheGateComparesDelaysLikeWithLike(t *testing.T) {
	withBegun := func(later int) results {
		jobs := decent.run("d", 1, 20)
		for _, job := range jobs {
			for i, d := range job.Detections {
				if d.Alarm > 0 && later > 0 {
					job.Detections[i].Begun = d.Alarm + later
				}
			}
		}
		return results{done: jobs}
	}
	for baseline, fails := range map[int]bool{0: false, 1: true} {
		verdict, err := eval.Gate{Rule: eval.Rule{Tolerance: 200}}.Check(withBegun(baseline), withBegun(500))
		if err != nil {
			t.Fatal(err)
		}
		failed := false
		for _, c := range verdict.Comparisons {
			failed = failed || c.Failure != ""
		}
		if failed != fails {
			t.Errorf("against a baseline with begun %d cases on, failed is %v", baseline, failed)
		}
	}
}
