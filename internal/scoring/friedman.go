package scoring

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"
)

// Ranks is Friedman's test of whether entries differ, with Nemenyi's critical difference.
type Ranks struct {
	// Logs is how many logs were ranked.
	Logs int
	// Mean holds each entry's mean rank, 1 being the best, in the ranking's order.
	Mean []float64
	// P is the chance of ranks this uneven if all the entries were equally good.
	P float64
	// CriticalDifference is the least gap in mean rank that tells two entries
	// apart at the 5% level, over all pairs together.
	CriticalDifference float64
}

// Friedman ranks the entries by F1 on each log that has changes and that they
// all share; ties take the mean of their ranks. It reports false if there are
// fewer than two entries or two such logs.
func (r Ranking) Friedman() (Ranks, bool) {
	if len(r) < 2 {
		return Ranks{}, false
	}
	logs := sharedLogs(r...)
	k := float64(len(r))
	middle := (k + 1) / 2
	ranks := Ranks{Mean: make([]float64, len(r)), P: 1}
	within := 0.0 // the spread of single ranks, which ties reduce
	for j, first := range logs[0] {
		if first.TP+first.FN == 0 {
			continue
		}
		ranks.Logs++
		for i := range r {
			rank := rankOn(logs, i, j)
			ranks.Mean[i] += rank
			within += (rank - middle) * (rank - middle)
		}
	}
	if ranks.Logs < 2 {
		return Ranks{}, false
	}
	n, between := float64(ranks.Logs), 0.0
	for i, sum := range ranks.Mean {
		between += (sum - n*middle) * (sum - n*middle)
		ranks.Mean[i] /= n
	}
	if within > 0 {
		ranks.P = distuv.ChiSquared{K: k - 1}.Survival((k - 1) * between / within)
	}
	ranks.CriticalDifference = rangeQuantile(k, 0.95) * math.Sqrt(k*(k+1)/(12*n))
	return ranks, true
}

func rankOn(logs [][]Score, entry, log int) float64 {
	rank, own := 0.5, logs[entry][log].F1()
	for _, other := range logs {
		if f1 := other[log].F1(); f1 > own {
			rank++
		} else if f1 == own {
			rank += 0.5
		}
	}
	return rank
}

// rangeQuantile returns the p-quantile of the range of k standard normal
// values. Printed tables stop at 10 or 20, so it is found by bisection.
func rangeQuantile(k, p float64) float64 {
	normal := distuv.UnitNormal
	low, high := 0.0, 12.0
	for range 32 {
		width := (low + high) / 2
		smallestAt := func(z float64) float64 {
			return k * normal.Prob(z) * math.Pow(normal.CDF(z+width)-normal.CDF(z), k-1)
		}
		if quad.Fixed(smallestAt, -8, 8, 100, nil, 0) < p {
			low = width
		} else {
			high = width
		}
	}
	return high
}
