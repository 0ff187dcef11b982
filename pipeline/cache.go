package pipeline

import (
	"context"
	"time"

	"example.com/bake/pipeline/internal/cache"
)

// DefaultCacheBytes is the size that a local cache trims itself to.
const DefaultCacheBytes = 5_000_000_000

// CheckSharedCache says what is wrong with the form of [Options.SharedCache].
func CheckSharedCache(location string) error { return cache.CheckLocation(location) }

// A Cache is a cache folder, for looking after. It deletes only what bake wrote.
type Cache struct{ dir *cache.Dir }

// A Usage counts cache entries.
type Usage struct {
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
}

// OpenCache returns the cache in a folder, which needn't exist.
func OpenCache(dir string) Cache { return Cache{cache.OpenDir(dir, false)} }

// Usage counts all entries.
func (c Cache) Usage() (Usage, error) { return usageOf(c.dir.Entries()) }

// Verify removes the damaged entries, and counts them.
func (c Cache) Verify(ctx context.Context) (Usage, error) { return usageOf(c.dir.Verify(ctx)) }

// Prune removes the entries last used before a time, and then the oldest until
// at most maxBytes are left. It counts what it removed.
func (c Cache) Prune(before time.Time, maxBytes int64) (Usage, error) {
	return usageOf(c.dir.Prune(before, maxBytes))
}

// Clear removes all entries, and counts them.
func (c Cache) Clear() (Usage, error) { return usageOf(c.dir.Clear()) }

func usageOf(entries []cache.Entry, err error) (Usage, error) {
	return Usage{len(entries), cache.Size(entries)}, err
}
