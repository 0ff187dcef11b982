package cache

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"example.com/bake/pipeline/internal/atomicfile"
)

// TagFile marks a folder as a cache, for backup tools and for bake's own globs.
const TagFile = "CACHEDIR.TAG"

const tagText = `Signature: 8a477f597d28d172789f06886806bc55
# This folder is bake's cache. Deleting it costs only time: run "bake cache clear".
`

// touchAfter is how stale an entry's time of last use may get. Touching on
// every hit would turn each read into a write.
const touchAfter = time.Hour

// A Dir is a cache in a folder.
type Dir struct {
	root     string
	readOnly bool
	written  atomic.Int64
}

// OpenDir returns the cache at root, which is created on the first write.
func OpenDir(root string, readOnly bool) *Dir {
	return &Dir{root: root, readOnly: readOnly}
}

// Get returns a sealed entry, unchecked.
func (d *Dir) Get(key Key) ([]byte, error) {
	path := d.path(key)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrAbsent
	} else if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, ErrDamaged
	}
	if now := time.Now(); !d.readOnly && now.Sub(info.ModTime()) > touchAfter {
		_ = os.Chtimes(path, now, now) // at worst the entry is pruned early
	}
	entry, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrAbsent
	}
	return entry, err
}

// Has reports whether there is an entry for key, whole or not.
func (d *Dir) Has(key Key) (bool, error) {
	_, err := os.Lstat(d.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// Put stores a sealed entry. It doesn't sync, since a torn entry is only a miss.
func (d *Dir) Put(key Key, entry []byte) error {
	if d.readOnly {
		return nil
	}
	path := d.path(key)
	if _, err := os.Lstat(filepath.Dir(path)); err != nil {
		if err := d.prepare(path); err != nil {
			return err
		}
	}
	err := d.write(path, entry)
	if err != nil && d.prepare(path) == nil {
		err = d.write(path, entry) // the cache was cleared meanwhile, or something lay in the way
	}
	if err == nil {
		d.written.Add(int64(len(entry)))
	}
	return err
}

func (d *Dir) write(path string, data []byte) error {
	return atomicfile.Write(path, atomicfile.Options{TempDir: d.tempDir()}, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// prepare makes room for an entry. The tag comes first, so that a glob never sees an untagged entry.
func (d *Dir) prepare(path string) error {
	if err := os.MkdirAll(d.tempDir(), 0o777); err != nil {
		return err
	}
	if err := d.tag(); err != nil {
		return err
	}
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		os.Remove(path)
	}
	return os.MkdirAll(filepath.Dir(path), 0o777)
}

func (d *Dir) tag() error {
	path := filepath.Join(d.root, layout, TagFile)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	return d.write(path, []byte(tagText))
}

// Sweep removes what killed processes left half written, and restores a lost tag.
func (d *Dir) Sweep() {
	if _, err := os.Lstat(d.tempDir()); err == nil && !d.readOnly {
		atomicfile.Sweep(d.tempDir())
		_ = d.tag() // a write would report the fault
	}
}

func (d *Dir) path(key Key) string { return filepath.Join(d.root, entryPath(key)) }
func (d *Dir) tempDir() string     { return filepath.Join(d.root, layout, "tmp") }
