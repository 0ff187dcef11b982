package pipeline

import (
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
}

// Keep takes over data, which the caller must not change.
func (b *Build) Keep(data []byte) *Blob {
	blob := &Blob{spool: &b.spool, size: len(data)}
	if !b.spool.write(blob, data) {
		blob.data = data
	}
	return blob
}

// KeepCopy is Keep for data that the caller will reuse.
func (b *Build) KeepCopy(data []byte) *Blob {
	blob := &Blob{spool: &b.spool, size: len(data)}
	if !b.spool.write(blob, data) {
		blob.data = append([]byte{}, data...)
	}
	return blob
}

// write reports false if data is to stay in memory: it fits the budget, or the disk is full.
func (s *spool) write(blob *Blob, data []byte) bool {
	s.mu.Lock()
	if s.inMemory+int64(len(data)) <= s.budget || !s.open() {
		s.inMemory += int64(len(data))
		s.mu.Unlock()
		return false
	}
	blob.offset = s.end
	s.end += int64(len(data))
	s.mu.Unlock()
	if _, err := s.file.WriteAt(data, blob.offset); err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.broken = true
		s.inMemory += int64(len(data))
		return false
	}
	return true
}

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

// Release gives the blob's memory back to the budget. The blob can't be read afterwards.
func (b *Blob) Release() {
	b.spool.mu.Lock()
	defer b.spool.mu.Unlock()
	b.spool.inMemory -= int64(len(b.data))
	b.data, b.size = nil, 0
}
