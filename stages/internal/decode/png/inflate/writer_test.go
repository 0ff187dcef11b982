package inflate

import (
	"bytes"
	"compress/flate"
	"math/bits"
	"math/rand/v2"
	"slices"
)

func compress(data []byte, level int) []byte {
	var stream bytes.Buffer
	w, _ := flate.NewWriter(&stream, level)
	_, _ = w.Write(data)
	_ = w.Close()
	return stream.Bytes()
}

// A writer spells out streams that no compressor would make.
type writer struct {
	stream           []byte
	count            int
	litLen, distance []int // the current block's code lengths
}

func (w *writer) bits(value, count int) *writer {
	for i := range count {
		if w.count%8 == 0 {
			w.stream = append(w.stream, 0)
		}
		w.stream[w.count/8] |= byte(value >> i & 1 << (w.count % 8))
		w.count++
	}
	return w
}

func (w *writer) code(lengths []int, symbol int) *writer {
	length, padded := lengths[symbol], 0
	for other, n := range lengths {
		if n > 0 && (n < length || n == length && other < symbol) {
			padded += 1 << (16 - n)
		}
	}
	return w.bits(int(bits.Reverse16(uint16(padded))), length)
}

func (w *writer) symbols(symbols ...int) *writer {
	for _, symbol := range symbols {
		w.code(w.litLen, symbol)
	}
	return w
}

func same(length, count int) []int { return slices.Repeat([]int{length}, count) }

// fixed starts a stream's only block, with the fixed codes.
func fixed() *writer {
	w := &writer{litLen: slices.Concat(same(8, 144), same(9, 112), same(7, 24), same(8, 8)), distance: same(5, 32)}
	return w.bits(1, 1).bits(1, 2)
}

// lengthCode is the code of code lengths in every header written here.
var lengthCode = slices.Concat(same(4, 13), same(5, 6))

// header starts a stream's only block, and stops before the code lengths.
func header(litLens, distances int) *writer {
	w := new(writer).bits(1, 1).bits(2, 2).bits(litLens-257, 5).bits(distances-1, 5).bits(15, 4)
	for _, symbol := range lengthOrder {
		w.bits(lengthCode[symbol], 3)
	}
	return w
}

func (w *writer) lengths(lengths ...int) *writer {
	for _, length := range lengths {
		w.code(lengthCode, length)
	}
	return w
}

// dynamic starts a stream's only block, with the given codes.
func dynamic(litLen, distance []int) *writer {
	w := header(len(litLen), len(distance)).lengths(litLen...).lengths(distance...)
	w.litLen, w.distance = litLen, distance
	return w
}

// match writes a length and a distance by the arithmetic of their ranges.
func (w *writer) match(length, distance int) *writer {
	if length == 258 {
		w.symbols(285)
	} else {
		extra := max(0, bits.Len(uint(length-3))-3)
		w.symbols(257+4*extra+(length-3)>>extra).bits(length-3, extra)
	}
	extra := max(0, bits.Len(uint(distance-1))-2)
	return w.code(w.distance, 2*extra+(distance-1)>>extra).bits(distance-1, extra)
}

// randomCode returns a complete code that uses every symbol. It splits its
// newest leaf often, so that some codes reach 15 bits.
func randomCode(random *rand.Rand, symbols int) []int {
	lengths := []int{1, 1}
	for len(lengths) < symbols {
		leaf := min(random.IntN(2*len(lengths)), len(lengths)-1)
		if lengths[leaf] < maxCodeBits {
			lengths[leaf]++
			lengths = append(lengths, lengths[leaf])
		}
	}
	random.Shuffle(symbols, func(i, j int) { lengths[i], lengths[j] = lengths[j], lengths[i] })
	return lengths
}

// patchwork returns literals of uneven frequency among near and far repeats.
func patchwork(random *rand.Rand, size int) []byte {
	data := make([]byte, 0, size)
	for len(data) < size {
		for range 1 + random.IntN(20) {
			data = append(data, byte(random.ExpFloat64()*12))
		}
		distance := 1 + random.IntN(min(len(data), 1<<random.IntN(16)))
		for range random.IntN(1 << random.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}
