package inflate

import "encoding/binary"

// readAhead is the most that a bitReader runs past the bytes really used.
const readAhead = 8

// A bitReader hands out a stream's bits, lowest first. Its hot methods take
// and return it by value, which keeps it in registers.
type bitReader struct {
	bits  uint64
	count uint // how many of the bits may be dropped before the next refill
	in    int  // the first byte that count doesn't cover
}

// refilled raises count to 56 or more without a branch, by the method of Fabian
// Giesen's "Reading bits in far too many ways". All 64 bits are then valid to
// look at; those past count are loaded again, to the same place, next time.
func (r bitReader) refilled(src []byte) bitReader {
	return bitReader{
		bits:  r.bits | binary.LittleEndian.Uint64(src[r.in:r.in+8:r.in+8])<<(r.count&63),
		count: r.count | 56,
		in:    r.in + int((r.count^63)>>3),
	}
}

func (r bitReader) dropped(n uint) bitReader {
	return bitReader{r.bits >> (n & 63), r.count - n, r.in}
}

func (r bitReader) peek(n uint) uint { return uint(r.bits & (1<<(n&63) - 1)) }

func (r *bitReader) take(n uint) uint {
	value := r.peek(n)
	*r = r.dropped(n)
	return value
}
