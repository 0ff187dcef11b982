package pngenc

import (
	"encoding/binary"
	"math"
)

// A filter is a way to predict each byte from those of the pixels to its left
// and above. Its value is its number in the PNG specification.
type filter byte

const (
	none filter = iota
	sub
	up
	average
	paeth
	adaptive // not in the specification: one of the others, chosen for each row
)

// apply writes the filter's byte and then the filtered row to dst. Above is nil
// for a band's first row, which may not depend on the band before.
func (f filter) apply(dst, row, above []byte) {
	if above == nil && f != none {
		f, above = sub, row
	}
	if f == adaptive {
		f = calmest(dst, row, above)
	}
	dst[0], dst = byte(f), dst[1:]
	if f == none {
		copy(dst, row)
		return
	}
	// A word holds two pixels, so an odd row takes its first one alone.
	var left, corner uint64
	if len(row)%8 != 0 {
		left, corner = uint64(binary.LittleEndian.Uint32(row)), uint64(binary.LittleEndian.Uint32(above))
		binary.LittleEndian.PutUint32(dst, uint32(subtract(left, f.predict(0, corner, 0))))
		dst, row, above = dst[pixelSize:], row[pixelSize:], above[pixelSize:]
	}
	for i := 0; i+8 <= len(row); i += 8 {
		x, b := binary.LittleEndian.Uint64(row[i:i+8]), binary.LittleEndian.Uint64(above[i:i+8])
		binary.LittleEndian.PutUint64(dst[i:i+8], subtract(x, f.predict(x<<32|left, b, b<<32|corner)))
		left, corner = x>>32, b>>32
	}
}

// Masks for working on the bytes of a word at once.
const (
	highBits  = 0x8080808080808080
	evenBytes = 0x00ff00ff00ff00ff
	laneSigns = 0x8000800080008000
)

// predict guesses eight bytes from those to the left, above, and above left.
func (f filter) predict(left, above, corner uint64) uint64 {
	switch f {
	case sub:
		return left
	case up:
		return above
	case average:
		return left&above + (left^above)>>1&^highBits
	}
	even := paethLanes(left&evenBytes, above&evenBytes, corner&evenBytes)
	odd := paethLanes(left>>8&evenBytes, above>>8&evenBytes, corner>>8&evenBytes)
	return even | odd<<8
}

// paethLanes is the Paeth predictor on four bytes in 16-bit lanes. Its three
// distances come down to this: a corner in the lowest third between its two
// neighbours, or lower, picks the high one; in the highest third or higher, the
// low one; and otherwise itself.
func paethLanes(left, above, corner uint64) uint64 {
	swap := (left ^ above) & atLeast(left, above)
	low, high := left^swap, above^swap
	thrice, both := 3*corner, left+above
	guess := corner ^ (corner^low)&atLeast(thrice, both+high)
	return guess ^ (guess^high)&atLeast(both+low, thrice)
}

// atLeast sets the low 15 bits of each 16-bit lane in which a >= b.
func atLeast(a, b uint64) uint64 {
	signs := ((a | laneSigns) - b) & laneSigns
	return signs - signs>>15
}

// subtract returns a-b for each byte, with no borrow between them.
func subtract(a, b uint64) uint64 {
	return ((a | highBits) - b&^highBits) ^ (a^^b)&highBits
}

// calmest returns the filter that leaves a row's bytes nearest to zero, which is
// the choice that the PNG specification suggests.
func calmest(scratch, row, above []byte) filter {
	best, least := none, math.MaxInt
	for f := none; f <= paeth; f++ {
		f.apply(scratch, row, above)
		if sum := magnitude(scratch[1:]); sum < least {
			best, least = f, sum
		}
	}
	return best
}

// magnitude returns the sum of the absolute values of signed bytes, leaving out
// any after the last whole word.
func magnitude(data []byte) (sum int) {
	for i := 0; i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i : i+8])
		negative := word & highBits >> 7
		word = (word ^ negative*0xff) + negative
		sum += int((word&evenBytes + word>>8&evenBytes) * 0x0001000100010001 >> 48)
	}
	return sum
}
