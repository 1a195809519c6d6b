package simulator

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
)

// scenarioFile and driftFile are the layout of a scenario's YAML.
type scenarioFile struct {
	Name         string                       `doc:"For tables and reports. By default the file's name."`
	Description  string                       `doc:"A line for tables and reports."`
	Salt         string                       `doc:"Mixed into the seed, so that scenarios do not share their random numbers."`
	Model        *loader.Source               `doc:"The process before any drift."`
	Log          *logSource                   `doc:"A real log to plant the drifts in, in place of a model."`
	Cases        ranged[int]                  `least:"1" doc:"How many cases arrive. By default 5000, or as many as the log has."`
	Start        date                         `doc:"When the first case arrives, counting those of a warm-up that is not auto. By default 2024-01-01."`
	WarmUp       warmUp                       `yaml:"warm_up" doc:"How many cases run before the log opens, or auto. By default 0, or auto for an export that shows earlier cases."`
	QueueLimit   yamlfile.At[int]             `yaml:"queue_limit" doc:"How many tasks may wait for one pool before the run fails. By default 100000."`
	Magnitude    ranged[magnitude]            `doc:"That of each drift that has none. By default 1."`
	Drifts       []driftFile                  `doc:"The changes to the process."`
	Noise        noise                        `most:"1" doc:"The share of events that are disturbed, a third in each of three ways; or the share of each way."`
	Coarsen      span                         `doc:"Times are rounded down to a multiple of this, such as 1h."`
	CompleteOnly bool                         `yaml:"complete_only" doc:"Leave start times out."`
	CutOff       bool                         `yaml:"cut_off" doc:"Short for export: cut-both, with a warm-up of 500 cases."`
	Export       yamlfile.At[Export]          `words:"whole cut-end cut-both completed closed" doc:"Which cases and events the log holds. By default whole."`
	Filter       yamlfile.At[eventlog.Filter] `doc:"What is kept of the log before detection."`
}

type driftFile struct {
	Pos          yamlfile.Pos
	Description  string                           `doc:"Replaces the description that the edits give the truth."`
	Perspectives []yamlfile.At[drift.Perspective] `words:"control-flow time resource data dependency" doc:"Replace those that the edits give the truth."`
	Shape        yamlfile.At[drift.Shape]         `words:"sudden gradual incremental recurring" doc:"How the change comes about. By default sudden."`
	At           placement                        `doc:"Where it begins: a case, a date, random, or {random: [FROM, TO]}."`
	Over         ranged[length]                   `doc:"How long it takes: cases such as 500, or a time such as 30d."`
	Every        ranged[length]                   `doc:"From one switch of a recurring drift to the next: cases, or a time."`
	Mixing       yamlfile.At[string]              `words:"linear exponential" doc:"The share of new cases after the part x of a gradual drift: x, as by default, or (1 − e^−5x) / (1 − e^−5)."`
	Scope        yamlfile.At[string]              `words:"new running" doc:"Whether it applies to new cases only, as by default, or to running ones too."`
	Habit        bool                             `doc:"Keep the drift out of the truth, as the normal state, such as steady wear between resets."`
	Magnitude    ranged[magnitude]                `doc:"How strong it is, where 1 is as written."`
	Model        *loader.Source                   `doc:"Another model, which replaces the present one with its parameters and earlier edits. To change only the flow, give both the same parameters."`
	Change       []edits.Edit                     `doc:"What changes: one edit, or a list."`
}

// Schema describes a scenario's file for editors.
func Schema() yamlfile.Schema {
	return yamlfile.FileSchema[scenarioFile]("A driftbench scenario: a process model or a real log, and the drifts that happen to it.")
}

// Parse reads a scenario from YAML, and the model files or the log that it names.
// They are looked for beside path, with which errors begin.
func Parse(path string, data []byte) (*Scenario, error) {
	var f scenarioFile
	if err := yamlfile.Decode(path, data, &f); err != nil {
		return nil, withHint(err)
	}
	files := &modelFiles{dir: filepath.Dir(path), read: map[string][]byte{}, digest: sha256.Sum256(data)}
	s, err := f.scenario(files)
	if err == nil {
		s.Name = cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		s.Digest = hex.EncodeToString(files.digest[:])
		err = s.Validate()
	}
	if err != nil {
		return nil, yamlfile.Pos{File: path}.Wrap(err)
	}
	return s, nil
}

// withHint says where the keys belong that people put at the top of a scenario.
func withHint(err error) error {
	if unknown, ok := errors.AsType[*suggest.UnknownError](err); ok && slices.Contains(unknown.Valid, "drifts") {
		switch unknown.Name {
		case "seed":
			return fmt.Errorf("%w (the seed is a flag, as in --seed 7)", err)
		case "parameters", "arrivals", "pools", "durations", "branches":
			return fmt.Errorf("%w (parameters go under model, as in model: {bpmn: FILE, parameters: {arrivals: 30m}})", err)
		}
	}
	return err
}

func (f *scenarioFile) scenario(files *modelFiles) (*Scenario, error) {
	s := &Scenario{
		Name: f.Name, Description: f.Description, Salt: f.Salt,
		Cases: f.Cases.from, CasesUpTo: f.Cases.to, Start: time.Time(f.Start), WarmUp: int(f.WarmUp), QueueLimit: f.QueueLimit.Value,
		Noise: f.Noise.level, NoiseMix: f.Noise.mix, Coarsen: time.Duration(f.Coarsen),
		CompleteOnly: f.CompleteOnly, CutOff: f.CutOff, Filter: f.Filter.Value, filterPos: f.Filter.Pos,
	}
	if f.Magnitude.to == 0 {
		s.Magnitude = float64(f.Magnitude.from)
	}
	cases, err := DefaultCases, error(nil)
	if f.Log != nil {
		if s.Log, err = f.Log.load(files.dir); err != nil {
			return nil, f.Log.Wrap(err)
		}
		cases = len(s.Log.Slots)
		files.cover(s.Log.Digest())
	}
	if f.Cases.Line == 0 {
		s.Cases = cases
	}
	err = cmp.Or(
		checkDriftCount(len(f.Drifts)),
		f.Cases.Wrap(checkCount("cases", s.Cases, 1)),
		f.QueueLimit.Wrap(checkCount("queue_limit", s.QueueLimit, 0)))
	if err != nil {
		return nil, err
	}
	if f.Export.Value != "" {
		if s.Export, err = choose("export", f.Export, exports...); err != nil {
			return nil, err
		}
	}
	if s.Model, err = files.load(f.Model, 0); err != nil {
		return nil, err
	}
	if f.Model != nil && f.Model.VariesBySeed() {
		s.ModelFor = func(seed uint64) (*models.Model, error) { return files.load(f.Model, salted(seed, f.Salt)) }
	}
	var spent budget
	for _, written := range f.Drifts {
		if f.Magnitude.to != 0 { // each drift draws its own
			written.Magnitude = cmp.Or(written.Magnitude, f.Magnitude)
		}
		d, err := written.drift(s.Cases, files)
		if err == nil && d.Model != nil {
			err = spent.add(d.Model)
		}
		if err != nil {
			return nil, written.Pos.Wrap(err)
		}
		s.Drifts = append(s.Drifts, d)
	}
	return s, nil
}

func (f driftFile) drift(cases int, files *modelFiles) (Drift, error) {
	d := Drift{
		Edits: f.Change, At: Place(f.At.within.from), Latest: Place(f.At.within.to),
		Over: Length(f.Over.from), OverUpTo: Length(f.Over.to), Every: Length(f.Every.from), EveryUpTo: Length(f.Every.to),
		Magnitude: float64(f.Magnitude.from), MagnitudeUpTo: float64(f.Magnitude.to), Description: f.Description, Habit: f.Habit, pos: f.Pos,
	}
	if f.At.anywhere {
		d.At.Case, d.Latest.Case = max(cases/4, 1), cases*3/4-max(d.Over.Cases, d.OverUpTo.Cases)
		if d.Latest.Case < d.At.Case {
			return d, fmt.Errorf("the drift does not fit in the middle half of the log; give a range, such as at: {random: [1, %d]}", cases/4)
		}
	}
	for _, written := range f.Perspectives {
		p, err := choose("perspective", written, perspectives...)
		if err != nil {
			return d, err
		}
		d.Perspectives = append(d.Perspectives, p)
	}
	shape, errShape := choose("shape", f.Shape, shapes...)
	mixing, errMixing := choose("mixing", f.Mixing, "linear", "exponential")
	scope, errScope := choose("scope", f.Scope, "new", "running")
	model, errModel := files.load(f.Model, 0)
	d.Shape, d.Exponential, d.Running, d.Model = shape, mixing == "exponential", scope == "running", model
	return d, cmp.Or(errShape, errMixing, errScope, errModel)
}

// choose returns the valid word that was written, in any letter case, or the
// first of them if none was.
func choose[T ~string](kind string, written yamlfile.At[T], valid ...T) (T, error) {
	word := cmp.Or(T(strings.ToLower(string(written.Value))), valid[0])
	return word, written.Wrap(oneOf(kind, word, valid))
}

// modelFiles reads each file once, so that a model made later for another seed
// comes from the same bytes that the digest covers.
type modelFiles struct {
	dir    string
	read   map[string][]byte
	digest [sha256.Size]byte
}

// load gives nil for no source.
func (m *modelFiles) load(source *loader.Source, seed uint64) (*models.Model, error) {
	if source == nil {
		return nil, nil
	}
	return source.Load(loader.Options{Dir: m.dir, Seed: seed, ReadFile: m.readFile})
}

func (m *modelFiles) readFile(path string) ([]byte, error) {
	if data, ok := m.read[path]; ok {
		return data, nil
	}
	data, err := loader.ReadFile(path)
	if err == nil {
		sum := sha256.Sum256(data)
		m.read[path] = data
		m.cover(sum[:])
	}
	return data, err
}

// cover adds the digest of a file to that of the scenario.
func (m *modelFiles) cover(digest []byte) { m.digest = sha256.Sum256(append(m.digest[:], digest...)) }
