package inflate

import (
	"math/bits"
	"sync"
)

const (
	maxCodeBits = 15
	maxSymbols  = 288

	// The bits that index each root table. Longer codes take a second look-up.
	litLenRootBits   = 11
	distanceRootBits = 8
	lengthRootBits   = 7
)

// tables holds each root table followed by its subtables, of which there is at
// most one for every two symbols.
type tables struct {
	litLen   [1<<litLenRootBits + maxSymbols/2<<(maxCodeBits-litLenRootBits)]entry
	distance [1<<distanceRootBits + 32/2<<(maxCodeBits-distanceRootBits)]entry
}

// A code lists symbols by the length of their codes, which is the order that
// codes are dealt in. Filing symbols as they are read saves sorting them.
type code struct {
	counts  [maxCodeBits + 1]uint16
	symbols [maxCodeBits + 1][maxSymbols]uint16
}

func (c *code) reset() { clear(c.counts[:]) }

// add files a symbol above those already added. Length 0 means unused.
func (c *code) add(symbol, length uint) {
	length &= maxCodeBits
	count := c.counts[length]
	c.symbols[length][count] = uint16(symbol)
	c.counts[length] = count + 1
}

func (c *code) ofLength(length uint) []uint16 { return c.symbols[length][:c.counts[length]] }

// valid reports whether every string of bits starts with exactly one code.
// Like zlib, it also allows no code at all, and a lone code of one bit.
func (c *code) valid() bool {
	used := 0
	for _, count := range c.counts[1:] {
		used = 2*used + int(count)
	}
	return used == 1<<maxCodeBits || used == 0 || used == 1<<(maxCodeBits-1) && c.counts[1] == 1
}

// reversed holds each index of the largest root table with its bits in the
// order of the stream, which sends a code's highest bit first.
var reversed = func() (table [1 << litLenRootBits]uint16) {
	for i := range table {
		table[i] = bits.Reverse16(uint16(i)) >> (16 - litLenRootBits)
	}
	return table
}()

// build fills table, or reports that the code is not valid.
//
// The table starts with one entry and is doubled for each length. So a symbol
// is written once, and block copies do all the repeating.
func (c *code) build(table []entry, rootBits uint, meaning *meanings) bool {
	if !c.valid() {
		return false
	}
	table[0] = flagRare
	next := uint(0) // the next free code, padded on the right to litLenRootBits
	for length := uint(1); length <= rootBits; length++ {
		half := 1 << (length - 1)
		copy(table[half:], table[:half])
		next = place(table, c.ofLength(length), meaning, length, next)
	}
	if next < 1<<litLenRootBits {
		c.buildSubtables(table, rootBits, meaning, next<<(maxCodeBits-litLenRootBits))
	}
	return true
}

func place(table []entry, symbols []uint16, meaning *meanings, length, next uint) uint {
	counts, step := entry(length)*perCodeBit, uint(1<<litLenRootBits)>>length
	for _, symbol := range symbols {
		table[reversed[next%(1<<litLenRootBits)]] = meaning[symbol] + counts
		next += step
	}
	return next
}

// buildSubtables places the codes longer than rootBits, starting from next,
// which is padded to maxCodeBits. They are rare, so every subtable simply has
// the size that the longest code needs.
func (c *code) buildSubtables(table []entry, rootBits uint, meaning *meanings, next uint) {
	longest := uint(maxCodeBits)
	for longest > rootBits && c.counts[longest] == 0 {
		longest--
	}
	subBits := longest - rootBits
	free := uint(1) << rootBits
	var subtable []entry
	for length := rootBits + 1; length <= longest; length++ {
		rest := length - rootBits
		for _, symbol := range c.ofLength(length) {
			sent := uint(bits.Reverse16(uint16(next << 1)))
			if sent>>rootBits == 0 {
				table[sent] = entry(free<<16|subBits<<8|rootBits) | flagRare | flagLink
				subtable = table[free:][:1<<subBits]
				free += 1 << subBits
			}
			for i := sent >> rootBits; i < uint(len(subtable)); i += 1 << rest {
				subtable[i] = meaning[symbol] + entry(rest)*perCodeBit
			}
			next += 1 << (maxCodeBits - length)
		}
	}
}

// fixedTables returns the tables of RFC 1951, 3.2.6.
var fixedTables = sync.OnceValue(func() *tables {
	t, c := new(tables), new(code)
	symbol := uint(0)
	for _, run := range [...]struct{ end, length uint }{{144, 8}, {256, 9}, {280, 7}, {288, 8}} {
		for ; symbol < run.end; symbol++ {
			c.add(symbol, run.length)
		}
	}
	c.build(t.litLen[:], litLenRootBits, &litLenMeanings)
	c.reset()
	for symbol := range uint(32) {
		c.add(symbol, 5)
	}
	c.build(t.distance[:], distanceRootBits, &distanceMeanings)
	return t
})
