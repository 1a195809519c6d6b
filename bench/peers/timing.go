package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/simd"
	"github.com/driftbench/driftbench/report/table"
)

// An answer is what a script or a library call prints: how long its work took,
// and the numbers by which the two sides are compared.
type answer struct {
	Seconds float64   `json:"seconds"`
	Values  []float64 `json:"values"`
}

// A timing is an answer, and the seconds of the whole process that gave it.
type timing struct {
	answer
	whole float64
}

// A machine is the part of this computer that a process may use.
type machine struct {
	cores int
	path  simd.Path
}

var oneCore, twoCores = machine{1, simd.Active()}, machine{2, simd.Active()}

func (m machine) env() []string {
	cores := strconv.Itoa(m.cores)
	env := []string{"GOMAXPROCS=" + cores, "OMP_NUM_THREADS=" + cores}
	if m.path < simd.Active() {
		env = append(env, "GODEBUG="+[...]string{simd.Portable: "cpu.avx512f=off,cpu.avx2=off", simd.AVX2: "cpu.avx512f=off"}[m.path])
	}
	return env
}

// A program is run until one of these is reached, and its fastest run counts:
// other work on the computer can only slow it down.
const (
	mostRuns   = 7
	enoughTime = 3 * time.Second
)

// repeat times a command, whose output read turns into an answer.
func (b *bench) repeat(ctx context.Context, m machine, read func([]byte, *answer) error, command ...string) (timing, error) {
	best := timing{answer{Seconds: math.Inf(1)}, math.Inf(1)}
	for runs, began := 0, time.Now(); runs == 0 || !b.quick && runs < mostRuns && time.Since(began) < enoughTime; runs++ {
		usage, err := process.Run(ctx, m.env(), command...)
		if err != nil {
			return best, err
		}
		var a answer
		if err := read(usage.Output, &a); err != nil {
			return best, fmt.Errorf("the output of %q: %w", command, err)
		}
		best = timing{answer{min(best.Seconds, a.Seconds), a.Values}, min(best.whole, usage.Wall.Seconds())}
	}
	return best, nil
}

func readAnswer(output []byte, a *answer) error { return json.Unmarshal(output, a) }

// script times a Python peer.
func (b *bench) script(ctx context.Context, name string, args ...string) (timing, error) {
	return b.repeat(ctx, oneCore, readAnswer, append([]string{b.python, filepath.Join(scripts, name)}, args...)...)
}

// call times one of the [calls], in a fresh process so that the machine applies.
func (b *bench) call(ctx context.Context, m machine, name string, args ...string) (timing, error) {
	return b.repeat(ctx, m, readAnswer, append([]string{b.self, "-call", name}, args...)...)
}

// printed holds what the jobs compare of driftbench's JSON output.
type printed struct {
	Cases, Records float64
	Detections     []struct{ Position, Alarm float64 }
}

// command times driftbench's command line, and returns its seconds and output.
func (b *bench) command(ctx context.Context, m machine, args ...string) (seconds float64, p printed, err error) {
	read := func(output []byte, _ *answer) error { return json.Unmarshal(output, &p) }
	t, err := b.repeat(ctx, m, read, slices.Concat([]string{b.driftbench}, args, []string{"--format", "json"})...)
	return t.whole, p, err
}

var columns = table.Columns("Job", "Timed", "Cores", "Against", "Its seconds", "Our seconds", "Ratio", "Target")

// A row compares two times. A target of 0 is none.
type row struct {
	job, timed   string
	cores        int
	peer         string
	theirs, ours float64
	target       float64
}

// What a row times on both sides.
const (
	libraryCall  = "library call"
	wholeCommand = "whole command"
)

// addDetail adds a row that only the long table has.
func (b *bench) addDetail(r row) {
	if b.all {
		b.add(r)
	}
}

func (b *bench) add(r row) {
	ratio, verdict := r.theirs/r.ours, table.Undefined()
	switch {
	case r.target == 0 || b.quick:
	case ratio >= r.target:
		verdict = table.Text(fmt.Sprintf("%g, met", r.target))
	default:
		verdict = table.Text(fmt.Sprintf("%g, missed", r.target))
	}
	decimals := 2
	if ratio >= 10 {
		decimals = 1
	}
	b.table.Add(table.Text(r.job), table.Text(r.timed), table.Int(r.cores), table.Text(r.peer),
		table.Number(r.theirs, 3), table.Number(r.ours, 3), table.Number(ratio, decimals), verdict)
}

// agree checks that two answers have the same values, within a tolerance.
func agree(what string, theirs, ours []float64, tolerance float64) error {
	if len(theirs) != len(ours) || len(ours) == 0 {
		return fmt.Errorf("%s: there are %d values against %d", what, len(ours), len(theirs))
	}
	for i := range ours {
		if !(math.Abs(ours[i]-theirs[i]) <= tolerance) {
			return fmt.Errorf("%s: value %d is %v against %v", what, i+1, ours[i], theirs[i])
		}
	}
	return nil
}
