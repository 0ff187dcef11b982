package pipeline

import "slices"

// A build holds this many bytes in memory of working data, and as many of
// finished entries. It covers the trimmed pixels of some nine thousand sprites.
const spoolAfter = 80 << 20

// A Blob is bytes that a later step needs. Past a budget they wait in a
// temporary file, so that memory doesn't grow with the project.
type Blob struct {
	spool  *spool
	data   []byte  // nil if spooled
	extent *extent // where it is then
	start  int     // in the extent
	size   int
}

// Keep takes over data that the archive will hold. The caller must not change it.
func (b *Build) Keep(data []byte) *Blob { return b.made.keep(data, false) }

// KeepCopy keeps working data, whose memory the caller will reuse.
func (b *Build) KeepCopy(data []byte) *Blob { return b.working.keep(data, true) }

// Size returns the blob's length.
func (b *Blob) Size() int { return b.size }

// Range returns a part of the blob, which the caller must not change.
// If that has to be read back, it lies in scratch.
func (b *Blob) Range(from, to int, scratch *[]byte) ([]byte, error) {
	if b.extent == nil {
		return b.data[from:to], nil
	}
	*scratch = slices.Grow((*scratch)[:0], to-from)[:to-from]
	return *scratch, b.spool.read(*scratch, b.extent, b.start+from)
}

// Release gives the blob's room back. The blob can't be read afterwards.
func (b *Blob) Release() {
	b.spool.release(b)
	*b = Blob{spool: b.spool}
}
