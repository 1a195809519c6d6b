package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/simd"
)

// A publicLog is a log of the cdrift benchmark, with its true positions.
type publicLog struct {
	name, path string
	changes    []float64
}

func (b *bench) publicLogs() []publicLog {
	return []publicLog{
		{"Bose", filepath.Join(b.cdrift, "Bose", "bose_log.xes.gz"), []float64{1200, 2400, 3600, 4800}},
		{"Ostovar", filepath.Join(b.cdrift, "Ostovar", "Atomic_Skip_output_Skip_2.xes.gz"), []float64{1000, 2000}},
	}
}

// A sweep is an EMD job, and the ratios that it should reach on one core.
type sweep struct {
	job, log, time, peer string
	curves               [simd.AVX512 + 1]float64 // by path
	command, secondCore  float64
}

func (b *bench) sweeps(ctx context.Context) error {
	var failures []error
	for _, l := range b.publicLogs() {
		failures = append(failures, b.sweep(ctx, sweep{
			job: "EMD, " + l.name, log: l.path, time: "none", peer: "POT, rapidfuzz",
			curves: [...]float64{simd.Portable: 5, simd.AVX2: 100, simd.AVX512: 100}, command: 15, secondCore: 1.8,
		}))
	}
	return errors.Join(failures...)
}

func (b *bench) sojournSweep(ctx context.Context) error {
	log := b.file("arrival-rate.csv")
	if _, err := process.Run(ctx, nil, b.driftbench, "simulate", "arrival-rate", "--filter", "-o", log); err != nil {
		return err
	}
	return b.sweep(ctx, sweep{
		job: "EMD with sojourn bins", log: log, time: "sojourn", peer: "POT, numba",
		curves: [...]float64{simd.AVX2: 100, simd.AVX512: 100},
	})
}

// exact is how far two values of a curve may differ.
const exact = 1e-9

func (b *bench) sweep(ctx context.Context, s sweep) error {
	windows, stride := "200+400+600+800", "5"
	if b.quick {
		stride = "200"
	}
	spec := fmt.Sprintf("emd:windows=%s,stride=%s,time=%s", windows, stride, s.time)
	sorted := b.file("sorted.csv")
	if _, err := process.Run(ctx, nil, b.driftbench, "convert", s.log, sorted, "--order", "time"); err != nil {
		return err
	}
	pot, err := b.script(ctx, "pot_sweep.py", sorted, s.time, windows, stride)
	if err != nil {
		return err
	}
	curves := func(m machine) (float64, error) {
		ours, err := b.call(ctx, m, "curves", s.log, spec)
		if err != nil {
			return 0, err
		}
		return ours.Seconds, agree(fmt.Sprintf("%s, %s", s.job, m.path), pot.Values, ours.Values, exact)
	}

	var alone float64
	for path := range simd.Active() + 1 {
		if alone, err = curves(machine{1, path}); err != nil {
			return err
		}
		add := b.addDetail
		if path == simd.Active() {
			add = b.add
		}
		add(row{s.job, "curves, " + path.String(), 1, s.peer, pot.Seconds, alone, s.curves[path]})
	}
	shared, err := curves(twoCores)
	if err != nil {
		return err
	}
	b.addDetail(row{s.job, "curves, " + twoCores.path.String(), 2, "one core", alone, shared, s.secondCore})

	series := b.file("series.csv")
	seconds, _, err := b.command(ctx, oneCore, "detect", s.log, "--detector", spec, "--series", series)
	if err != nil {
		return err
	}
	values, err := readSeries(series)
	if err != nil {
		return err
	}
	b.addDetail(row{s.job, wholeCommand, 1, s.peer, pot.whole, seconds, s.command})
	return agree(s.job+", --series", pot.Values, values, exact)
}

// readSeries returns the values in a file of window,position,value.
func readSeries(path string) ([]float64, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(rows)-1)
	for i, row := range rows[1:] {
		if values[i], err = strconv.ParseFloat(row[2], 64); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// scans compares scan with emd, both at their defaults. They agree if each finds
// the true changes and nothing else.
func (b *bench) scans(ctx context.Context) error {
	var failures []error
	for _, l := range b.publicLogs() {
		var call, command [2]float64
		for i, spec := range []string{"emd", "scan"} {
			t, err := b.call(ctx, oneCore, "detect", l.path, spec)
			if err != nil {
				return err
			}
			if command[i], _, err = b.command(ctx, oneCore, "detect", l.path, "--detector", spec); err != nil {
				return err
			}
			call[i] = t.Seconds
			failures = append(failures, agree(spec+" and the truth of "+l.name, l.changes, t.Values, eval.DefaultTolerance))
		}
		b.add(row{"scan, " + l.name, libraryCall, 1, "our emd", call[0], call[1], 2})
		b.addDetail(row{"scan, " + l.name, wholeCommand, 1, "our emd", command[0], command[1], 2})
	}
	return errors.Join(failures...)
}
