// Package inflate decompresses DEFLATE (RFC 1951) from one whole buffer into
// another of known size.
//
// A sprite is a stream of a kilobyte or two, on which a streaming reader spends
// more time building tables and copying its window than decoding. Here the
// output is the window, and spare room after both buffers lets the inner loop
// move whole words without looking for their ends.
package inflate

import (
	"encoding/binary"
	"errors"
)

// Slack is the capacity that both buffers need past their length. It covers
// the longest match and the widest group of stores that can finish one.
const Slack = 640

// The ways in which a stream can fail to fill its output exactly.
var (
	ErrCorrupt   = errors.New("the stream is not valid DEFLATE")
	ErrTruncated = errors.New("the stream stops before its end")
	ErrTooShort  = errors.New("the stream holds less than was expected")
	ErrTooLong   = errors.New("the stream holds more than was expected")
)

// An Inflater holds the tables that streams are decoded with. The zero value
// is ready. It serves one goroutine.
type Inflater struct {
	tables      tables
	code        code
	lengthTable [1 << lengthRootBits]entry
}

// A cursor is the state of one stream.
type cursor struct {
	src, dst []byte // each with Slack
	bitReader
	out int // bytes written
}

func (c *cursor) srcEnd() int { return len(c.src) - Slack }
func (c *cursor) dstEnd() int { return len(c.dst) - Slack }

// consumed returns the bytes of src that have been used, even in part.
func (c *cursor) consumed() int { return c.in - int(c.count/8) }

// Inflate fills dst from the stream that src starts with, and returns that
// stream's length. It may write to the Slack after dst. It reads the Slack
// after src, but success never depends on what is there.
func (z *Inflater) Inflate(dst, src []byte) (int, error) {
	c := cursor{src: src[:len(src)+Slack], dst: dst[:len(dst)+Slack]}
	for last := false; !last; {
		c.bitReader = c.refilled(c.src)
		last = c.take(1) == 1
		err := z.readBlock(&c)
		switch {
		case c.consumed() > len(src):
			return 0, ErrTruncated
		case c.out > len(dst):
			return 0, ErrTooLong
		case err != nil:
			return 0, err
		}
	}
	if c.out < len(dst) {
		return 0, ErrTooShort
	}
	return c.consumed(), nil
}

func (z *Inflater) readBlock(c *cursor) error {
	var ended bool
	switch c.take(2) {
	case 0:
		return c.copyStored()
	case 1:
		ended = decodeSymbols(c, fixedTables())
	case 2:
		ended = z.readTables(c) && decodeSymbols(c, &z.tables)
	}
	if !ended {
		return ErrCorrupt
	}
	return nil
}

func (c *cursor) copyStored() error {
	start := c.consumed() + 4
	if start > c.srcEnd() {
		return ErrTruncated
	}
	length := binary.LittleEndian.Uint16(c.src[start-4:])
	end := start + int(length)
	switch {
	case length != ^binary.LittleEndian.Uint16(c.src[start-2:]):
		return ErrCorrupt
	case end > c.srcEnd():
		return ErrTruncated
	case c.out+int(length) > c.dstEnd():
		return ErrTooLong
	}
	c.out += copy(c.dst[c.out:], c.src[start:end])
	c.bitReader = bitReader{in: end}
	return nil
}
