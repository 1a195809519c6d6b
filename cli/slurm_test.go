//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestSlurm runs on the cluster that .ci/slurm starts, and else on stand-in scripts.
func TestSlurm(t *testing.T) {
	cluster := os.Getenv("DRIFTBENCH_SLURM") != ""
	standIns, err := filepath.Abs("testdata/slurm/stand-ins")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:       "testdata/slurm",
		Condition: func(name string) (bool, error) { return name == "cluster" && cluster, nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			if cluster {
				env.Setenv("SLURM_CONF", os.Getenv("SLURM_CONF"))
			} else {
				env.Setenv("PATH", standIns+":"+env.Getenv("PATH"))
			}
			return nil
		},
	})
}
