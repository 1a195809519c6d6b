package process

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// MeasurePeak begins to measure a running process and its descendants. The
// function that it returns adds up the most resident memory that each of them
// has held since, in bytes. That is 0 where the system does not say.
func MeasurePeak(pid int) func() int64 { return measure(func() []string { return tree(pid) }) }

// MeasureOwnPeak is [MeasurePeak] for this process, without its descendants.
func MeasureOwnPeak() func() int64 { return measure(func() []string { return []string{self} }) }

const self = "/proc/self"

func measure(dirs func() []string) func() int64 {
	for _, dir := range dirs() {
		if os.WriteFile(dir+"/clear_refs", []byte("5"), 0) != nil { // resets the peak; see proc(5)
			return func() int64 { return 0 }
		}
	}
	return func() int64 { return peakOf(dirs()...) }
}

// WatchPeak is [MeasurePeak] for a child that has just started, and that is
// measured until it ends. Call the returned function then, with its state.
//
// The kernel's own figure starts from the size of the parent, so it counts only
// where it is greater. Below that, samples must do.
func WatchPeak(pid int) func(*os.ProcessState) int64 {
	inherited, ended, sampled := peakOf(self), make(chan struct{}), make(chan int64)
	go func() {
		var peak int64
		for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
			select {
			case <-time.After(pause):
				peak = max(peak, peakOf(tree(pid)...))
			case <-ended:
				sampled <- peak
				return
			}
		}
	}()
	return func(state *os.ProcessState) int64 {
		close(ended)
		peak := <-sampled
		if counted := peakBytes(state); counted > inherited+countingError {
			peak = max(peak, counted)
		}
		return peak
	}
}

// countingError allows for the pages that each processor has yet to add to a process's count.
const countingError = 4 << 20

// tree returns the folders in /proc of a process and its descendants.
func tree(pid int) []string {
	dirs := []string{"/proc/" + strconv.Itoa(pid)}
	for i := 0; i < len(dirs); i++ {
		lists, _ := filepath.Glob(dirs[i] + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list) // the thread may have ended
			for child := range strings.FieldsSeq(string(children)) {
				dirs = append(dirs, "/proc/"+child)
			}
		}
	}
	return dirs
}

func peakOf(dirs ...string) (sum int64) {
	for _, dir := range dirs {
		status, _ := os.ReadFile(dir + "/status") // a process that has ended adds nothing
		_, rest, _ := strings.Cut(string(status), "\nVmHWM:")
		number, _, _ := strings.Cut(rest, "kB")
		kilobytes, _ := strconv.ParseInt(strings.TrimSpace(number), 10, 64)
		sum += kilobytes << 10
	}
	return sum
}
