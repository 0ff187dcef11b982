package aseprite

import (
	"bytes"
	"compress/zlib"
	"io"
)

// maxDeflateRatio is DEFLATE's best case: a match of 258 bytes in two bits.
const maxDeflateRatio = 1032

// A blob is pixels or tiles, which are decompressed only when needed.
type blob struct {
	stored []byte
	raw    bool   // stored is not compressed
	size   int64  // of bytes, as the file claims
	bytes  []byte // nil until loaded
}

// plausible reports whether the stored bytes could give as many as are claimed.
func (b *blob) plausible() bool {
	if b.raw {
		return b.size <= int64(len(b.stored))
	}
	return b.size <= maxDeflateRatio*int64(len(b.stored))
}

// An inflater keeps zlib's window and tables from one blob to the next.
type inflater struct {
	source bytes.Reader
	stream io.ReadCloser
}

// load fills in the bytes of a plausible blob.
func (z *inflater) load(b *blob) error {
	switch {
	case b.bytes != nil || b.size == 0:
		return nil
	case b.raw:
		b.bytes = b.stored[:b.size]
		return nil
	}
	if err := z.open(b.stored); err != nil {
		return err
	}
	b.bytes = make([]byte, b.size)
	if _, err := io.ReadFull(z.stream, b.bytes); err != nil {
		return err
	}
	// The checksum is only compared at the end of the stream.
	_, err := io.Copy(io.Discard, z.stream)
	return err
}

func (z *inflater) open(stored []byte) (err error) {
	z.source.Reset(stored)
	if stream, ok := z.stream.(zlib.Resetter); ok {
		return stream.Reset(&z.source, nil)
	}
	z.stream, err = zlib.NewReader(&z.source)
	return err
}
