package experiments

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/yamlfile"
)

// Options override an experiment file, as the flags of `driftbench run` do. The
// zero Options change nothing. Their paths begin at the current folder.
type Options struct {
	// Seeds is how many reporting seeds to use, and FirstSeed the first of them.
	Seeds     int
	FirstSeed uint64
	// TuningSeeds is how many seeds to tune grids on.
	TuningSeeds int
	// Detectors replace all the file's detectors. Each is a spec, or an entry as a
	// file has it: {detector: emd, label: EMD, grid: {k: [2, 3]}}.
	Detectors []string
	// Labels name detectors for tables and figures, as [Run.Relabel] takes them.
	Labels []string
	// Plugins defines outside detectors as NAME=COMMAND, which no file can do. One
	// that the experiment does not list is added to it.
	Plugins []string
	// WorkerPlugins are those that start once, and take job after job.
	WorkerPlugins []string
	// Studies are those that the file may name, and whose learners it may run.
	Studies []Study
	// Data replaces the folder of logs, or what drifts are planted in.
	Data string
	// Read says how to read those logs. Its Order has no effect.
	Read logfile.Options
	// Only keeps the logs whose scenario or name matches one of these patterns,
	// in which * stands for any text.
	Only []string
	// Import names more files of detections, in the layout of cdrift's results.
	Import []string
	// TuningShare, unless it is nil, is the share of a folder's logs that grids are
	// tuned on, and SplitSeed, unless it is nil, picks them.
	TuningShare *float64
	SplitSeed   *uint64
	// Order is "time" or "file".
	Order string
	// Timeout is how long one job may take.
	Timeout time.Duration
}

func (o Options) apply(f *file) error {
	if o.Seeds != 0 || o.FirstSeed != 0 {
		f.Seeds = seeds{count: cmp.Or(o.Seeds, f.Seeds.count)}
	}
	if o.TuningSeeds != 0 {
		f.TuningSeeds = seeds{count: o.TuningSeeds}
	}
	if o.Order != "" {
		f.Order = yamlfile.At[string]{Value: o.Order}
	}
	if o.TuningShare != nil {
		f.TuningShare = yamlfile.At[float64]{Value: *o.TuningShare}
	}
	f.SplitSeed = *cmp.Or(o.SplitSeed, &f.SplitSeed)
	f.Timeout = cmp.Or(timeout(o.Timeout), f.Timeout)
	if err := f.replaceDetectors(o.Detectors); err != nil {
		return err
	}
	for _, path := range o.Import {
		path, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		f.Import = append(f.Import, yamlfile.At[string]{Value: path})
	}
	if o.Data == "" {
		return nil
	}
	var err error
	if f.Planted != nil {
		f.Planted.Log, err = filepath.Abs(o.Data)
		return err
	}
	if len(f.Logs) != 1 {
		return errors.New("--data replaces an experiment's one folder of logs, and this one has none or several; leave it out, or use `driftbench run FOLDER`")
	}
	f.Logs[0].Folder, err = filepath.Abs(o.Data)
	f.Logs[0].Pos = yamlfile.Pos{}
	return err
}

// replaceDetectors does nothing if there are none to put in their place.
func (f *file) replaceDetectors(texts []string) error {
	if len(texts) == 0 {
		return nil
	}
	for _, list := range f.detectorLists() {
		*list = nil
	}
	for _, text := range texts {
		entry := detectorEntry{Detector: text}
		if strings.HasPrefix(strings.TrimSpace(text), "{") {
			entry = detectorEntry{}
			if err := yamlfile.Decode("--detector", []byte(text), &entry); err != nil {
				return err
			}
		}
		f.Detectors = append(f.Detectors, entry)
	}
	return nil
}
