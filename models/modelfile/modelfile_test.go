package modelfile_test

import (
	"testing"

	"github.com/driftbench/driftbench/models/modelfile"
)

func TestBuiltinModelsLeaveNothingToDefaults(t *testing.T) {
	for _, name := range modelfile.Names() {
		m, err := modelfile.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Notes) > 0 {
			t.Errorf("%s: %q", name, m.Notes)
		}
	}
}
