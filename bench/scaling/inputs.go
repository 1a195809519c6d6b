package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/simulator"
)

// An input is a log. Those of an awkward shape have a function that gives the
// activity of each event in a case; the others are the simulated scenario.
type input struct {
	name          string
	cases, length int
	event         func(random *rand.Rand, e int) int
}

const scenario = "long-term"

// The inputs that rows and rules refer to.
const (
	small      = "1,000 cases"
	medium     = "100,000 cases"
	large      = "1,000,000 cases"
	longTraces = "1,000 events a case"
	distinct   = "All distinct"
)

var inputs = []input{
	{name: small, cases: 1e3},
	{name: medium, cases: 1e5},
	{name: large, cases: 1e6},
	{"500 activities", 1e4, 20, anyOf(500)},
	{longTraces, 1e3, 1000, anyOf(20)},
	{distinct, 1e4, 20, anyOf(20)},
	{"One variant", 1e4, 20, func(_ *rand.Rand, e int) int { return e }},
}

func anyOf(activities int) func(*rand.Rand, int) int {
	return func(random *rand.Rand, _ int) int { return random.IntN(activities) }
}

// Where an input is written, in the working directory.
const (
	logFolder = "logs"
	logPath   = logFolder + "/log.csv"
	truthPath = logFolder + "/log.truth.json"
)

// write streams the log, as this process's memory would count in its children's.
func (in input) write(ctx context.Context) error {
	produce := in.shaped
	if in.event == nil {
		produce = in.simulated
	}
	return logfile.Create(logPath, func(w eventlog.Writer) error {
		truth, err := produce(ctx, w)
		return errors.Join(err, atomicfile.WriteJSON(truthPath, truth))
	})
}

func (in input) simulated(ctx context.Context, w eventlog.Writer) (drift.Truth, error) {
	s, err := scenarios.Load(scenario)
	if err != nil {
		return drift.Truth{}, err
	}
	result, err := s.Stream(ctx, simulator.Options{Seed: 1, Cases: in.cases, Unfiltered: true}, w)
	return result.Truth, err
}

func (in input) shaped(ctx context.Context, w eventlog.Writer) (drift.Truth, error) {
	random, events := rand.New(rand.NewPCG(1, 1)), make([]eventlog.Event, in.length)
	upTo := func(seconds int) time.Duration { return time.Duration(1+random.IntN(seconds)) * time.Second }
	arrival := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	for c := range in.cases {
		arrival = arrival.Add(upTo(3600))
		now := arrival
		for e := range events {
			events[e] = eventlog.Event{
				Activity: "Task " + strconv.Itoa(in.event(random, e)), Resource: "clerk-" + strconv.Itoa(random.IntN(8)),
				Start: now, Complete: now.Add(upTo(1200)),
			}
			now = events[e].Complete.Add(upTo(600))
		}
		var batch eventlog.Log
		batch.Append(strconv.Itoa(c), events...)
		if err := w.Write(&batch); err != nil {
			return drift.Truth{}, err
		}
	}
	return drift.NewTruth(in.cases, drift.TimeOrder, nil), ctx.Err()
}
