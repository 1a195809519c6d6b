//go:build unix

package plugin

import (
	"os/exec"
	"syscall"
)

// ownChildren gives cmd a process group of its own, which ends when cmd is
// cancelled or the returned function is called.
func ownChildren(cmd *exec.Cmd) (end func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() { _ = cmd.Cancel() } // fails if nothing is left
}
