package simulator

import (
	"math"

	"github.com/driftbench/driftbench/models"
)

var (
	dailyKey = keyOf("\x00daily volume")
	burstKey = keyOf("\x00burst")
)

// A pace is the rate of one version's arrivals over time, as a factor on its
// mean. Days and bursts draw from streams that their time names, so all
// versions and the twin have their busy times in common.
type pace struct {
	*models.Arrivals
	counted models.Calendar
	// steady is set if the rate is the same in all open hours.
	steady bool
	// scale brings the mean rate to 1.
	scale float64

	dice         dice
	daily        models.Distribution
	days, bursts key
	// Spells, which may be bursts, are this long, and begin at phase.
	spell, phase int64

	// rate holds from one moment until another.
	rate        float64
	from, until int64
}

func newPace(a *models.Arrivals, seed key) *pace {
	p := &pace{Arrivals: a, counted: a.Counted(), steady: a.Pattern.IsEven() && a.DailySpread == 0 && !a.Bursts.Exist()}
	if p.steady {
		return p
	}
	p.dice, p.days, p.bursts = newDice(), seed.with(dailyKey), seed.with(burstKey)
	p.scale, p.daily = 1/a.Pattern.Mean(p.counted), models.Gamma(1, a.DailySpread)
	if b := a.Bursts; b.Exist() {
		p.scale /= 1 + (b.Factor-1)*b.Lasts/b.Every
		p.spell = milliseconds(b.Lasts)
		p.phase = int64(p.bursts.uniform()*float64(p.spell)) - endOfTime
	}
	return p
}

// after returns when the case comes that follows a moment by a gap. The gap
// passes at the rate of each moment, so exponential gaps make a Poisson process
// with that rate.
func (p *pace) after(t, gap int64) int64 {
	if p.steady {
		return p.Calendar.Next(p.counted.Add(t, gap))
	}
	for left := float64(gap); t < endOfTime; t = p.until {
		if t = p.counted.Next(t); t < p.from || t >= p.until {
			p.lookAt(t)
		}
		open := float64(p.counted.OpenBetween(t, p.until))
		if needed := math.Round(left / p.rate); needed < open { // never at a rate of 0
			return p.Calendar.Next(p.counted.Add(t, int64(needed)))
		}
		left = max(left-open*p.rate, 0)
	}
	return t
}

// lookAt finds the rate at a moment, and how long it holds.
func (p *pace) lookAt(t int64) {
	wall, until := p.counted.Wall(t)
	sinceLongAgo := wall + endOfTime // whole days, to keep the divisions positive
	if p.Pattern[models.ByHour] != nil {
		until = min(until, t+msPerHour-sinceLongAgo%msPerHour)
	}
	rate := p.scale * p.Pattern.At(wall) * p.daily.Sample(p.dice.stream(p.days.with(key(sinceLongAgo/msPerDay))))
	if p.spell > 0 {
		until = min(until, t+p.spell-(t-p.phase)%p.spell)
		if p.bursts.with(key((t-p.phase)/p.spell)).uniform()*p.Bursts.Every < p.Bursts.Lasts {
			rate *= p.Bursts.Factor
		}
	}
	p.rate, p.from, p.until = rate, t, until
}
