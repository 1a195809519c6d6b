package scoring_test

import (
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

func TestDelayAndAlarmMatchingGoByBegun(t *testing.T) {
	changes, found := changesAt(1000), []drift.Detection{{Position: 1000, Alarm: 1050, Begun: 1400}}
	if delay := scoring.Delay.Of(scoring.Rule{Tolerance: 200}.Score(changes, found).Tally); delay != 400 {
		t.Errorf("the delay is %v", delay)
	}
	if score := (scoring.Rule{Tolerance: 200, OnAlarms: true}).Score(changes, found); score.TP != 0 {
		t.Error("an alarm 400 cases late was matched")
	}
}

func TestAnAlarmBeforeTheChangeHasNoDelay(t *testing.T) {
	score := scoring.Rule{Tolerance: 200}.Score(changesAt(1000), []drift.Detection{{Position: 900, Alarm: 920, Begun: 950}})
	if score.TP != 1 || scoring.Delay.Of(score.Tally).Defined() {
		t.Errorf("got %+v", score.Tally)
	}
}
