package scan

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// An observation is all that the families have seen of a log.
type observation struct {
	period    *adjust.Period
	replay    features.Replay
	watchers  []*watcher
	variables []*features.Variable
	notes     []drift.Note
}

// A watcher is one family at work on a log.
type watcher struct {
	*features.Family
	observer features.Observer
	output   *features.Output
	table    *features.Table
}

// observe plays a log to every family that it has the times for.
func observe(ctx context.Context, log *eventlog.Log) (*observation, error) {
	period := adjust.NewPeriod(log)
	ignored, notes := adjust.Bookkeeping(log)
	o := &observation{period: period, notes: slices.Concat(period.Notes, notes)}
	o.replay = features.Replay{Log: log, From: period.Cases.Start, To: period.Cases.End, Skipped: features.NewSet(log.Len())}
	for _, c := range period.Skipped {
		o.replay.Skipped.Add(c)
	}
	var byTime []features.Observer
	var byCase [2][]features.Observer // for two cores
	for i, family := range features.Families {
		if family.AcrossCases && !period.HasTimes() {
			continue
		}
		w := &watcher{Family: family, table: features.NewTable(log.Len())}
		w.observer, w.output = family.Start(features.Setting{Log: log, Local: period.Local, Ignored: ignored}, w.table)
		if o.watchers = append(o.watchers, w); family.AcrossCases {
			byTime = append(byTime, w.observer)
		} else {
			byCase[i%2] = append(byCase[i%2], w.observer)
		}
	}
	var g errgroup.Group
	play := func(observers []features.Observer, how func(context.Context, []features.Observer) error) {
		if observers != nil {
			g.Go(func() error {
				o.replay.Teach(observers)
				return how(ctx, observers)
			})
		}
	}
	play(byTime, o.replay.ByTime)
	play(byCase[0], o.replay.ByCase)
	play(byCase[1], o.replay.ByCase)
	if err := g.Wait(); err != nil {
		return nil, err
	}
	o.collect()
	return o, nil
}

func (o *observation) collect() {
	played, lists := o.replay.Played(), new(features.CaseLists)
	for _, w := range o.watchers {
		variables, rare := w.table.Variables(played, lists)
		if o.variables, w.table = append(o.variables, variables...), nil; rare > 0 || w.output.Dropped {
			o.notes = append(o.notes, drift.Note{Kind: drift.IgnoredNote, Text: fmt.Sprintf("The log has too many features of %s, so the rarest are not tested.", w.Name)})
		}
	}
	o.variables = append(o.variables, features.Dependencies(o.variables, played)...)
}
