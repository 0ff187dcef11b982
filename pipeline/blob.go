package pipeline

import (
	"math/bits"
	"os"
	"slices"
	"sync"
)

// spoolAfter is how many bytes of blobs a build holds in memory. It covers the
// trimmed pixels of about ten thousand sprites.
const spoolAfter = 128 << 20

// A Blob is bytes that a later step needs. Past a budget they wait in a
// temporary file, so that memory doesn't grow with the project.
type Blob struct {
	spool  *spool
	data   []byte // nil if spooled
	offset int64
	size   int
}

type spool struct {
	mu       sync.Mutex
	budget   int64
	inMemory int64
	file     *os.File
	end      int64
	broken   bool
	free     [bits.UintSize][]int64 // offsets of released room, by size class
}

// Keep takes over data, which the caller must not change.
func (b *Build) Keep(data []byte) *Blob { return b.spool.keep(data, false) }

// KeepCopy is Keep for data that the caller will reuse.
func (b *Build) KeepCopy(data []byte) *Blob { return b.spool.keep(data, true) }

func (s *spool) keep(data []byte, borrowed bool) *Blob {
	blob := &Blob{spool: s, size: len(data)}
	if s.reserve(blob) {
		if _, err := s.file.WriteAt(data, blob.offset); err == nil {
			return blob
		}
		s.mu.Lock()
		s.broken, s.inMemory = true, s.inMemory+int64(len(data)) // a full disk costs memory, not the build
		s.mu.Unlock()
	}
	if blob.data = data; borrowed {
		blob.data = append([]byte{}, data...)
	}
	return blob
}

// reserve finds room in the file, or reports false for a blob that stays in memory.
func (s *spool) reserve(blob *Blob) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if blob.size == 0 || s.inMemory+int64(blob.size) <= s.budget || !s.open() {
		s.inMemory += int64(blob.size)
		return false
	}
	class := blob.sizeClass()
	if free := s.free[class]; len(free) > 0 {
		blob.offset, s.free[class] = free[len(free)-1], free[:len(free)-1]
	} else {
		blob.offset, s.end = s.end, s.end+1<<class
	}
	return true
}

// sizeClass rounds room up to a power of two, so that released room fits later blobs.
func (b *Blob) sizeClass() int { return bits.Len(uint(b.size - 1)) }

func (s *spool) open() bool {
	if s.file == nil && !s.broken {
		file, err := os.CreateTemp("", "bake-spool-")
		if s.file, s.broken = file, err != nil; err == nil {
			os.Remove(file.Name()) // where the OS allows it, not even a kill leaves the file
		}
	}
	return !s.broken
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}

// Size returns the blob's length.
func (b *Blob) Size() int { return b.size }

// Range returns a part of the blob, which the caller must not change.
// If that has to be read back, it lies in scratch.
func (b *Blob) Range(from, to int, scratch *[]byte) ([]byte, error) {
	if b.data != nil || b.size == 0 {
		return b.data[from:to], nil
	}
	*scratch = slices.Grow((*scratch)[:0], to-from)[:to-from]
	_, err := b.spool.file.ReadAt(*scratch, b.offset+int64(from))
	return *scratch, err
}

// Release gives the blob's room back. The blob can't be read afterwards.
func (b *Blob) Release() {
	b.spool.mu.Lock()
	defer b.spool.mu.Unlock()
	if b.spool.inMemory -= int64(len(b.data)); b.data == nil && b.size > 0 {
		b.spool.free[b.sizeClass()] = append(b.spool.free[b.sizeClass()], b.offset)
	}
	b.data, b.size = nil, 0
}
