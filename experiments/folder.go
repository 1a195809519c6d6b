package experiments

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// Format is the version of the run file and of stored jobs.
const Format = 1

// RunFile is the one file of a run folder that [Load] needs once a run is
// finished: a [Run] as compressed JSON.
const RunFile = "run.json.gz"

// maxRunBytes limits a run file, uncompressed.
const maxRunBytes = 256 << 20

// Save writes the run file in dir.
func (r *Run) Save(dir string) error {
	return atomicfile.Write(filepath.Join(dir, RunFile), func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		return errors.Join(json.NewEncoder(packed).Encode(r), packed.Close())
	})
}

// Load reads one or more run folders, or their run files, and merges them: the
// shards of one experiment, or runs of other seeds or detectors. The first gives
// the name and the way of scoring. It refuses runs of different builds, and runs
// that give one name to different work.
func Load(dirs ...string) (*Run, error) {
	if len(dirs) == 0 {
		return nil, errors.New("name a run folder")
	}
	merged, err := loadOne(dirs[0])
	if err != nil {
		return nil, err
	}
	for _, dir := range dirs[1:] {
		run, err := loadOne(dir)
		if err != nil {
			return nil, err
		}
		if err := merged.merge(run); err != nil {
			return nil, fmt.Errorf("cannot merge %s with %s: %w", dir, dirs[0], err)
		}
	}
	return merged, nil
}

// loadOne reads the run that was last started in a folder, with every result
// that has reached the store since. Results of other runs have other keys.
func loadOne(dir string) (*Run, error) {
	path := filepath.Join(dir, RunFile)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		path, dir = dir, filepath.Dir(dir)
	}
	run, err := readRun(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; name a folder that `driftbench run` wrote", dir, RunFile)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	run.sort()
	return run, run.collect(storeIn(dir))
}

func (r *Run) collect(s store) error {
	for i := range r.Entries {
		if err := s.fill(&r.Entries[i]); err != nil {
			return err
		}
	}
	return nil
}

func readRun(path string) (*Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return decodeRun(file)
}

func decodeRun(packed io.Reader) (*Run, error) {
	const damaged = "not a run file, or a damaged one (%w); run the experiment again"
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, fmt.Errorf(damaged, err)
	}
	data, err := io.ReadAll(io.LimitReader(unpacked, maxRunBytes+1))
	if err != nil {
		return nil, fmt.Errorf(damaged, err)
	}
	if len(data) > maxRunBytes {
		return nil, fmt.Errorf("the run is larger than %d MB uncompressed; split the experiment, or keep fewer curves", maxRunBytes>>20)
	}
	var run Run
	switch err := json.Unmarshal(data, &run); {
	case run.Format > Format:
		return nil, fmt.Errorf("format %d is newer than this driftbench reads; upgrade driftbench", run.Format)
	case err != nil:
		return nil, fmt.Errorf(damaged, err)
	case run.Format != Format:
		return nil, fmt.Errorf(damaged, errors.New("it has no format version"))
	}
	return &run, nil
}

func (r *Run) merge(other *Run) error {
	if r.Build != other.Build {
		return fmt.Errorf("they come from different builds (%s of version %s, and %s of version %s); run both with one program, or compare them with `driftbench check`",
			other.Build, other.Version, r.Build, r.Version)
	}
	r.Seeds, r.TuningSeeds = union(r.Seeds, other.Seeds), union(r.TuningSeeds, other.TuningSeeds)
	r.Parameters, r.Models = join(r.Parameters, other.Parameters), join(r.Models, other.Models)
	r.Entries = append(r.Entries, other.Entries...)
	r.sort()
	merged := r.Entries[:0]
	logKey := ""
	for _, e := range r.Entries {
		if len(merged) == 0 || merged[len(merged)-1].LogID != e.LogID {
			merged, logKey = append(merged, e), e.Key.Log
			continue
		}
		last := &merged[len(merged)-1]
		if logKey = cmp.Or(logKey, e.Key.Log); e.Key.Log != "" && (e.Key.Log != logKey || e.Tuning != last.Tuning) {
			return fmt.Errorf("their logs of %s differ; use the same files, order and seeds in both", e.Scenario)
		}
		switch {
		case e.Detector != last.Detector:
			merged = append(merged, e)
		case e.Key != last.Key:
			return fmt.Errorf("%s is not the same detector in both; rename one", e.Detector)
		case e.Done && (!last.Done || last.Failure != ""):
			*last = e
		}
	}
	r.Entries = merged
	return nil
}

func union(a, b []uint64) []uint64 {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func join[V any](a, b map[string]V) map[string]V {
	if a == nil {
		return b
	}
	maps.Copy(a, b)
	return a
}
