package main

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"

	"github.com/driftbench/driftbench/internal/process"
)

const duckDB = "duckdb_tables.py"

// tables writes a million cases in each format, and reads and converts them beside DuckDB.
func (b *bench) tables(ctx context.Context) error {
	var csv float64
	for _, format := range []string{"CSV", "Parquet", "CSV.gz"} {
		// Each has a name of its own, and so a truth file of its own.
		seconds, _, err := b.command(ctx, twoCores, "simulate", "long-term", "--cases", strconv.Itoa(b.size(1_000_000)), "-o", b.file(format+"-log."+format))
		if err != nil {
			return err
		}
		if format == "CSV" {
			csv = seconds
		} else {
			b.add(row{"Simulate to " + format, wholeCommand, 2, "our CSV", csv, seconds, 0.77})
		}
	}
	const plain = "CSV-log.CSV"
	if _, err := process.Run(ctx, nil, b.python, filepath.Join(scripts, duckDB), "prepare", b.file(plain), b.dir); err != nil {
		return err
	}
	return errors.Join(
		b.readTable(ctx, "Read CSV", plain, 2),
		b.readTable(ctx, "Read CSV with attributes and quotes", "attributes.csv", 2),
		b.readTable(ctx, "Read DuckDB's Parquet", "duckdb.parquet", 1),
		b.readTable(ctx, "Read pandas' Parquet", "pandas.parquet", 1),
		b.convertTable(ctx, b.file(plain)))
}

func (b *bench) readTable(ctx context.Context, job, name string, target float64) error {
	theirs, errPeer := b.script(ctx, duckDB, "read", b.file(name))
	ours, errCall := b.call(ctx, twoCores, "read", b.file(name))
	if err := errors.Join(errPeer, errCall); err != nil {
		return err
	}
	b.add(row{job, libraryCall, 2, "DuckDB", theirs.Seconds, ours.Seconds, target})
	return agree("cases and rows of "+name, theirs.Values, ours.Values, 0)
}

// convertTable holds our whole command to DuckDB's statement, and has DuckDB read what we wrote.
func (b *bench) convertTable(ctx context.Context, csv string) error {
	converted := b.file("converted.parquet")
	theirs, errPeer := b.script(ctx, duckDB, "convert", csv, converted)
	ours, errCommand := b.repeat(ctx, twoCores, func([]byte, *answer) error { return nil }, b.driftbench, "convert", csv, converted)
	reread, errRead := b.script(ctx, duckDB, "read", converted)
	if err := errors.Join(errPeer, errCommand, errRead); err != nil {
		return err
	}
	b.add(row{"CSV to Parquet", wholeCommand, 2, "DuckDB", theirs.Seconds, ours.whole, 1.5})
	return agree("cases and rows converted", theirs.Values, reread.Values, 0)
}

// sizes runs bench/scaling, whose table is printed below that of the peers.
func (b *bench) sizes(ctx context.Context) error {
	command := []string{"go", "run", "./bench/scaling"}
	if b.quick {
		command = append(command, "-logs", "^1,000 cases")
	}
	usage, err := process.Run(ctx, nil, command...)
	b.below = append([]byte{'\n'}, usage.Output...)
	return err
}
