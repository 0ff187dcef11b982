package inflate

// An entry is what a table knows about the code that the next bits start with.
// The generator of the assembly repeats this layout.
//
//	bits 0-5    bits to drop: the code and any extra bits after it
//	bits 8-13   bits in the code alone, or in a link's index
//	bits 16-31  a literal, the base of a length or distance, or a link's target
//
// An entry without flags is a length or a distance.
type entry uint32

const (
	flagLiteral entry = 1 << 7
	flagRare    entry = 1 << 15 // alone, it marks a code that no stream may use
	flagLink    entry = 1 << 14 // with flagRare: the code goes on in a subtable
	flagEnd     entry = 1 << 6  // with flagRare: the end of the block

	// perCodeBit adds one bit to both of an entry's counts.
	perCodeBit entry = 1<<8 | 1
)

func (e entry) width() uint    { return uint(e & 63) }
func (e entry) codeBits() uint { return uint(e >> 8 & 63) }
func (e entry) value() uint    { return uint(e >> 16) }

// resolve adds the extra bits to a length or distance whose code r starts with.
func (e entry) resolve(r bitReader) int {
	return int(e.value() + r.peek(e.width())>>e.codeBits())
}

// The meaning of each symbol of the three alphabets, as an entry that lacks
// only the length of its code (RFC 1951, 3.2.5 and 3.2.7).
var litLenMeanings, distanceMeanings, lengthMeanings = func() (litLen, distance, length meanings) {
	for symbol := range entry(256) {
		litLen[symbol] = symbol<<16 | flagLiteral
	}
	litLen[256] = flagRare | flagEnd
	fillRanges(litLen[257:285], 3, 4)
	litLen[285] = 258 << 16
	litLen[286], litLen[287] = flagRare, flagRare

	fillRanges(distance[:30], 1, 2)
	distance[30], distance[31] = flagRare, flagRare

	for symbol := range entry(16) {
		length[symbol] = symbol<<16 | flagLiteral
	}
	length[16] = 3<<16 | 2 | flagLink // repeats the last length; the others repeat 0
	length[17] = 3<<16 | 3
	length[18] = 11<<16 | 7
	return litLen, distance, length
}()

type meanings [maxSymbols]entry

// fillRanges lays out adjoining ranges from base. After the first two groups
// of symbols, each group takes one more extra bit.
func fillRanges(symbols []entry, base entry, group int) {
	for i := range symbols {
		extra := entry(max(0, i/group-1))
		symbols[i] = base<<16 | extra
		base += 1 << extra
	}
}
