package experiments

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/inputs"
)

// folderSources lists the entry's log files. It hashes each, and parses none.
func (p *planner) folderSources(ctx context.Context, e folderEntry) ([]source, error) {
	if e.Folder == "" {
		return nil, fmt.Errorf("%s needs a folder of logs; name it with --data DIR (docs/experiments.md says where to get the public ones)", p.file.name)
	}
	logs, warnings, err := datasets.List(p.file.path(e.Folder), e.Layout)
	if err != nil {
		return nil, e.Wrap(err)
	}
	p.plan.Warnings = append(p.plan.Warnings, warnings...)
	tuning := split(logs, p.file.TuningShare.Value, p.file.SplitSeed)
	if p.file.TuningShare.Value > 0 && (len(tuning) == 0 || len(tuning) == len(logs)) {
		return nil, e.Errorf("%s has too few logs to keep some for tuning and report on others; add logs, or use --tuning-share 0", e.Folder)
	}
	var sources []source
	for _, log := range logs {
		id := eval.LogID{Scenario: log.Family, Log: log.Name, Noise: log.Noise}
		if !p.wanted(id) || len(e.Noise) > 0 && !slices.Contains(e.Noise, log.Noise) {
			continue
		}
		order := cmp.Or(drift.Order(p.file.Order.Value), log.Truth.Order, drift.TimeOrder)
		if log.Truth.Order != "" && log.Truth.Order != order {
			return nil, fmt.Errorf("the truth of %s counts in %s order; use --order %[2]s", log.Path, log.Truth.Order)
		}
		content, err := hashLog(log.Path)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		read := p.options.Read
		read.Order = order
		open := func(ctx context.Context, _ uint64) (labelled, error) { return readLog(ctx, log, read) }
		sources = append(sources, source{id: id, tuning: tuning[log.Path], digest: hash(content, read, read.Zone.String(), log.Truth, log.Telling), open: open})
	}
	return sources, nil
}

// hashLog hashes a file, or the files in a folder with their names, which can hold a column.
func hashLog(path string) ([]byte, error) {
	file, err := inputs.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := sha256.New()
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		_, err = io.Copy(sum, file)
		return sum.Sum(nil), err
	}
	parts, err := os.ReadDir(path)
	for i := 0; i < len(parts) && err == nil; i++ {
		var content []byte
		content, err = hashLog(filepath.Join(path, parts[i].Name()))
		fmt.Fprintf(sum, "%q%x", parts[i].Name(), content)
	}
	return sum.Sum(nil), err
}

func readLog(ctx context.Context, file datasets.Log, options logfile.Options) (labelled, error) {
	log, summary, err := logfile.Read(ctx, file.Path, options)
	if err != nil {
		return labelled{}, err
	}
	if file.Truth.Order != "" && file.Truth.Cases != log.Len() {
		return labelled{}, fmt.Errorf("%s has %d cases and its truth %d; use the truth that was written with this log", file.Path, log.Len(), file.Truth.Cases)
	}
	if file.Telling {
		log.CaseAttributes = nil
	}
	truth := drift.NewTruth(log.Len(), log.Order, file.Truth.Changes)
	if truth.Validate() != nil {
		return labelled{}, fmt.Errorf("%s has %d cases, and its truth a change beyond them; check that the log is whole and the truth is its own", file.Path, log.Len())
	}
	warnings := summary.Warnings()
	for i := range warnings {
		warnings[i] = file.Name + ": " + warnings[i]
	}
	return labelled{log, truth, warnings}, nil
}
