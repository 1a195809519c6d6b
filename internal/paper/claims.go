package paper

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// A claim is one statement of the paper, with the way to judge it.
type claim struct {
	section, text string
	on            []View
	// judge gets one seed's trial of each view, and returns the arguments of figures.
	judge   func(t []*trial) (values []float64, holds bool)
	figures string
}

const (
	answer      = "Receive Questionnaire Response"
	controlling = "Control Claim"
)

// The periods of the arrival-rate scenario, by their minutes between arrivals.
// Change n ends period n.
const at60, at30, at25 = 1, 3, 5

var at45 = []int{0, 2, 4, 6}

// peakFactor is how many times its floor at 45 minutes the sojourn curve must
// reach to have a peak.
const peakFactor = 2

const foundFigures = "%.1f found, %.1f false"

var claims = []claim{
	{"V-B", "All four Bose changes are found", []View{Bose}, allFound, foundFigures},
	{"V-B", "The third peak is above the second", []View{Bose}, thirdAboveSecond, "EMD %.3f against %.3f"},
	{"V-B", "Small windows give a noisier curve", []View{steady}, smallIsNoisier, "deviation %.4f at window 200, %.4f at 800"},
	{"V-B", "The long-term drift is found", []View{LongTerm}, allFound, foundFigures},
	{"V-B", "The share of controlled cases stays the same", []View{LongTerm}, controllingStays, "%.1f%% of cases before, %.1f%% after"},
	{"V-C", "With a case every 45 minutes, waits are short", []View{ArrivalRate}, hardlyWaits, "%.1f min per event; %.1f at 30, %.1f at 25"},
	{"V-C", "Slower arrivals leave no sojourn peak", []View{ArrivalRate}, slowerIsFlat, "at most %.1f times the floor"},
	{"V-C", "Faster arrivals leave sojourn peaks", []View{ArrivalRate}, fasterPeaks, "%.1f times the floor at 30, %.1f at 25"},
	{"V-C", "25 minutes peaks higher than 30", []View{ArrivalRate}, fastestPeaksHighest, "EMD %.3f against %.3f"},
	{"V-C", "Faster arrivals raise the floor", []View{ArrivalRate}, fasterRaisesFloor, "EMD %.3f at 45, %.3f at 30, %.3f at 25"},
	{"V-C", "Queues add peaks where nothing changed", []View{ArrivalRate}, queuesAddPeaks, "up to %.1f times the floor"},
	{"V-C", "Longer sojourns bring more questionnaires back", []View{ArrivalRate}, moreAnswers, "%.1f%% of cases at 45, %.1f%% at 25"},
	{"V-C", "Without questionnaires, control flow is steady", []View{arrivalRateUntimed}, silent, "%.1f detections"},
	{"V-C", "The edit costs matter little", []View{ArrivalRate, arrivalRateDearer}, curvesAgree, "correlation %.3f of costs 1 and 2"},
	{"V-D", "The time-induced drift is found with time bins", []View{TimeInduced}, allFound, foundFigures},
	{"V-D", "It is not found without time bins", []View{timeInducedUntimed}, silent, "%.1f detections"},
	{"V-D", "It affects the process only slightly", []View{TimeInduced, Bose}, slighterThanBose, "EMD rises %.3f; %.3f at the third Bose change"},
	{"V-D", "Large windows make its peak clearer", []View{TimeInduced}, largeIsClearer, "%.1f times the floor at window 600, %.1f at 200"},
}

func allFound(t []*trial) ([]float64, bool) {
	score := t[0].score
	return []float64{float64(score.TP), float64(score.FP)}, score.FN == 0
}

func silent(t []*trial) ([]float64, bool) {
	return []float64{float64(len(t[0].Detections))}, len(t[0].Detections) == 0
}

func thirdAboveSecond(t []*trial) ([]float64, bool) {
	return exceeds(t[0].peak(Window, 2), t[0].peak(Window, 1))
}

func smallIsNoisier(t []*trial) ([]float64, bool) {
	return exceeds(stat.StdDev(t[0].inside(smallWindow, 0), nil), stat.StdDev(t[0].inside(largeWindow, 0), nil))
}

// controllingStays allows three standard errors. Controlling always follows
// archiving, so its share is all that local statistics see of it.
func controllingStays(t []*trial) ([]float64, bool) {
	before, after := t[0].mean(percentWith(controlling), 0), t[0].mean(percentWith(controlling), 1)
	return []float64{before, after}, math.Abs(after-before) < 3.5
}

func hardlyWaits(t []*trial) ([]float64, bool) {
	calm := t[0].mean(minutesWaiting, at45...)
	return []float64{calm, t[0].mean(minutesWaiting, at30), t[0].mean(minutesWaiting, at25)}, calm < 1
}

func slowerIsFlat(t []*trial) ([]float64, bool) {
	height := t[0].edge(at60) / t[0].floor(Window, at45...)
	detected := t[0].score.Changes[at60-1].TP+t[0].score.Changes[at60].TP > 0
	return []float64{height}, height < peakFactor && !detected
}

func fasterPeaks(t []*trial) ([]float64, bool) {
	floor := t[0].floor(Window, at45...)
	fast, fastest := t[0].edge(at30)/floor, t[0].edge(at25)/floor
	return []float64{fast, fastest}, min(fast, fastest) >= peakFactor
}

func fastestPeaksHighest(t []*trial) ([]float64, bool) {
	return exceeds(t[0].edge(at25), t[0].edge(at30))
}

func fasterRaisesFloor(t []*trial) ([]float64, bool) {
	calm, fast, fastest := t[0].floor(Window, at45...), t[0].floor(Window, at30), t[0].floor(Window, at25)
	return []float64{calm, fast, fastest}, min(fast, fastest) > calm
}

func queuesAddPeaks(t []*trial) ([]float64, bool) {
	height := highest(t[0].inside(Window, at30, at25)) / t[0].floor(Window, at45...)
	return []float64{height}, height >= peakFactor
}

func moreAnswers(t []*trial) ([]float64, bool) {
	calm, fastest := t[0].mean(percentWith(answer), at45...), t[0].mean(percentWith(answer), at25)
	return []float64{calm, fastest}, fastest > calm+2.5 // two standard errors
}

func curvesAgree(t []*trial) ([]float64, bool) {
	cheap, dear := curveOf(t[0].Entry, Window).Values, curveOf(t[1].Entry, Window).Values
	correlation := math.NaN()
	if len(cheap) == len(dear) {
		correlation = stat.Correlation(cheap, dear, nil)
	}
	return []float64{correlation}, correlation > 0.95
}

func slighterThanBose(t []*trial) ([]float64, bool) {
	slight := t[0].peak(Window, 0) - t[0].floor(Window, 0, 1)
	strong := t[1].peak(Window, 2) - t[1].floor(Window, 2, 3)
	return []float64{slight, strong}, slight < strong
}

func largeIsClearer(t []*trial) ([]float64, bool) {
	height := func(size int) float64 { return t[0].peak(size, 0) / t[0].floor(size, 0, 1) }
	return exceeds(height(Window), height(smallWindow))
}

func exceeds(a, b float64) ([]float64, bool) { return []float64{a, b}, a > b }
