package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/models"
)

// chainScenario is the process of simpy_chain.py, which keeps its pool three-quarters busy.
const chainScenario = `
cases: %d
model:
  bpmn: chain.bpmn
  parameters:
    arrivals: exponential(10m)
    pools: {clerks: 8}
    durations: {"*": "normal(5m, 1m)"}
`

// chain returns a model of twelve tasks in a row.
func chain() *models.Model {
	m := &models.Model{Nodes: []models.Node{{ID: "start", Kind: models.Start}}}
	for task := 1; task <= 12; task++ {
		m.Nodes = append(m.Nodes, models.Node{ID: fmt.Sprint("task", task), Name: fmt.Sprint("Task ", task), Kind: models.Task})
	}
	m.Nodes = append(m.Nodes, models.Node{ID: "end", Kind: models.End})
	for i, node := range m.Nodes[1:] {
		m.Flows = append(m.Flows, models.Flow{ID: "to_" + node.ID, From: m.Nodes[i].ID, To: node.ID})
	}
	return m
}

func (b *bench) simulation(ctx context.Context) error {
	cases, scenario := b.size(100_000), b.file("chain.yaml")
	err := errors.Join(
		atomicfile.WriteBytes(b.file("chain.bpmn"), bpmn.Marshal(chain())),
		atomicfile.WriteBytes(scenario, fmt.Appendf(nil, chainScenario, cases)))
	if err != nil {
		return err
	}
	theirLog, ourLog := b.file("simpy.csv"), b.file("chain.csv")
	simpy, errPeer := b.script(ctx, "simpy_chain.py", strconv.Itoa(cases), theirLog)
	call, errCall := b.call(ctx, oneCore, "simulate", scenario, ourLog)
	command, _, errCommand := b.command(ctx, oneCore, "simulate", scenario, "-o", ourLog)
	theirs, errTheirs := logarithms(ctx, theirLog)
	ours, errOurs := logarithms(ctx, ourLog)
	if err := errors.Join(errPeer, errCall, errCommand, errTheirs, errOurs); err != nil {
		return err
	}
	job := fmt.Sprintf("Simulate and write %d events", 12*cases)
	b.addDetail(row{job, libraryCall, 1, "SimPy", simpy.Seconds, call.Seconds, 20})
	b.add(row{job, wholeCommand, 1, "SimPy", simpy.whole, command, 20})
	// The sides draw different numbers, so their logs agree only as two samples do.
	return agree("logarithms of events, service time and cycle time", theirs, ours, 10/math.Sqrt(float64(cases)))
}

// logarithms returns those of a log's number of events, total service time and
// total cycle time, so that their differences are relative ones.
func logarithms(ctx context.Context, path string) ([]float64, error) {
	log, _, err := logfile.Read(ctx, path, logfile.Options{})
	if err != nil {
		return nil, err
	}
	var service, cycle float64
	for e, start := range log.Start {
		service += float64(log.Complete[e] - start)
	}
	for c := range log.Len() {
		cycle += float64(log.Finished(c) - log.Began(c))
	}
	return []float64{math.Log(float64(log.Events())), math.Log(service), math.Log(cycle)}, nil
}
