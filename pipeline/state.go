package pipeline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"slices"

	"example.com/bake/pipeline/internal/cache"
	"example.com/bake/pipeline/internal/source"
)

// A state is the last build of one manifest on this machine. It lets the next
// one skip hashing, say why a job ran, and stop at once if nothing changed.
// Without it a build is slower, but no different.
type state struct {
	Form     int
	Identity string
	// Request covers all that the outcome depends on besides the sources.
	// It is zero if that build can't be repeated, as when the disk was full.
	Request     cache.Key
	SharedWith  string // the shared cache that got all of its results
	Sources     source.Record
	Jobs        []jobRecord // sorted by name
	Diagnostics []Diagnostic
	Archive     archiveRecord

	uses map[string]Use // for a watcher; not saved
}

// stateForm rises when a field of state changes its meaning.
const stateForm = 1

type jobRecord struct {
	Name         string
	Options, Key cache.Key
}

type archiveRecord struct {
	Path   string // empty if the build failed
	Bytes  int64
	SHA256 [sha256.Size]byte
	Stamp  source.Stamp
}

func (s *state) job(name string) (jobRecord, bool) {
	i, ok := slices.BinarySearchFunc(s.Jobs, name, func(j jobRecord, name string) int { return cmp.Compare(j.Name, name) })
	if !ok {
		return jobRecord{}, false
	}
	return s.Jobs[i], true
}

func stateKey(target Target) cache.Key {
	return sha256.Sum256([]byte("state " + absolute(target.Manifest)))
}

func (e *Engine) request(target Target) cache.Key {
	return sha256.Sum256(fmt.Appendf(nil, "%q %v", []string{
		identity(), target.Manifest, target.OutputDir, absolute(target.OutputDir), target.Settings, e.store.sharedWith(),
	}, []any{e.options.Strict, e.options.Shard}))
}

func (e *Engine) loadState(target Target) *state {
	s, miss := decode[state](e.store.getLocal(stateKey(target)))
	if miss != nil || s.Form != stateForm {
		return new(state)
	}
	return &s
}

func (e *Engine) saveState(target Target, s *state) {
	if !e.store.writable() {
		return
	}
	s.Form = stateForm
	var payload bytes.Buffer
	if gob.NewEncoder(&payload).Encode(s) == nil {
		key := stateKey(target)
		e.store.putLocal(key, cache.Seal(key, payload.Bytes()))
	}
}
