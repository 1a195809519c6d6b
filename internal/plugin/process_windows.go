package plugin

import (
	"os/exec"
	"strconv"
)

// ownChildren makes cmd's whole tree end if it is cancelled. Once cmd has
// ended its tree cannot be found, so the returned function does nothing.
func ownChildren(cmd *exec.Cmd) (end func()) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
