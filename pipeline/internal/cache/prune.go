package cache

import (
	"context"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// An Entry is one file that bake wrote to a cache.
type Entry struct {
	Key     Key
	Bytes   int64
	LastUse time.Time // to within an hour
}

// tallyFile holds an estimate of the cache's size, so that a build needn't list it.
const tallyFile = "size"

// recountAfter corrects the estimate, which builds that run at once can undercount.
const recountAfter = 24 * time.Hour

// Entries lists the cache, least recently used first. Only an ordinary file
// with an entry's name, in that name's folder, counts: nothing else is ever deleted.
func (d *Dir) Entries() ([]Entry, error) {
	folders, err := os.ReadDir(filepath.Join(d.root, layout))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, folder := range folders {
		if !folder.IsDir() || len(folder.Name()) != 1 {
			continue
		}
		files, _ := os.ReadDir(filepath.Join(d.root, layout, folder.Name()))
		for _, file := range files {
			key, _ := hex.DecodeString(file.Name())
			if len(key) != len(Key{}) || entryPath(Key(key)) != layout+"/"+folder.Name()+"/"+file.Name() || !file.Type().IsRegular() {
				continue
			}
			if info, err := file.Info(); err == nil {
				entries = append(entries, Entry{Key(key), info.Size(), info.ModTime()})
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.LastUse.Compare(b.LastUse) })
	return entries, err
}

// Size adds up entries.
func Size(entries []Entry) (bytes int64) {
	for _, e := range entries {
		bytes += e.Bytes
	}
	return bytes
}

// Prune removes the entries last used before a time, and then the oldest until
// at most maxBytes are left. It returns those that it removed.
func (d *Dir) Prune(before time.Time, maxBytes int64) (removed []Entry, err error) {
	d.Sweep()
	entries, err := d.Entries()
	left := Size(entries)
	for _, e := range entries {
		if left <= maxBytes && !e.LastUse.Before(before) {
			break
		}
		if failed := os.Remove(d.path(e.Key)); failed != nil && !errors.Is(failed, fs.ErrNotExist) {
			err = failed
			continue
		}
		left, removed = left-e.Bytes, append(removed, e)
	}
	if len(entries) > 0 {
		d.saveTally(left, time.Now())
	}
	return removed, err
}

// Clear removes every entry, and then bake's own folders if nothing else is in them.
func (d *Dir) Clear() ([]Entry, error) {
	removed, err := d.Prune(time.Time{}, -1)
	top := filepath.Join(d.root, layout)
	for _, folder := range "0123456789abcdef" {
		removeEmpty(filepath.Join(top, string(folder)))
	}
	removeEmpty(d.tempDir())
	if tag, _ := os.ReadFile(filepath.Join(top, TagFile)); string(tag) == tagText {
		os.Remove(filepath.Join(top, tallyFile))
		if left, _ := os.ReadDir(top); len(left) == 1 {
			os.Remove(filepath.Join(top, TagFile))
			removeEmpty(top)
		}
	}
	return removed, err
}

func removeEmpty(dir string) {
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		os.Remove(dir)
	}
}

// Verify reads every entry, and removes and returns those that are damaged.
func (d *Dir) Verify(ctx context.Context) (damaged []Entry, err error) {
	entries, err := d.Entries()
	for _, e := range entries {
		if ctx.Err() != nil {
			return damaged, ctx.Err()
		}
		sealed, failed := os.ReadFile(d.path(e.Key))
		if _, broken := Unseal(e.Key, sealed); failed == nil && broken != nil {
			damaged, failed = append(damaged, e), os.Remove(d.path(e.Key))
		}
		if failed != nil && !errors.Is(failed, fs.ErrNotExist) {
			err = failed
		}
	}
	return damaged, err
}

// Trim prunes the cache if what this process has written may have taken it past maxBytes.
func (d *Dir) Trim(maxBytes int64) {
	written := d.written.Swap(0)
	if written == 0 {
		return
	}
	path := filepath.Join(d.root, layout, tallyFile)
	text, _ := os.ReadFile(path)
	bytes, unreadable := strconv.ParseInt(string(text), 10, 64)
	if info, err := os.Stat(path); err == nil && unreadable == nil && bytes >= 0 && bytes <= maxBytes-written && time.Since(info.ModTime()) < recountAfter {
		d.saveTally(bytes+written, info.ModTime())
		return
	}
	entries, _ := d.Entries()
	if Size(entries) <= maxBytes {
		d.saveTally(Size(entries), time.Now())
		return
	}
	// Going well under the limit saves listing the cache after every build.
	_, _ = d.Prune(time.Time{}, maxBytes/5*4) // a failure costs only disk space
}

// saveTally keeps the time of the last true count as the file's own.
func (d *Dir) saveTally(bytes int64, counted time.Time) {
	path := filepath.Join(d.root, layout, tallyFile)
	if d.write(path, strconv.AppendInt(nil, bytes, 10)) == nil {
		_ = os.Chtimes(path, counted, counted)
	}
}
