// Package plugin runs a program in any language as a detector. The program is
// either called for each job, as
//
//	COMMAND LOG KEY=VALUE...
//
// or it is a worker, which is started once and reads job after job from its
// standard input. Both answer in JSON. LOG is a temporary file whose cases are
// filtered, in order and numbered from 0, with leading zeros. See docs/plugins.md.
//
// A [Resolver] makes the detectors. To run many jobs, a [Host] keeps the workers
// alive and [Files] holds each log.
package plugin

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/suggest"
)

// pathPrefix begins the name of a plug-in that is found on the PATH.
const pathPrefix = "driftbench-"

// A Resolver makes detectors from specs. The zero Resolver knows the registered
// detectors, and programs named driftbench-NAME on the PATH.
type Resolver struct {
	commands     map[string][]string
	workers      map[string]bool
	fingerprints map[string]func() (string, error) // by the paths that they cover
}

// NewResolver returns a Resolver that also knows some plug-ins, each written as
// for [Resolver.Add]: those that are started for each job, and workers.
func NewResolver(plugins, workers []string) (*Resolver, error) {
	r := &Resolver{}
	for i, definition := range slices.Concat(plugins, workers) {
		if err := r.add(definition, i >= len(plugins)); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Add defines a plug-in that is started for each job, from the text NAME=COMMAND.
// No shell reads the command: it is split at spaces, except inside single or double quotes.
func (r *Resolver) Add(definition string) error { return r.add(definition, false) }

func (r *Resolver) add(definition string, isWorker bool) error {
	name, command, _ := strings.Cut(definition, "=")
	spec, err := detectors.ParseSpec(name)
	if err != nil || len(spec.Settings) > 0 || strings.TrimSpace(command) == "" {
		return fmt.Errorf(`plug-in %q is not NAME=COMMAND; write it like mine="python3 mine.py"`, definition)
	}
	if _, registered := detectors.Lookup(spec.Name); registered || r.commands[spec.Name] != nil {
		return fmt.Errorf("there is already a detector named %s; give the plug-in another name", spec.Name)
	}
	words, err := splitCommand(command)
	if err == nil {
		_, err = exec.LookPath(words[0])
	}
	if err != nil {
		return fmt.Errorf(`plug-in %s: %w; write its command like "python3 mine.py" or ./mine`, spec.Name, err)
	}
	if r.commands == nil {
		r.commands, r.workers = map[string][]string{}, map[string]bool{}
	}
	r.commands[spec.Name], r.workers[spec.Name] = words, isWorker
	inputs.Add(namedPaths(words)...)
	return nil
}

// Names returns the names that are defined, sorted.
func (r Resolver) Names() []string { return slices.Sorted(maps.Keys(r.commands)) }

// New makes the detector that a spec describes: a registered one, else one that
// Add has defined, else one on the PATH. A spec cannot name any other program.
//
// A plug-in is given all the spec's settings but three. log-format is csv, xes,
// xes-lifecycle, parquet or arrow (by default what a worker asks for, else csv);
// version is for [Version]; and timing is windowed (the default), online or offline.
func (r Resolver) New(text string) (*detectors.Instance, error) {
	spec, err := detectors.ParseSpec(text)
	if err != nil {
		return nil, err
	}
	if method, registered := detectors.Lookup(spec.Name); registered {
		return method.Make(spec)
	}
	command := r.commands[spec.Name]
	if command == nil {
		path, err := exec.LookPath(pathPrefix + spec.Name)
		if err != nil {
			unknown := suggest.Unknown("detector", spec.Name, append(detectors.Names(), r.Names()...))
			return nil, fmt.Errorf("%w (for your own, add --plugin %s=COMMAND or put %s on the PATH)", unknown, spec.Name, pathPrefix+spec.Name)
		}
		command = []string{path}
	}
	return method(command, r.workers[spec.Name], spec).Make(spec)
}

// method describes a program that takes whichever settings spec has.
func method(command []string, isWorker bool, spec detectors.Spec) detectors.Method {
	return detectors.Method{Name: spec.Name, New: func(params *detectors.Params) detectors.Detector {
		p := &program{name: spec.Name, command: command, isWorker: isWorker, timing: detectors.Windowed}
		detectors.Choice(params, &p.format, "log-format", "the log's format", logFormats...)
		detectors.Choice(params, &p.timing, "timing", "what its alarms need", detectors.Online, detectors.Windowed, detectors.Offline)
		params.String(&p.version, "version", "lets a run reuse its results")
		for _, s := range spec.Settings {
			if !slices.Contains([]string{"log-format", "timing", "version"}, s.Key) {
				params.String(new(string), s.Key, "")
				p.settings = append(p.settings, s)
			}
		}
		p.named = namedPaths(slices.Concat(command, p.arguments()))
		inputs.Add(p.named...)
		return p
	}}
}

// Version reports whether a detector is a plug-in, and returns the version that
// its spec gives it. The results of a plug-in with no version must not be reused,
// as its [Resolver.Fingerprint] does not cover the code that its files load.
func Version(d *detectors.Instance) (version string, isPlugin bool) {
	if p, ok := d.Detector.(*program); ok {
		return p.version, true
	}
	return "", false
}

var (
	commandWord = regexp.MustCompile(`(?:[^\s"']|"[^"]*"|'[^']*')+`)
	quotedPart  = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// splitCommand leaves backslashes alone, as Windows paths have them.
func splitCommand(command string) ([]string, error) {
	if strings.TrimSpace(commandWord.ReplaceAllString(command, "")) != "" {
		return nil, errors.New("a quote is not closed")
	}
	words := commandWord.FindAllString(command, -1)
	for i, word := range words {
		words[i] = quotedPart.ReplaceAllString(word, "$1$2")
	}
	if len(words) == 0 {
		return nil, errors.New("there is no program")
	}
	return words, nil
}
