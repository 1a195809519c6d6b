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
	giant         int  // the length of two cases, if it is another
	brief         bool // whether the short table has it
}

const scenario = "long-term"

// The inputs that rows and rules refer to.
const (
	small      = "1,000 cases"
	medium     = "100,000 cases"
	large      = "1,000,000 cases"
	longTraces = "2,000 cases of 2,000 events"
	distinct   = "All distinct"
)

var inputs = []input{
	{name: small, cases: 1e3, brief: true},
	{name: medium, cases: 1e5, brief: true},
	{name: large, cases: 1e6, brief: true},
	{name: longTraces, cases: 2000, length: 2000, event: anyOf(20), brief: true},
	{name: "Two cases of 25,000 events", cases: 2000, length: 12, event: anyOf(20), giant: 25_000, brief: true},
	{name: "Two cases of 100,000 events", cases: 2000, length: 12, event: anyOf(20), giant: 100_000, brief: true},
	{name: "500 activities", cases: 1e4, length: 20, event: anyOf(500)},
	{name: distinct, cases: 1e4, length: 20, event: anyOf(20)},
	{name: "One variant", cases: 1e4, length: 20, event: func(_ *rand.Rand, e int) int { return e }},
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
	random := rand.New(rand.NewPCG(1, 1))
	upTo := func(seconds int) time.Duration { return time.Duration(1+random.IntN(seconds)) * time.Second }
	arrival := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	for c := range in.cases {
		arrival = arrival.Add(upTo(3600))
		now, events := arrival, make([]eventlog.Event, in.length)
		if in.giant > 0 && (c == in.cases/3 || c == in.cases/2) {
			events = make([]eventlog.Event, in.giant)
		}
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
