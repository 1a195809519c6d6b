package cli_test

import (
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/driftbench/driftbench/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"driftbench": cli.Main})
}

// TestScripts runs testdata/*.txtar. A script may use `exits N COMMAND...`, and
// `[shared]` to guard lines that read $DRIFTBENCH_SHARED. $STORED is [stored].
func TestScripts(t *testing.T) {
	// Under nohup the commands would inherit an ignored SIGHUP; a handled one is reset for them.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	shared := os.Getenv("DRIFTBENCH_SHARED")
	testscript.Run(t, testscript.Params{
		Dir:       "testdata",
		Condition: func(name string) (bool, error) { return name == "shared" && shared != "", nil },
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("DRIFTBENCH_SHARED", shared)
			env.Setenv("STORED", must(filepath.Abs(stored)))
			return nil
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failure, ok := ts.Exec(args[1], args[2:]...).(interface{ ExitCode() int }); ok {
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
