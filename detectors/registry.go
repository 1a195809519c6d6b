package detectors

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/driftbench/driftbench/internal/suggest"
)

// A Method is a named kind of detector, as `driftbench list detectors` shows it.
type Method struct {
	Name string
	// Idea says in a sentence how it works.
	Idea string
	// Paper is the source of the method, if it has one.
	Paper string
	// Timing holds unless the detector has a Timing method of its own.
	Timing Timing
	// New returns a detector with default settings, and binds them to p so that
	// a spec can change them. If the detector has a method `Validate() error`,
	// that is called once they are set.
	New func(p *Params) Detector
}

// Params describes the method's parameters, with their defaults.
func (m Method) Params() []Param {
	var p Params
	m.New(&p)
	return p.bound
}

var registry = struct {
	sync.RWMutex
	methods map[string]Method
}{methods: map[string]Method{}}

// Register makes a method available to [New], and so to the command line.
// It panics if the name is taken.
func Register(m Method) {
	registry.Lock()
	defer registry.Unlock()
	if _, taken := registry.methods[m.Name]; taken {
		panic("detectors: two methods are named " + m.Name)
	}
	registry.methods[m.Name] = m
}

// Names returns the names of the registered methods, sorted.
func Names() []string {
	registry.RLock()
	defer registry.RUnlock()
	return slices.Sorted(maps.Keys(registry.methods))
}

// Lookup returns the registered method of that name.
func Lookup(name string) (Method, bool) {
	registry.RLock()
	defer registry.RUnlock()
	m, ok := registry.methods[name]
	return m, ok
}

// An Instance is a detector together with the spec that made it.
type Instance struct {
	Detector
	Spec   Spec
	Timing Timing
	// Settings holds the value of every parameter, defaults included.
	Settings map[string]string
}

// New makes the registered detector that a spec such as "emd:stride=10" describes.
func New(text string) (*Instance, error) {
	spec, err := ParseSpec(text)
	if err != nil {
		return nil, err
	}
	method, ok := Lookup(spec.Name)
	if !ok {
		return nil, suggest.Unknown("detector", spec.Name, Names())
	}
	return method.Make(spec)
}

// Make returns the method's detector with the settings of a spec. The method
// need not be registered.
func (m Method) Make(spec Spec) (made *Instance, err error) {
	var params Params
	made = &Instance{Detector: m.New(&params), Spec: spec, Timing: m.Timing}
	made.Settings, err = params.apply(spec.Settings)
	if checked, ok := made.Detector.(interface{ Validate() error }); ok && err == nil {
		err = checked.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("detector %s: %w", spec.Name, err)
	}
	if timed, ok := made.Detector.(interface{ Timing() Timing }); ok {
		made.Timing = timed.Timing()
	}
	return made, nil
}
