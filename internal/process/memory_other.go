//go:build !linux

package process

import "os"

// MeasurePeak returns a function that gives 0, as only Linux can tell the peak
// memory of a part of a process's life.
func MeasurePeak(int) func() int64 { return func() int64 { return 0 } }

// MeasureOwnPeak is [MeasurePeak] for this process.
func MeasureOwnPeak() func() int64 { return MeasurePeak(0) }

// WatchPeak returns a function that gives the peak memory of a child that has
// ended, in bytes, or 0 where the system does not say.
func WatchPeak(int) func(*os.ProcessState) int64 { return peakBytes }
