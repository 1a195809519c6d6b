package emd

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// inParallel hands the tasks 0 to n-1, in order, to workers that are numbered
// from 0. It stops at an error or when ctx ends. A panic becomes an error here,
// since the caller cannot recover one in another goroutine.
func inParallel(ctx context.Context, workers, n int, do func(worker, task int) error) error {
	group, running := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for worker := range min(workers, n) {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("the detector panicked: %v", cause)
				}
			}()
			for task := int(taken.Add(1)) - 1; task < n && running.Err() == nil; task = int(taken.Add(1)) - 1 {
				if err := do(worker, task); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
