package simulator

import (
	"math/rand/v2"

	"github.com/driftbench/driftbench/eventlog"
)

// A workItem is one execution of a task, from when it is offered until it is
// done or withdrawn. Its token only waits for it.
type workItem struct {
	appointment
	token    *token
	instance *instance
	node     *node
	// key names the random stream of this execution.
	key key

	bundle *bundle // the batch that it is in or carries, or nil
	queue  *queue  // where it waits, or nil
	person         // who does it; the crew is nil if nobody does
	// event is filled in as the work begins: a drift may rename it meanwhile.
	event record
}

// workload is the state of the work in one run.
type workload struct {
	spareItems   recycler[workItem]
	spareBundles recycler[bundle]
	bundles      int32    // how many batches have closed
	ready        []*queue // for dispatch
}

// offer makes the work item of the task that a token has reached.
func (e *engine) offer(t *token) {
	w := e.spareItems.get()
	// A spare item has no ticket, queue or crew, and clearing it all is slow.
	w.owner, w.token, w.instance, w.node, w.key, w.bundle = w, t, t.instance, t.node, t.instance.keyAt(t.node), nil
	t.item = w
	if len(w.node.station.open) == 0 || !e.joinBatch(w) {
		e.request(w)
	}
}

// withdraw abandons work, which leaves no event. No item of it starts meanwhile.
func (e *engine) withdraw(items []*workItem) {
	for _, w := range items {
		if w.halt(); w.bundle != nil {
			w.bundle.remove(w)
		}
	}
	for _, w := range items {
		if e.release(w); w.bundle != nil && w.bundle.interrupted {
			e.proceed(w.bundle)
		}
		e.spareItems.put(w)
	}
}

// halt takes an item out of its queue, or off the agenda.
func (w *workItem) halt() {
	if w.ticket = 0; w.queue != nil {
		w.leaveQueue()
	}
}

// reassign gives an item the node that its task has in another version, and
// reports whether it now stands in the wrong queue.
func (w *workItem) reassign(n *node) bool {
	w.node = n
	if b := w.bundle; b != nil && b.first() == w {
		return b.carrier.reassign(n)
	}
	return w.queue != nil && (w.queue.team != n.team || w.queue.level != n.levelOf(w.instance))
}

// serve draws how long an item takes, and puts its end in the agenda.
func (e *engine) serve(w *workItem, start int64, r *rand.Rand) {
	w.event = record{activity: w.node.activity, resource: eventlog.NoName, start: start}
	length := e.draw(w.node, w.instance, w.crew, r)
	if b := w.bundle; b != nil && b.rule.Speed != 0 {
		length = milliseconds(float64(length) / 1000 / b.rule.Speed)
	}
	if w.crew != nil {
		if w.event.resource = w.crew.pool.resources[w.number]; e.arrived <= e.Cases {
			w.crew.pool.worked += float64(length)
		}
	}
	e.schedule(&w.appointment, w.after(start, length), w.instance, w.node)
}

// durationStream returns an item's stream as begin leaves it, so that the item
// takes as long however it found its resource.
func (e *engine) durationStream(w *workItem) *rand.Rand {
	r := e.dice.stream(w.key)
	if w.crew != nil {
		r.Uint64()
	}
	return r
}

// due frees the resource of finished work, and hands the work in.
func (w *workItem) due(e *engine) {
	w.event.complete = e.now
	e.release(w)
	e.workDone(w)
}
