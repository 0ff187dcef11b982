package simd

const (
	adlerModulus = 65521

	// adlerSpan is the most bytes whose sums fit in 32 bits unreduced.
	adlerSpan = 5552
)

// Adler32 continues the checksum of RFC 1950 over data. A new sum starts from 1.
func Adler32(sum uint32, data []byte) uint32 {
	return adler32(sum, data)
}

func adler32Plain(sum uint32, data []byte) uint32 {
	low, high := sum&0xffff, sum>>16
	for len(data) > 0 {
		span := data[:min(len(data), adlerSpan)]
		data = data[len(span):]
		for ; len(span) >= 4; span = span[4:] {
			a := low + uint32(span[0])
			b := a + uint32(span[1])
			c := b + uint32(span[2])
			low = c + uint32(span[3])
			high += a + b + c + low
		}
		for _, b := range span {
			low += uint32(b)
			high += low
		}
		low %= adlerModulus
		high %= adlerModulus
	}
	return high<<16 | low
}
