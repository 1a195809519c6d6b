package simulator

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

// A batch that only its size closes is given up, and starts as it is, once
// nothing has joined it for this long while so many cases, or the last, arrived.
const (
	stallTime  = 7 * msPerDay
	stallCases = 1000
)

var batchingKey = keyOf("\x00batching")

// A station is where the batches of one task gather, in all its versions.
type station struct {
	// open holds a bundle or nil for each batch rule that a version has.
	open []*bundle
}

// A bundle is a batch of work items. Its carrier queues and is served in their
// place, as the first of those that are not yet done.
type bundle struct {
	carrier workItem
	items   []*workItem
	done    int // how many of the items are
	// rule is that of the latest item to join.
	rule *models.Batch
	// number is 0 until the bundle closes.
	number int32
	// interrupted is set from when the carrier loses its work until proceed.
	interrupted bool

	// While it gathers: where, when it began and will close, when it last grew,
	// and how many items passed it by.
	station        *station
	slot           int
	opened, closes int64
	grew           moment
	passed         int
}

// joinBatch puts an item in a batch if it belongs in one, and reports if it did.
func (e *engine) joinBatch(w *workItem) bool {
	rules, s := w.node.batches, w.node.station
	// Where a drift has ended a rule, its last batch closes when it would have.
	for _, b := range s.open[len(rules):] {
		if b != nil {
			b.passed++
			e.closeIfFull(b)
		}
	}
	slot := pickShare(w.key.with(batchingKey).uniform(), len(rules), func(i int) float64 { return rules[i].Share })
	if slot == len(rules) {
		return false
	}
	if s.open[slot] == nil {
		b := e.spareBundles.get()
		*b = bundle{items: b.items[:0], station: s, slot: slot, opened: e.now, closes: never}
		b.carrier.owner, b.carrier.bundle, s.open[slot] = b, b, b
	}
	b := s.open[slot]
	w.bundle, b.items, b.rule, b.grew = b, append(b.items, w), &rules[slot], e.moment()
	if closes := b.deadline(e.now); closes < b.closes {
		b.closes = closes
		e.schedule(&b.carrier.appointment, closes, w.instance, w.node)
	} else if len(b.items) == 1 {
		e.watchForStall(b)
	}
	e.closeIfFull(b)
	return true
}

// deadline returns when the clock closes the bundle, or never.
func (b *bundle) deadline(now int64) int64 {
	closes := int64(never)
	if b.rule.Wait > 0 {
		closes = max(now, b.opened+milliseconds(b.rule.Wait))
	}
	if b.rule.Every > 0 {
		_, end := spanAt(now, milliseconds(b.rule.Every), 0, b.rule.Schedule)
		closes = min(closes, end)
	}
	if !b.rule.Schedule.AlwaysOpen() {
		closes = min(closes, b.rule.Schedule.Next(now+1))
	}
	return closes
}

func (e *engine) watchForStall(b *bundle) {
	e.schedule(&b.carrier.appointment, e.now+stallTime, b.first().instance, b.first().node)
}

func (e *engine) hasStalled(b *bundle) bool {
	return e.now-b.grew.time >= stallTime && (e.nextArrival == never || e.moment().number-b.grew.number >= stallCases)
}

func (e *engine) closeIfFull(b *bundle) {
	if b.rule.Size > 0 && len(b.items)+b.passed >= b.rule.Size {
		e.closeBundle(b)
	}
}

// closeBundle ends the gathering, and sends the bundle to a resource.
func (e *engine) closeBundle(b *bundle) {
	e.bundles++
	b.number, b.station.open[b.slot] = e.bundles, nil
	b.load()
	e.request(&b.carrier)
}

func (b *bundle) first() *workItem { return b.items[b.done] }

// load makes the carrier stand for the first item.
func (b *bundle) load() {
	w := b.first()
	b.carrier.instance, b.carrier.node, b.carrier.key = w.instance, w.node, w.key
}

// due closes a bundle that gathers, or hands in one item of a closed one.
func (b *bundle) due(e *engine) {
	switch {
	case b.number > 0:
		w := b.first()
		w.event = b.carrier.event
		w.event.complete, w.event.batch, b.done = e.now, b.number, b.done+1
		e.proceed(b)
		e.workDone(w)
	case b.closes != never || e.hasStalled(b):
		e.closeBundle(b)
	default:
		e.watchForStall(b)
	}
}

// proceed goes on to the next item of a bundle, or ends it if there is none.
func (e *engine) proceed(b *bundle) {
	w := &b.carrier
	if b.interrupted = false; b.done == len(b.items) {
		e.release(w)
		e.spareBundles.put(b)
	} else if b.load(); b.rule.Sequential {
		e.serve(w, w.after(e.now, 1)-1, e.durationStream(w))
	} else {
		e.schedule(&w.appointment, e.now, w.instance, w.node)
	}
}

// remove takes a withdrawn item out. The others go on without it.
func (b *bundle) remove(w *workItem) {
	wasInHand := b.number > 0 && b.carrier.queue == nil && b.rule.Sequential && b.first() == w
	i := b.done + slices.Index(b.items[b.done:], w)
	b.items = slices.Delete(b.items, i, i+1)
	isEmpty := b.done == len(b.items)
	if !isEmpty {
		b.load()
	} else if b.number == 0 {
		b.station.open[b.slot] = nil
	}
	if isEmpty || wasInHand {
		b.carrier.halt()
		b.interrupted = true
	}
}
