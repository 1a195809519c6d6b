package baseline

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "lcdd",
		Idea:   "Takes a window of cases to show every directly-follows relation, and reports when a new one appears or a known one stays away.",
		Paper:  `Lin, Wen, Lin, Pei and Yang, "LCDD: Detecting Business Process Drifts Based on Local Completeness", IEEE TSC 15(4)`,
		Timing: detectors.Online,
		New: func(p *detectors.Params) detectors.Detector {
			d := &lcdd{complete: 200, detection: 200, stable: 10, support: defaultSupport}
			p.Int(&d.complete, "complete-window", 1, "cases that are taken to show every relation")
			p.Int(&d.detection, "detection-window", 1, "cases for which a relation must stay away")
			p.Int(&d.stable, "stable-period", 0, "cases to wait for further relations to vanish")
			p.Int(&d.support, "support", 1, "cases of a window that must show a new or vanished relation")
			d.bindForm(p, "complete-window=400,detection-window=400,support=1")
			return d
		},
	})
}

type lcdd struct {
	complete, detection, stable, support int
	form
}

func (d *lcdd) Validate() error { return d.requires("support=1", d.support == 1) }

func (d *lcdd) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	if err := checkEvents(log); err != nil {
		return detectors.Result{}, err
	}
	pair := window.NewPair(log, window.DirectlyFollows(log).Once())
	next, offset := d.next, 0
	if d.published {
		next, offset = d.nextAsPublished, studyOffset
	}
	var result detectors.Result
	for position, alarm := 0, 0; ; {
		var read int
		if position, read = next(ctx, pair, position, log.Len()); read == 0 {
			return result.Needing(d.complete, d.detection, log.Len()), ctx.Err()
		}
		alarm = max(alarm, read)
		result.Detections = append(result.Detections, detection(position+offset, alarm, 0))
	}
}

// next returns the first change after the complete window that begins at from,
// and the number of cases read by then. Both are 0 if there is none.
func (d *lcdd) next(ctx context.Context, pair *window.Pair, from, cases int) (position, read int) {
	complete := window.Range{From: from, To: from + d.complete}
	isNew := func(item int32) bool {
		count := pair.Count(item)
		return count.Left == 0 && int(count.Right) >= min(d.support, d.detection)
	}
	isGone := func(item int32) bool {
		count := pair.Count(item)
		return count.Right == 0 && int(count.Left) >= min(d.support, d.complete)
	}
	for read = complete.To + 1; read <= cases && ctx.Err() == nil; read++ {
		recent := window.Range{From: max(complete.To, read-d.detection), To: read}
		pair.Set(complete, recent)
		newest := pair.Items(read - 1)
		if i := slices.IndexFunc(newest, isNew); i >= 0 {
			return firstWith(pair, newest[i], recent.From), read
		}
		// Once the recent window slides, only the case that left can take a relation along.
		if read == complete.To+d.detection && slices.ContainsFunc(pair.Present(), isGone) ||
			recent.From > complete.To && slices.ContainsFunc(pair.Items(recent.From-1), isGone) {
			position = recent.From
		}
		if position > 0 && recent.From-position >= d.stable {
			return position, read
		}
	}
	return 0, 0
}

// nextAsPublished is next by the study's rules. There a relation whose count
// falls to zero still passes for present, so only the first detection window can
// show that relations have vanished, and the stable period changes nothing.
func (d *lcdd) nextAsPublished(ctx context.Context, pair *window.Pair, from, cases int) (position, read int) {
	complete := window.Range{From: from, To: from + d.complete}
	first := window.Range{From: complete.To, To: complete.To + d.detection}
	if complete.To >= cases {
		return 0, 0
	}
	pair.Set(complete, window.Range{})
	for c := first.From; c < cases && ctx.Err() == nil; c++ {
		if c == first.To {
			pair.Set(complete, first)
			gone := 0
			for _, item := range pair.Present() {
				if pair.Count(item).Right == 0 {
					gone++
				}
			}
			if gone >= 2 {
				return first.From, c + 1
			}
		}
		if slices.ContainsFunc(pair.Items(c), func(item int32) bool { return pair.Count(item).Left == 0 }) {
			return c, c + 1
		}
	}
	return 0, 0
}

// firstWith returns the first case at or after from that has the item. There must be one.
func firstWith(pair *window.Pair, item int32, from int) int {
	for !slices.Contains(pair.Items(from), item) {
		from++
	}
	return from
}
