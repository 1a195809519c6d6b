package main

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// reading compares reading each public log, unpacked, with a bare pass over its tokens.
func (b *bench) reading(ctx context.Context) error {
	for _, l := range b.publicLogs() {
		path := b.file(l.name + ".xes")
		if err := gunzip(l.path, path); err != nil {
			return err
		}
		tokens, errPeer := b.call(ctx, twoCores, "tokens", path)
		call, errCall := b.call(ctx, twoCores, "read", path)
		command, counted, errCommand := b.command(ctx, twoCores, "inspect", path)
		if err := errors.Join(errPeer, errCall, errCommand); err != nil {
			return err
		}
		job, peer := "Read XES, "+l.name, "encoding/xml tokens"
		b.add(row{job, libraryCall, 2, peer, tokens.Seconds, call.Seconds, 8})
		b.addDetail(row{job, wholeCommand, 2, peer, tokens.whole, command, 0})
		err := errors.Join(
			agree("cases and records read", tokens.Values, call.Values, 0),
			agree("cases and records of inspect", tokens.Values, []float64{counted.Cases, counted.Records}, 0))
		if err != nil {
			return err
		}
	}
	return nil
}

func gunzip(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return atomicfile.Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, unpacked)
		return err
	})
}
