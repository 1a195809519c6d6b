package emd

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// noise is how the sum or difference of the means of two equally long series
// varies by chance: as a Student variable.
type noise struct{ variance, freedom float64 }

func independentNoise(left, right []float64) noise {
	size := float64(len(left))
	return noise{(stat.Variance(left, nil) + stat.Variance(right, nil)) / size, 2 * (size - 1)}
}

// widened allows for dependence. Cases that share a queue are alike, and their
// means vary more. That part of the variance is known from few waves, and so
// lengthens the tails.
func (n noise) widened(left, right []float64) noise {
	size := len(left)
	waves := min(max(size/casesPerWave, fewestWaves), mostWaves, size-1)
	variance := (longRunVariance(left, waves) + longRunVariance(right, waves)) / float64(size)
	if variance <= n.variance {
		return n
	}
	dependent := 1 - n.variance/variance
	return noise{variance, min(n.freedom, 2*float64(waves)/(dependent*dependent))}
}

// quantile returns the standard errors that the noise exceeds, either way, with probability p.
func (n noise) quantile(p float64) float64 {
	return -distuv.StudentsT{Sigma: 1, Nu: n.freedom}.Quantile(p / 2)
}

// bar returns the amount by which a distance exceeds its floor with probability p
// at most. The worst case is that of two variants: the distance is then the
// absolute value of the noise, and the floor its mean.
func (n noise) bar(p float64) float64 {
	return max(1, n.quantile(p)-math.Sqrt(2/math.Pi)) * math.Sqrt(n.variance)
}

// How many of a window's slowest waves show the variance of its mean. Fewer
// allow for longer dependence, and more give a surer estimate.
const casesPerWave, fewestWaves, mostWaves = 25, 8, 64

// longRunVariance estimates len(x) times the variance of the mean of a dependent
// series, as the mean power of its slowest cosine waves.
func longRunVariance(x []float64, waves int) float64 {
	n, power := float64(len(x)), 0.0
	for wave := 1; wave <= waves; wave++ {
		sum := 0.0
		for i, value := range x {
			sum += value * math.Cos(math.Pi*float64(wave)*(float64(i)+0.5)/n)
		}
		power += 2 * sum * sum / n
	}
	return power / float64(waves)
}
