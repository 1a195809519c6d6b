package simulator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/traces"
)

var dealKey = keyOf("\x00deal")

// deal returns the cases in order of arrival. Each keeps its time of the week, and
// all weeks are alike: none has more of any kind of case, except by chance.
func (p *planting) deal(ctx context.Context) ([]arrival, error) {
	// Shuffled, as cases that begin together would else keep the log's own order.
	slots := slices.Clone(p.Log.Slots)
	p.dice.stream(p.seed.with(dealKey)).Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
	if p.redraws {
		return p.draw(ctx, slots)
	}
	arrivals := make([]arrival, p.Cases)
	for i, slot := range slots[:p.Cases] {
		week := int(p.seed.with(dealKey).with(key(slot.Case)).uniform() * float64(slot.Weeks))
		arrivals[i] = p.arrival(slot, week, 0)
	}
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.begins, b.begins) })
	for i := range arrivals {
		arrivals[i].number = int64(i)
	}
	return arrivals, nil
}

func (p *planting) arrival(slot traces.Slot, week, number int) arrival {
	begins := slot.First + eventlog.Time(week)*traces.Week
	return arrival{slot.Case, begins, p.seed.with(key(week)).with(key(slot.Case)), moment{int64(number), int64(p.Log.Instant(begins) / 1000)}}
}

// draw lets each case come in each week by chance, for as many weeks as it takes.
// A drift of the volume or the mix changes the chances. Dealing each case once
// would run out of some, and begin to repeat them at a place that is no drift.
func (p *planting) draw(ctx context.Context, slots []traces.Slot) ([]arrival, error) {
	slices.SortStableFunc(slots, func(a, b traces.Slot) int { return cmp.Compare(a.First, b.First) })
	// A slot's chance is usual with no drift, and never above most.
	usual, most := make([]float64, len(slots)), make([]float64, len(slots))
	for i, slot := range slots {
		usual[i] = min(float64(p.Cases)/float64(len(slots)), 1) / float64(slot.Weeks)
		most[i] = usual[i]
		for _, e := range p.edits {
			if e.Weight != nil {
				most[i] *= max(e.Weight(slot.Case, e.strengthAt(e.drift.whole())), 1)
			}
		}
	}
	arrivals := make([]arrival, 0, p.Cases)
	for week := 0; ctx.Err() == nil; week++ {
		if p.arrival(slots[len(slots)-1], week, 0).time >= endOfTime {
			return nil, errArrivalsOutOfTime
		}
		draws := p.seed.with(dealKey).with(key(week))
		for i, slot := range slots {
			u := draws.with(key(slot.Case)).uniform()
			if u >= most[i] {
				continue
			}
			a := p.arrival(slot, week, len(arrivals))
			chance := usual[i] * weigh(a, p.edits)
			if chance > 1 {
				return nil, errors.New("the drifts need a case more than once a week; use a smaller change of volume or mix, or fewer cases")
			}
			if u < chance {
				if arrivals = append(arrivals, a); len(arrivals) == p.Cases {
					return arrivals, nil
				}
			}
		}
	}
	return nil, ctx.Err()
}
