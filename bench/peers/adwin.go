package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// The stream is coin tosses whose chance steps between 0.2 and 0.6. The sides
// agree if each alarms soon after every step, for which river needs thousands of values.
const (
	steps = 4
	soon  = 10_000
)

func (b *bench) adwin(ctx context.Context) error {
	size, path := b.size(2_000_000), b.file("values.csv")
	stretch := size / (steps + 1)
	random, text := rand.New(rand.NewPCG(1, 1)), []byte("value\n")
	for i := range size {
		toss := byte('0')
		if random.Float64() < [...]float64{0.2, 0.6}[i/stretch%2] {
			toss = '1'
		}
		text = append(text, toss, '\n')
	}
	if err := atomicfile.WriteBytes(path, text); err != nil {
		return err
	}

	river, errPeer := b.script(ctx, "river_adwin.py", path)
	call, errCall := b.call(ctx, oneCore, "adwin", path)
	command, found, errCommand := b.command(ctx, oneCore, "detect", path, "--detector", "adwin")
	if err := errors.Join(errPeer, errCall, errCommand); err != nil {
		return err
	}
	job := fmt.Sprintf("adwin, %d values", size)
	b.addDetail(row{job, libraryCall, 1, "river", river.Seconds, call.Seconds, 25})
	b.add(row{job, wholeCommand, 1, "river", river.whole, command, 25})
	var alarms []float64
	for _, d := range found.Detections {
		alarms = append(alarms, d.Alarm)
	}
	return errors.Join(findsSteps("river", river.Values, stretch), findsSteps("the library", call.Values, stretch), findsSteps("detect", alarms, stretch))
}

func findsSteps(who string, alarms []float64, stretch int) error {
	for step := range steps {
		at := float64((step + 1) * stretch)
		if !slices.ContainsFunc(alarms, func(alarm float64) bool { return at < alarm && alarm <= at+soon }) {
			return fmt.Errorf("%s missed the step at %.0f", who, at)
		}
	}
	return nil
}
