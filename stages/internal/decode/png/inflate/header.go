package inflate

// lengthOrder is the order in which a header gives its code of code lengths.
var lengthOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// A run is a code length and how many more symbols have it. One may carry over
// from the literals and lengths into the distances.
type run struct {
	length, left uint
}

// readTables reads the header of a block with its own codes (RFC 1951, 3.2.7).
// A header is shorter than Slack, so it needn't watch for the end of the input.
func (z *Inflater) readTables(c *cursor) bool {
	litLens, distances, given := 257+c.take(5), 1+c.take(5), 4+c.take(4)
	if litLens > 286 || distances > 30 {
		return false
	}
	var lengths [len(lengthOrder)]uint8
	r := c.bitReader
	for _, symbol := range lengthOrder[:given] {
		r = r.refilled(c.src)
		lengths[symbol] = uint8(r.peek(3))
		r = r.dropped(3)
	}
	c.bitReader = r
	z.code.reset()
	for symbol, length := range lengths {
		z.code.add(uint(symbol), uint(length))
	}
	if !z.code.build(z.lengthTable[:], lengthRootBits, &lengthMeanings) {
		return false
	}
	if z.lengthTable[r.peek(lengthRootBits)]&flagLink != 0 {
		return false // there is no length to repeat yet
	}
	var carried run
	return z.readLengths(c, litLens, &carried) &&
		z.code.build(z.tables.litLen[:], litLenRootBits, &litLenMeanings) &&
		z.readLengths(c, distances, &carried) && carried.left == 0 &&
		z.code.build(z.tables.distance[:], distanceRootBits, &distanceMeanings)
}

// readLengths reads the code lengths of one alphabet into z.code.
func (z *Inflater) readLengths(c *cursor, symbols uint, carried *run) bool {
	z.code.reset()
	r, length := c.bitReader, carried.length
	symbol := z.code.addRun(0, symbols, carried)
	for symbol < symbols {
		if r.count < 2*lengthRootBits {
			r = r.refilled(c.src)
		}
		e := z.lengthTable[r.peek(lengthRootBits)]
		if e&flagLiteral != 0 {
			length = e.value()
			z.code.add(symbol, length)
			symbol++
		} else {
			if e&flagRare != 0 {
				return false
			}
			if e&flagLink == 0 {
				length = 0
			}
			*carried = run{length, uint(e.resolve(r))}
			symbol = z.code.addRun(symbol, symbols, carried)
		}
		r = r.dropped(e.width())
	}
	c.bitReader, carried.length = r, length
	return true
}

// addRun takes symbols from r until it runs out or they reach limit, and
// returns the symbol after them.
func (c *code) addRun(symbol, limit uint, r *run) uint {
	end := min(symbol+r.left, limit)
	r.left -= end - symbol
	if r.length != 0 {
		for ; symbol < end; symbol++ {
			c.add(symbol, r.length)
		}
	}
	return end
}
