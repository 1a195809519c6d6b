// Package modelfile reads models that are ready to simulate.
package modelfile

import (
	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/models"
)

// Load returns a built-in model by name, or the model in a BPMN file, with the
// given YAML or Prosimos JSON parameter files laid over it in order.
func Load(nameOrPath string, parameterFiles ...string) (*models.Model, error) {
	s := loader.Named(nameOrPath)
	for _, file := range parameterFiles {
		s.Parameters = append(s.Parameters, loader.Layer{File: file})
	}
	return s.Load(loader.Options{})
}
