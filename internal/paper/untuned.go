package paper

import (
	"context"

	"github.com/driftbench/driftbench/experiments"
)

// Untuned judges the claims that the two weak drifts are found, first on the tuned
// model and then as its tuning is undone. Like [Check], it leaves out what the run lacks.
func Untuned(ctx context.Context, run *experiments.Run) ([]Verdict, error) {
	return judge(ctx, run, untuned)
}

var untuned = []claim{
	longTermIn("long-term", "as tuned"),
	longTermIn("long-term-70", "fewer controlled"),
	longTermIn("long-term-50", "half controlled"),
	longTermIn("long-term-25", "a quarter controlled"),
	timeInducedIn("time-induced", "as tuned"),
	timeInducedIn("time-induced-varied", "all service times vary"),
	timeInducedIn("time-induced-noisy", "and more rejections and post"),
}

const peakFigures = foundFigures + ", peak %.1f times the floor"

func longTermIn(scenario, step string) claim {
	view := LongTerm
	view.scenario = scenario
	return claim{"V-B", scenario + ": " + step, []View{view}, func(t []*trial) ([]float64, bool) {
		figures, holds := foundWithPeak(t)
		return append(figures, t[0].mean(percentWith(controlling), 0, 1)), holds
	}, peakFigures + ", %.0f%% controlled"}
}

func timeInducedIn(scenario, step string) claim {
	view := TimeInduced
	view.scenario = scenario
	return claim{"V-D", scenario + ": " + step, []View{view}, foundWithPeak, peakFigures}
}

// foundWithPeak adds the peak's height, since a peak is all that the paper shows.
func foundWithPeak(t []*trial) ([]float64, bool) {
	figures, holds := allFound(t)
	return append(figures, t[0].peak(Window, 0)/t[0].floor(Window, 0, 1)), holds
}
