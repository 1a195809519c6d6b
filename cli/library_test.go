package cli_test

import (
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/driftbench/driftbench/cli"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

func TestWhatOneCommandReadTheNextMayWrite(t *testing.T) {
	run := func(want int, args ...string) {
		var messages strings.Builder
		if got := cli.Run(t.Context(), args, nil, io.Discard, &messages); got != want {
			t.Errorf("%q: status %d, %s", args, got, &messages)
		}
	}
	var group sync.WaitGroup
	for range 3 {
		path := filepath.Join(t.TempDir(), "log.csv")
		group.Go(func() {
			for range 3 {
				run(0, "simulate", "steady", "--cases", "20", "-o", path)
				run(2, "detect", path, "--series", path)
				log, _, err := logfile.Read(t.Context(), path, logfile.Options{})
				if err == nil {
					err = logfile.Write(path, log)
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
}
