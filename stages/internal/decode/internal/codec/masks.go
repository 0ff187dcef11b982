package codec

import "math/bits"

// Masks say where a little-endian pixel of 1 to 8 bytes keeps each channel.
// With no mask, a colour is 0 and alpha is 255.
type Masks struct {
	Bytes      int
	R, G, B, A uint64
}

// Valid reports whether each mask is one run of bits within the pixel.
func (m Masks) Valid() bool {
	for _, mask := range [...]uint64{m.R, m.G, m.B, m.A} {
		run := mask >> bits.TrailingZeros64(mask)
		if run&(run+1) != 0 || bits.Len64(mask) > 8*m.Bytes {
			return false
		}
	}
	return m.Bytes >= 1 && m.Bytes <= 8
}

// Unpack fills dst with the RGBA of the pixels in src. The masks must be valid,
// and none wider than 32 bits.
func (m Masks) Unpack(dst, src []byte) {
	for c, mask := range [...]uint64{m.R, m.G, m.B, m.A} {
		shift := bits.TrailingZeros64(mask)
		top := mask >> shift
		switch {
		case mask == 0:
			absent := [4]byte{3: 0xff}[c]
			for i := c; i < len(dst); i += 4 {
				dst[i] = absent
			}
		case top == 0xff && shift%8 == 0:
			for i, at := c, shift/8; i < len(dst); i, at = i+4, at+m.Bytes {
				dst[i] = src[at]
			}
		default:
			for i, at := c, 0; i < len(dst); i, at = i+4, at+m.Bytes {
				dst[i] = Scale(LittleEndian(src[at:at+m.Bytes])>>shift&top, top)
			}
		}
	}
}

// LittleEndian reads an integer of up to 8 bytes.
func LittleEndian(field []byte) (value uint64) {
	for i, b := range field {
		value |= uint64(b) << (8 * i)
	}
	return value
}
