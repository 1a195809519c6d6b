package bpmn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

// choose returns the named process, or else all those that no other calls.
func (r *reader) choose(wanted string) (pools []*element, err error) {
	called := map[string]bool{}
	for e := range r.definitions.descendants() {
		called[e.ref("calledElement")] = true
	}
	var names []string
	for _, p := range r.definitions.all("process") {
		switch {
		case r.processes[p.id()] != p:
			continue
		case wanted != "" && (wanted == p.id() || wanted == p.name() || wanted == r.nameOfPool(p)):
			return []*element{p}, nil
		case !called[p.id()] || p.id() == "" || len(r.processes) == 1:
			pools = append(pools, p)
		}
		names = append(names, r.nameOfPool(p))
	}
	switch {
	case wanted != "":
		return nil, suggest.Unknown("process", wanted, names)
	case len(pools) == 0:
		return nil, errors.New("the file has no process to start from; draw one, or check that it is the right file")
	}
	return pools, nil
}

func (r *reader) nameOfPool(process *element) string {
	return cmp.Or(cmp.Or(r.participants[process.id()], process).name(), process.name(), process.id())
}

// checkTogether refuses processes that have nothing to do with each other: no
// collaboration shows them side by side, and no message or signal joins them.
func (r *reader) checkTogether(pools []*element) error {
	for _, collaboration := range r.definitions.all("collaboration") {
		for _, p := range collaboration.all("participant") {
			r.join(collaboration, r.processes[p.ref("processRef")])
		}
	}
	found, seen := pools[:1:1], map[*element]bool{nil: true, pools[0]: true}
	for ; len(found) > 0; found = found[1:] {
		for _, other := range r.joined[found[0]] {
			if !seen[other] {
				seen[other], found = true, append(found, other)
			}
		}
	}
	i := slices.IndexFunc(pools, func(p *element) bool { return !seen[p] })
	if i < 0 {
		return nil
	}
	var listed []string
	for _, p := range []*element{pools[0], pools[i]} {
		listed = append(listed, fmt.Sprintf("%q (%s)", r.nameOfPool(p), p.id()))
	}
	return fmt.Errorf("the processes %s cannot be simulated together, as nothing joins them; name one in a scenario, as in model: {bpmn: FILE, process: %s}",
		strings.Join(listed, " and "), pools[0].id())
}

func (r *reader) join(a, b *element) {
	r.joined[a], r.joined[b] = append(r.joined[a], b), append(r.joined[b], a)
}

// addPools adds the processes that make up one case. Each that has no sender for
// a start event begins as the case arrives, and the others with each message.
func (r *reader) addPools(pools []*element) {
	if len(pools) == 1 && !slices.ContainsFunc(pools[0].children, isEventSubProcess) {
		r.addProcess(pools[0], "")
		return
	}
	const id = "driftbench_case"
	r.add(models.Node{ID: id + "_start", Kind: models.Start})
	r.add(models.Node{ID: id, Kind: models.SubProcess, Content: id + "_pools"})
	r.add(models.Node{ID: id + "_pools", Kind: models.Parallel})
	r.connect(id+"_start", id)
	r.addEndAfter(id)
	for _, p := range pools {
		r.add(models.Node{ID: p.id(), Name: r.nameOfPool(p), Kind: models.SubProcess, Content: r.addProcess(p, p.id())})
		r.addEndAfter(p.id())
		if !r.awaited[p.id()] {
			r.connect(id+"_pools", p.id())
			continue
		}
		r.add(models.Node{ID: p.id() + "_called", Kind: models.Boundary, Awaits: p.id(), Attachment: models.Attachment{Host: id, Inside: true}})
		r.connect(p.id()+"_called", p.id())
		if r.beginsAlone(p) {
			r.add(models.Node{ID: arrivalMessage(p), Kind: models.End, Throw: models.Throw{Messages: []string{arrivalMessage(p), p.id()}}})
			r.connect(id+"_pools", arrivalMessage(p))
		}
	}
}

// addProcess adds the content of a pool's process, and returns its entry.
func (r *reader) addProcess(process *element, id string) (entry string) {
	l := level{reader: r, container: process, id: id}
	r.calling[process] = true
	l.addContent()
	return l.entry
}

// beginsAlone reports whether a process can begin with no message from the model.
func (r *reader) beginsAlone(process *element) bool {
	return !r.awaited[process.id()] || slices.ContainsFunc(process.all("startEvent"), func(e *element) bool { return !r.awaited[e.id()] })
}

// arrivalMessage is what the start events with no sender await, in a pool whose
// other start events have one.
func arrivalMessage(process *element) string { return process.id() + "_arrival" }
