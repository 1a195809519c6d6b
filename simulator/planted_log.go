package simulator

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/traces"
)

// plant is [Scenario.Stream] for a scenario with a log.
func (s *Scenario) plant(ctx context.Context, o Options, w eventlog.Writer) (Result, error) {
	p, err := s.newPlanting(o)
	if err != nil {
		return Result{}, err
	}
	arrivals, err := p.deal(ctx)
	if err != nil {
		return Result{}, err
	}
	log, err := p.write(ctx, arrivals)
	if err = cmp.Or(err, p.checkShown()); err != nil {
		return Result{}, err
	}
	result := p.survey(log, arrivals, o.Labelled)
	result.Warnings = slices.Concat(s.Log.Notes, result.Warnings)
	if w != nil {
		log, result.Log = result.Log, nil
		err = logfile.WriteBatches(ctx, w, log)
	}
	return result, err
}

// write returns the log of the arrivals, in their order. Some may have lost all their events.
func (p *planting) write(ctx context.Context, arrivals []arrival) (*eventlog.Log, error) {
	builder, extras := p.editor.NewBuilder(), p.Log.Activities()
	var t, scratch traces.Trace
	for i, a := range arrivals {
		if i%stepsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		p.noteShown(a, &t, &scratch)
		p.Log.Load(&t, a.source)
		p.rewrite(&t, a, p.edits, nil)
		if p.Noise > 0 {
			p.disturb(&t, a, extras)
		}
		p.applyFilter(&t)
		id := p.Log.ID(a.source)
		if p.redraws {
			id = strconv.Itoa(i + 1)
		}
		builder.Add(&t, id, a.begins)
	}
	log, unit := &builder.Log, eventlog.Time(p.Coarsen.Microseconds())
	for e := range log.Events() {
		if p.CompleteOnly {
			log.Start[e] = eventlog.NoTime
		}
		log.Start[e], log.Complete[e] = roundDown(log.Start[e], unit), roundDown(log.Complete[e], unit)
	}
	return log, nil
}

// disturb adds noise to a trace. Its records carry the events' indices as their revisions.
func (p *planting) disturb(t *traces.Trace, a arrival, extras []int32) {
	records := make([]record, len(t.Events))
	for i, e := range t.Events {
		records[i] = record{activity: e.Activity, start: int64(e.Start), complete: int64(e.Complete), revisions: int32(i)}
	}
	events := t.Events
	t.Events = nil
	for _, r := range p.NoiseMix.disturb(nil, records, extras, p.dice.stream(a.key.with(noiseKey))) {
		e := events[r.revisions]
		e.Activity, e.Start, e.Complete = r.activity, eventlog.Time(r.start), eventlog.Time(r.complete)
		t.Events = append(t.Events, e)
	}
}

// survey puts the log of the arrivals in a reader's order, and finds its truth.
func (p *planting) survey(log *eventlog.Log, arrivals []arrival, labelled bool) (result Result) {
	s := newSurveyor(p.drifts, labelled)
	order, began := make([]int, 0, len(arrivals)), make([]eventlog.Time, len(arrivals))
	for i, a := range arrivals {
		s.noteArrival(&instance{number: i, arrival: a.time})
		if began[i] = log.Began(i); began[i] != eventlog.NoTime {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(began[a], began[b]) })
	if len(order) < log.Len() || !slices.IsSorted(order) {
		log = log.Select(order, nil)
	}
	log.Order = drift.TimeOrder
	versions := newVersions("")
	for position, i := range order {
		s.notePosition(&instance{number: i, arrival: arrivals[i].time}, arrivals[i].time, position)
		if labelled {
			versions.add(p.stagesOf(arrivals[i]))
		}
	}
	result.Log, result.Events = log, log.Events()
	result.Truth, result.Warnings = s.truth(log.Len())
	result.Truth.Versions = versions.runs
	return result
}

// stagesOf names the stages at which the drifts reach a case.
func (p *planting) stagesOf(a arrival) string {
	var name []byte
	for i, e := range p.edits {
		if strength := e.strengthFor(a); strength > 0 {
			name = append(strconv.AppendFloat(append(strconv.AppendInt(name, int64(i), 10), ':'), strength, 'g', -1, 64), ' ')
		}
	}
	return string(name)
}
