// Package testenv tells tests what they may use beyond the checkout.
package testenv

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// Shared returns a path in the folder of public data and reference values,
// which DRIFTBENCH_SHARED names. It skips the test if that is unset.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("DRIFTBENCH_SHARED")
	if root == "" {
		t.Skip("set DRIFTBENCH_SHARED to the folder of public data to run this test")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// Seeds returns how many seeds a long test of quality takes: all of them, or the
// first DRIFTBENCH_SEEDS, which runs it even without DRIFTBENCH_LONG.
func Seeds(t testing.TB, all int) int {
	t.Helper()
	if cut, _ := strconv.Atoi(os.Getenv("DRIFTBENCH_SEEDS")); cut > 0 {
		return min(cut, all)
	}
	Long(t)
	return all
}

// Long skips a test that takes too long for `go test ./...`, such as a
// false-alarm rate over hundreds of logs, unless DRIFTBENCH_LONG is set.
func Long(t testing.TB) {
	t.Helper()
	if os.Getenv("DRIFTBENCH_LONG") == "" {
		t.Skip("set DRIFTBENCH_LONG=1 to run this test")
	}
}
