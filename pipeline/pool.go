package pipeline

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A pool lets a fixed number of goroutines work at once, however deeply their
// loops nest. Whoever works holds a slot, and gives it up while waiting.
type pool chan struct{}

func (p pool) acquire() { p <- struct{}{} }
func (p pool) release() { <-p }

// each calls do for 0 to n-1, started in that order. The caller holds a slot.
func (p pool) each(ctx context.Context, n int, do func(i int) error) error {
	var next atomic.Int64
	work := func(ctx context.Context) error {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := guard(func() error { return do(int(i)) }); err != nil {
				return err
			}
		}
		return nil
	}
	if n <= 1 || cap(p) == 1 {
		return work(ctx)
	}

	group, groupCtx := errgroup.WithContext(ctx)
	// Workers that get no slot before the items run out must not hold up the caller.
	wanted, drained := context.WithCancel(groupCtx)
	defer drained()
	for range min(n, cap(p)) - 1 {
		group.Go(func() error {
			select {
			case p <- struct{}{}:
				defer p.release()
				return work(groupCtx)
			case <-wanted.Done():
				return nil
			}
		})
	}
	group.Go(func() error {
		defer p.release() // the caller's slot
		defer drained()
		return work(groupCtx)
	})
	defer p.acquire()
	return group.Wait()
}

// A crash is a panic in a stage: always a bug in bake, but no reason to lose the other manifests.
type crash struct {
	value any
	stack []byte
}

func (c *crash) Error() string { return fmt.Sprintf("internal error: %v", c.value) }

func guard(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &crash{value, debug.Stack()}
		}
	}()
	return do()
}
