// Command peers times driftbench beside the programs that it replaces, checks
// that their answers agree, and prints the ratios as a Markdown table. Run it
// from the root of the checkout; docs/performance.md has the method.
//
//	go run ./bench/peers [-cdrift DIR] [-quick] [-all] [JOB...]
//
// The inputs, and what the answers must agree in:
//
//   - EMD: every value, to 1e-9, on every code path.
//   - CSV and Parquet: cases and rows.
//   - SimPy: 12 tasks in a row, with one pool; events, service and cycle time, to 3%.
//   - XES: the peer only passes over the tokens; cases and records.
//   - adwin: coin tosses with four steps; an alarm after each.
//   - scan: both detectors at their defaults; the true changes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/process"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/table"
)

// A job is a piece of work that both sides do. Its function adds rows to the table.
type job struct {
	name    string
	compare func(*bench, context.Context) error
	public  bool // whether it reads logs of the cdrift benchmark
}

var jobs = []job{
	{"emd", (*bench).sweeps, true},
	{"sojourn", (*bench).sojournSweep, false},
	{"simulate", (*bench).simulation, false},
	{"xes", (*bench).reading, true},
	{"tables", (*bench).tables, false},
	{"adwin", (*bench).adwin, false},
	{"scan", (*bench).scans, true},
	{"sizes", (*bench).sizes, false},
}

// A bench is what the jobs share.
type bench struct {
	cdrift     string
	quick, all bool

	dir                      string // for inputs and outputs, and removed afterwards
	driftbench, python, self string // programs
	table                    table.Table
	below                    []byte // is printed after the table
}

func main() {
	log.SetFlags(0)
	var b bench
	if shared := os.Getenv("DRIFTBENCH_SHARED"); shared != "" {
		b.cdrift = filepath.Join(shared, "data", "cdrift")
	}
	flag.StringVar(&b.cdrift, "cdrift", b.cdrift, "the `folder` of the cdrift benchmark's logs")
	flag.BoolVar(&b.quick, "quick", false, "use a coarse stride and small inputs, to try the set-up; targets do not apply")
	flag.BoolVar(&b.all, "all", false, "print every row: each code path, log and kind of timing")
	call := flag.String("call", "", "only time the library call of this `name`, as the jobs do in a process of its own")
	flag.Usage = func() {
		log.Printf("usage: go run ./bench/peers [flags] [%s]...", strings.Join(jobNames(), "|"))
		flag.PrintDefaults()
	}
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if *call != "" {
		err = printCall(ctx, *call, flag.Args())
	} else {
		err = b.run(ctx, flag.Args())
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func jobNames() (names []string) {
	for _, j := range jobs {
		names = append(names, j.name)
	}
	return names
}

// choose returns the named jobs, or all of them if there are no names.
func (b *bench) choose(names []string) (chosen []job, err error) {
	if len(names) == 0 {
		names = jobNames()
	}
	for _, name := range names {
		i := slices.Index(jobNames(), name)
		if i < 0 {
			return nil, suggest.Unknown("job", name, jobNames())
		}
		if jobs[i].public && b.cdrift == "" {
			return nil, fmt.Errorf("the job %s reads public logs; name their folder with -cdrift", name)
		}
		chosen = append(chosen, jobs[i])
	}
	return chosen, nil
}

// run prints the table even if a job fails, so that minutes of timing are not lost.
func (b *bench) run(ctx context.Context, names []string) error {
	chosen, err := b.choose(names)
	if err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "driftbench-peers"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	if b.python, err = installPeers(ctx); err != nil {
		return err
	}
	if b.driftbench, err = process.Build(ctx, b.dir); err != nil {
		return err
	}
	b.table.Columns = columns
	var failures []error
	for _, j := range chosen {
		log.Println("timing", j.name)
		if err := j.compare(b, ctx); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j.name, err))
		}
	}
	failures = append(failures, b.table.Write(os.Stdout, table.Markdown))
	_, err = os.Stdout.Write(b.below)
	return errors.Join(append(failures, err)...)
}

// Folders of the checkout.
const (
	scripts     = "bench/peers/python"
	environment = "bench/.peers"
)

// installPeers returns a Python that has the peers: that of the environment in
// DRIFTBENCH_PEERS, or else one that it installs in the checkout.
func installPeers(ctx context.Context) (python string, err error) {
	if _, err := os.Stat(scripts); err != nil {
		return "", fmt.Errorf("%w; run this from the root of the checkout", err)
	}
	prefix := os.Getenv("DRIFTBENCH_PEERS")
	if prefix == "" {
		if prefix, err = filepath.Abs(environment); err != nil {
			return "", err
		}
		log.Println("installing the peers in", prefix)
		_, err = process.Run(ctx, nil, "micromamba", "create", "--yes", "--prefix", prefix, "--file", filepath.Join(scripts, "environment.yml"))
		if err != nil {
			return "", fmt.Errorf("%wInstall micromamba, or set DRIFTBENCH_PEERS to an environment made from that file", err)
		}
	}
	return filepath.Join(prefix, "bin", "python"), nil
}

// file returns a path in the scratch folder.
func (b *bench) file(name string) string { return filepath.Join(b.dir, name) }

// size returns the full size of an input, or a twentieth of it in a quick run.
func (b *bench) size(full int) int {
	if b.quick {
		return full / 20
	}
	return full
}
