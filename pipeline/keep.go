package pipeline

import (
	"cmp"
	"slices"
	"sync"

	"example.com/bake/pipeline/internal/source"
)

// A Use says what a source file is for. Only such files are kept when they break.
type Use struct {
	Subjects []string // the names of what it goes into
	Watched  bool     // if no use is, the file stays as it was when first read
}

// A Kept is a source for which a watcher gives its last good bytes.
type Kept struct {
	File     string
	Subjects []string
	Reason   string
}

// Watching reports whether the build is a watcher's, and so wants [Build.Use] and may have [Build.Kept].
func (b *Build) Watching() bool { return b.copies != nil }

// Use records what a file is for.
func (b *Build) Use(file string, use Use) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.uses[file]
	subjects := slices.Concat(before.Subjects, use.Subjects)
	slices.Sort(subjects)
	b.uses[file] = Use{slices.Compact(subjects), before.Watched || use.Watched}
}

// Kept lists the sources that this build read as they last were good, sorted.
// An archive must say so, or it could be shipped.
func (b *Build) Kept() (kept []Kept) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for file, reason := range b.kept {
		if use, used := b.uses[file]; used {
			kept = append(kept, Kept{file, append([]string{}, use.Subjects...), reason})
		}
	}
	slices.SortFunc(kept, func(a, b Kept) int { return cmp.Compare(a.File, b.File) })
	return kept
}

// copiesInMemory is how much of its sources a watcher holds before it spools them.
const copiesInMemory = 32 << 20

// copies are the bytes of a watched manifest's sources: at most two versions of each.
type copies struct {
	spool  spool
	mu     sync.Mutex
	good   map[string]sourceCopy // in the last archive
	latest map[string]sourceCopy // read since, and different
}

type sourceCopy struct {
	digest source.Digest
	blob   *Blob
}

func newCopies() *copies {
	return &copies{spool: spool{budget: copiesInMemory}, good: map[string]sourceCopy{}, latest: map[string]sourceCopy{}}
}

// noteRead is told of every read, so that the copy is of the very bytes that were baked.
func (c *copies) noteRead(path string, digest source.Digest, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.good[path].digest != digest && c.latest[path].digest != digest {
		drop(c.latest, path)
		c.latest[path] = sourceCopy{digest, c.spool.keep(data, false)}
	}
}

func drop(from map[string]sourceCopy, path string) {
	if old, ok := from[path]; ok {
		old.blob.Release()
		delete(from, path)
	}
}

func (s sourceCopy) bytes() ([]byte, error) { return s.blob.Range(0, s.blob.Size(), new([]byte)) }

func (c *copies) substitutes(kept map[string]string) map[string]source.Substitute {
	substitutes := map[string]source.Substitute{}
	for path := range kept {
		if good, ok := c.good[path]; ok {
			substitutes[path] = source.Substitute{Digest: good.digest, Size: int64(good.blob.Size()), Read: good.bytes}
		}
	}
	return substitutes
}

// accept makes the sources of a written archive the good ones, and returns
// the files that this changed or added, and those that it dropped.
func (c *copies) accept(record *source.Record) (changed, removed []string) {
	for _, f := range record.Files {
		if latest, ok := c.latest[f.Path]; ok && latest.digest == f.Digest {
			drop(c.good, f.Path)
			c.good[f.Path], changed = latest, append(changed, f.Path)
			delete(c.latest, f.Path)
		} else if good, ok := c.good[f.Path]; ok && good.digest != f.Digest {
			drop(c.good, f.Path) // it is gone, and the build did without it
			removed = append(removed, f.Path)
		}
	}
	for _, versions := range []map[string]sourceCopy{c.good, c.latest} {
		for path := range versions {
			if _, used := record.File(path); !used {
				if _, was := c.good[path]; was {
					removed = append(removed, path)
				}
				drop(versions, path)
			}
		}
	}
	slices.Sort(removed)
	return changed, removed
}
