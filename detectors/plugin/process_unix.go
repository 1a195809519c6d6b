//go:build unix

package plugin

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs cmd in a process group of its own, and ends the group
// when the command ends or is cancelled.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // fails if nothing is left
	return err
}
