package pipeline

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestNestedLoopsKeepToTheLimit(t *testing.T) {
	for _, workers := range []int{1, 2, 5} {
		p := make(pool, workers)
		var working, calls atomic.Int64
		p.acquire()
		err := p.each(t.Context(), 7, func(int) error {
			return p.each(t.Context(), 9, func(int) error {
				defer working.Add(-1)
				calls.Add(1)
				if working.Add(1) > int64(workers) {
					return errors.New("too many at once")
				}
				runtime.Gosched()
				return nil
			})
		})
		if err != nil || calls.Load() != 63 || len(p) != 1 {
			t.Errorf("%d workers: %v after %d calls, with %d slots held", workers, err, calls.Load(), len(p))
		}
	}
}

// One long unit must still spread over all workers: this would hang otherwise.
func TestInnerLoopGetsIdleWorkers(t *testing.T) {
	p := make(pool, 3)
	var together sync.WaitGroup
	together.Add(3)
	p.acquire()
	err := p.each(t.Context(), 2, func(unit int) error {
		return p.each(t.Context(), 3*unit, func(int) error {
			together.Done()
			together.Wait()
			return nil
		})
	})
	if err != nil {
		t.Error(err)
	}
}

func TestPanicBecomesADiagnostic(t *testing.T) {
	result, err := New(Options{Workers: 2}).Build(t.Context(), Target{Manifest: "m.yaml", OutputDir: t.TempDir(), Bake: func(b *Build) (*Archive, error) {
		return nil, b.Each(4, func(int) error { panic("oops") })
	}})
	if err != nil || !result.Failed() || result.Diagnostics[0].Message != "internal error: oops" {
		t.Errorf("got %+v, %v", result, err)
	}
}
