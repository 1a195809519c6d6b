// Command scaling times commands and detectors on logs of growing size
// and of awkward shape, and prints seconds and peak memory as a Markdown table.
// docs/performance.md has the method.
//
//	go run ./bench/scaling [-all] [-rows REGEXP] [-logs REGEXP] [-cpu]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/report/table"
)

type bench struct {
	cpu        bool
	limit      time.Duration
	driftbench string
}

// A result is one cell of the table. Its seconds are NaN unless the command finished.
type result struct {
	seconds float64
	text    string
}

func main() {
	log.SetFlags(0)
	var b bench
	var rowNames, logNames regexp.Regexp
	flag.TextVar(&rowNames, "rows", regexp.MustCompile(""), "time only the commands and detectors that match this `regexp`")
	flag.TextVar(&logNames, "logs", regexp.MustCompile(""), "use only the logs whose heading matches this `regexp`")
	flag.BoolVar(&b.cpu, "cpu", false, "report processor time, which other work on the computer disturbs less")
	flag.DurationVar(&b.limit, "limit", 45*time.Second, "stop a command after this long")
	all := flag.Bool("all", false, "choose among every command, detector and log, not only those of the short table")
	flag.Parse()
	chosenRows := slices.DeleteFunc(rows(), func(r row) bool { return !rowNames.MatchString(r.name) || !*all && !slices.Contains(briefRows, r.name) })
	chosenInputs := slices.DeleteFunc(inputs, func(in input) bool { return !logNames.MatchString(in.name) || !*all && !in.brief })
	if flag.NArg() > 0 || len(chosenRows) == 0 || len(chosenInputs) == 0 {
		log.Fatal("choose what to time with -rows and -logs, such as -all -rows '^emd' -logs distinct")
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx, chosenRows, chosenInputs)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// run prints the table even if a command fails, so that minutes of timing are not lost.
func (b *bench) run(ctx context.Context, rows []row, inputs []input) error {
	dir, err := os.MkdirTemp("", "driftbench-scaling")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if b.driftbench, err = process.Build(ctx, dir); err != nil {
		return err
	}
	results := make([]map[string]result, len(rows)) // by row, then by input
	for i := range results {
		results[i] = map[string]result{}
	}
	var failures []error
	for _, in := range inputs {
		if err := enterEmpty(dir); err != nil {
			return err
		}
		if err := in.write(ctx); err != nil {
			return err
		}
		for i, r := range rows {
			results[i][in.name], err = b.measure(ctx, r, in, results[i][medium])
			if ctx.Err() != nil {
				return ctx.Err()
			}
			log.Printf("%s on %s: %s", r.name, in.name, results[i][in.name].text)
			failures = append(failures, err)
		}
	}
	return errors.Join(append(failures, tableOf(rows, inputs, results).Write(os.Stdout, table.Markdown))...)
}

// enterEmpty makes an empty folder in dir the working directory.
func enterEmpty(dir string) error {
	work := filepath.Join(dir, "work")
	return errors.Join(os.Chdir(dir), os.RemoveAll(work), os.Mkdir(work, 0o777), os.Chdir(work))
}

// measure runs a row's command on the input in the working directory. It leaves
// the large log out if the time on the medium one says that it would pass the limit.
func (b *bench) measure(ctx context.Context, r row, in input, onMedium result) (result, error) {
	args := r.args(in)
	if args == nil || in.name == large && 10*onMedium.seconds > b.limit.Seconds() {
		return result{math.NaN(), "-"}, nil
	}
	if r.first != nil {
		usage, err := process.Run(ctx, nil, append([]string{b.driftbench}, r.first...)...)
		if err := errors.Join(err, atomicfile.WriteBytes(firstOutput, usage.Output)); err != nil {
			return result{math.NaN(), "failed"}, err
		}
	}
	limited, cancel := context.WithTimeout(ctx, b.limit)
	defer cancel()
	usage, err := process.Run(limited, nil, append([]string{b.driftbench}, args...)...)
	switch {
	case limited.Err() != nil:
		return result{math.NaN(), fmt.Sprintf("over %g s", b.limit.Seconds())}, nil
	case err != nil:
		return result{math.NaN(), "failed"}, err
	}
	seconds := usage.Wall.Seconds()
	if b.cpu {
		seconds = usage.CPU.Seconds()
	}
	return result{seconds, fmt.Sprintf("%.2f (%d)", seconds, usage.PeakBytes/1e6)}, nil
}

func tableOf(rows []row, inputs []input, results []map[string]result) *table.Table {
	headings := []string{"Seconds (MB)"}
	for _, in := range inputs {
		if headings = append(headings, in.name); in.name == large {
			headings = append(headings, "Growth")
		}
	}
	t := &table.Table{Columns: table.Columns(headings...)}
	for i, r := range rows {
		cells := []table.Cell{table.Text(r.name)}
		for _, in := range inputs {
			if cells = append(cells, table.Text(results[i][in.name].text)); in.name == large {
				cells = append(cells, table.Number(results[i][large].seconds/results[i][medium].seconds, 1))
			}
		}
		t.Add(cells...)
	}
	return t
}
