package experiments

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A Study is a piece of research that experiments can ask for by name. The runner
// knows only those in [Options.Studies]; report.Studies has the built-in ones.
type Study interface {
	// Name is what the key study calls it.
	Name() string
	// Learners are the methods that it adds, which the key learners may name.
	Learners() []detectors.Method
}

// checkStudy refuses a name that none of the studies has. With none, nothing is analysed.
func (f *file) checkStudy(studies []Study) error {
	var names []string
	for _, study := range studies {
		names = append(names, study.Name())
	}
	if study := f.Study; study.Value != "" && names != nil && !slices.Contains(names, strings.ToLower(study.Value)) {
		return study.Wrap(suggest.Unknown("study", study.Value, names))
	}
	return nil
}

func (p *planner) learner(text string) (*setting, error) {
	spec, err := detectors.ParseSpec(text)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, study := range p.options.Studies {
		for _, method := range study.Learners() {
			if names = append(names, method.Name); method.Name == spec.Name {
				instance, err := method.Make(spec)
				return &setting{Instance: instance, spec: spec.String(), key: hash("learner", spec.String())}, err
			}
		}
	}
	return nil, suggest.Unknown("learner", spec.Name, names)
}
