package experiments

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// Format is the version of the run file and of stored jobs.
const Format = 1

// RunFile is the one file of a run folder that [Load] needs once a run is
// finished: compressed JSON, with the [Run] on its first line and an [Entry] on each other.
const RunFile = "run.jsonl.gz"

// maxLineBytes limits a line of the run file.
const maxLineBytes = 32 << 20

// Claim returns an error if writing a run to dir could replace a file that no run wrote.
func Claim(dir string) error {
	files, err := os.ReadDir(dir)
	if unlessAbsent(err) != nil {
		return fmt.Errorf("%w; name a folder for the results", err)
	}
	// Shards that start together may see each other's files before the run file.
	if _, err := os.Stat(filepath.Join(dir, RunFile)); err == nil {
		return nil
	}
	for _, file := range files {
		name := strings.ToLower(file.Name())
		if filepath.Ext(name) == ".csv" || name == "report.html" || name == "figures" || name == "store" && storeIn(dir).foreign() {
			return fmt.Errorf("%s holds %s, and is no run folder; choose another with --out, so that nothing is overwritten", dir, file.Name())
		}
	}
	return nil
}

// Save writes the run file in dir.
func (r *Run) Save(dir string) error {
	return atomicfile.Write(filepath.Join(dir, RunFile), func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		lines := json.NewEncoder(packed)
		err := lines.Encode(r)
		for i := 0; i < len(r.Entries) && err == nil; i++ {
			err = lines.Encode(&r.Entries[i])
		}
		return cmp.Or(err, packed.Close())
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

// RunPath returns the run file that [Load] reads when it is given dir.
func RunPath(dir string) string {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return dir
	}
	return filepath.Join(dir, RunFile)
}

// loadOne reads the run that was last started in a folder, with every result
// that has reached the store since. Results of other runs have other keys.
func loadOne(dir string) (*Run, error) {
	path := RunPath(dir)
	run, err := readRun(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; name a folder that `driftbench run` wrote", dir, RunFile)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	run.sort()
	run.collect(storeIn(filepath.Dir(path)))
	return run, nil
}

// collect finishes the entries whose results the store has.
func (r *Run) collect(s store) {
	for i := range r.Entries {
		if e := &r.Entries[i]; !e.Done {
			if o, ok := s.get(e.Key); ok {
				e.finish(o)
			}
		}
	}
}

// readRun does not make the file an input, as a merge may take the place of its parts.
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
	lines := bufio.NewScanner(unpacked)
	lines.Buffer(nil, maxLineBytes)
	lines.Scan()
	var run Run
	switch err := json.Unmarshal(lines.Bytes(), &run); {
	case run.Format > Format:
		return nil, fmt.Errorf("format %d is newer than this driftbench reads; upgrade driftbench", run.Format)
	case err != nil || run.Format != Format:
		return nil, fmt.Errorf(damaged, cmp.Or(lines.Err(), err, errors.New("it has no format version")))
	}
	for lines.Scan() {
		var e Entry
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
			return nil, fmt.Errorf("line %d: "+damaged, len(run.Entries)+2, err)
		}
		e.upgrade()
		if run.Entries = append(run.Entries, e); len(run.Entries) > maxJobs {
			return nil, errTooManyJobs
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf(damaged, err)
	}
	return &run, nil
}
