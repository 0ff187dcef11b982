package pipeline

import (
	"context"
	"errors"
	"sync"

	"example.com/bake/pipeline/internal/cache"
	"example.com/bake/pipeline/internal/source"
)

var errCacheOff = errors.New("the cache is off")

// A store is the cache as jobs use it. Its troubles cost a warning, never the build.
type store struct {
	local    *cache.Dir // nil without a cache
	localDir string
	readOnly bool

	mu       sync.Mutex
	warned   bool
	warnings []Diagnostic
}

func newStore(options Options) *store {
	s := &store{localDir: options.CacheDir, readOnly: options.DryRun}
	if options.CacheDir != "" {
		s.local = cache.OpenDir(options.CacheDir, options.DryRun)
		s.local.Sweep()
	}
	return s
}

func (s *store) writable() bool { return s.local != nil && !s.readOnly }

func (s *store) get(_ context.Context, key cache.Key) (payload []byte, miss error) {
	return s.getLocal(key)
}

func (s *store) put(_ context.Context, key cache.Key, payload []byte) {
	s.putLocal(key, cache.Seal(key, payload))
}

func (s *store) getLocal(key cache.Key) (payload []byte, miss error) {
	if s.local == nil {
		return nil, errCacheOff
	}
	entry, err := s.local.Get(key)
	if err != nil {
		return nil, err
	}
	return cache.Unseal(key, entry)
}

func (s *store) putLocal(key cache.Key, entry []byte) {
	if s.local == nil {
		return
	}
	err := s.local.Put(key, entry)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil && !s.warned {
		s.warned = true
		s.warnings = append(s.warnings, Diagnostic{Severity: Warning, File: s.localDir,
			Message: "can't write to the cache: " + source.Reason(err),
			Hint:    "the build goes on, but the next will be no faster; choose another folder with --cache-dir"})
	}
}

// takeWarnings returns the warnings that no build has shown yet.
func (s *store) takeWarnings() []Diagnostic {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := s.warnings
	s.warnings = nil
	return warnings
}
