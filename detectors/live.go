package detectors

import (
	"context"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A Live detector takes records one at a time, in order of their timestamps and
// with cases unfinished. Its Detect is [Replay].
type Live interface {
	// Start returns the monitor of one process. The header has no cases. It names
	// the codes and values of the records, and its names may grow between two.
	Start(header *eventlog.Log) (Monitor, error)
}

// A Monitor follows one process.
type Monitor interface {
	// Take reads a record, which it must not keep, and returns the alarms that this
	// raises. Their Position and Alarm count the cases that have had a record.
	Take(*eventlog.Record) ([]drift.Detection, error)
	// Knows reports whether a case that may still be running has had a record.
	Knows(key uint64) bool
	// Result returns the notes and curves so far, and no detections. Notes are only added to.
	Result() Result
}

// Live returns the detector if it is online, and takes records.
func (i *Instance) Live() (Live, bool) {
	live, ok := i.Detector.(Live)
	return live, ok && i.Timing == Online
}

// recordsPerCheck is how often a replay looks at its context.
const recordsPerCheck = 4096

// Replay plays a log to a live detector as [eventlog.Log.Records] does, so that it
// cannot look ahead. An alarm's time is that of the record that raised it.
func Replay(ctx context.Context, d Live, log *eventlog.Log) (Result, error) {
	monitor, err := d.Start(log.Header())
	if err != nil {
		return Result{}, err
	}
	var found []drift.Detection
	taken := 0
	for r := range log.Records() {
		if taken++; taken%recordsPerCheck == 0 && ctx.Err() != nil {
			break
		}
		alarms, err := monitor.Take(r)
		if err != nil {
			return Result{}, err
		}
		for _, alarm := range alarms {
			// A monitor counts a case again that comes back after it was let go.
			alarm.Position, alarm.Alarm = min(alarm.Position, log.Len()), min(alarm.Alarm, log.Len())
			alarm.AlarmTime = r.Time.UTC()
			found = append(found, alarm)
		}
	}
	result := monitor.Result()
	result.Detections, result.replayed = found, true
	return result, ctx.Err()
}
