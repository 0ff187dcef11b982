package simd

// A Filter is one of PNG's ways to predict a byte from its neighbours.
type Filter byte

// The filters, by their numbers in a file.
const (
	FilterNone Filter = iota
	FilterSub
	FilterUp
	FilterAverage
	FilterPaeth
)

// Unfilter rebuilds in dst the PNG row that was stored as src. Above is the
// rebuilt row before it, or zeros. Step is the bytes in a pixel, rounded up,
// and divides len(src).
//
// Dst may overlap src if it starts before it, so that rows can close up over
// their filter bytes in place.
func Unfilter(filter Filter, dst, src, above []byte, step int) {
	if filter == FilterNone {
		copy(dst[:len(src)], src)
		return
	}
	unfilter(filter, dst[:len(src)], src, above[:len(src)], step)
}

// unfilterPlain rebuilds dst[from:], given the bytes before it.
func unfilterPlain(filter Filter, dst, src, above []byte, step, from int) {
	dst, above = dst[:len(src)], above[:len(src)]
	if filter == FilterUp {
		for i := from; i < len(src); i++ {
			dst[i] = src[i] + above[i]
		}
		return
	}
	// One channel at a time would overwrite src before it is read.
	copy(dst[from:], src[from:])
	for start := from; start < min(from+step, len(dst)); start++ {
		var left, corner int
		if start >= step {
			left, corner = int(dst[start-step]), int(above[start-step])
		}
		switch filter {
		case FilterSub:
			addLeft(dst[start:], uint(step), byte(left))
		case FilterAverage:
			addAverage(dst[start:], above[start:], uint(step), left)
		case FilterPaeth:
			addPaeth(dst[start:], above[start:], uint(step), left, corner)
		}
	}
}

// The next three functions each rebuild one channel, which lets its last value
// stay in a register.

func addLeft(row []byte, step uint, left byte) {
	for i := uint(0); i < uint(len(row)); i += step {
		left += row[i]
		row[i] = left
	}
}

func addAverage(row, above []byte, step uint, left int) {
	above = above[:len(row)]
	for i := uint(0); i < uint(len(row)); i += step {
		row[i] += byte((left + int(above[i])) >> 1)
		left = int(row[i])
	}
}

func addPaeth(row, above []byte, step uint, left, corner int) {
	above = above[:len(row)]
	for i := uint(0); i < uint(len(row)); i += step {
		up := int(above[i])
		row[i] += byte(paeth(left, up, corner))
		left, corner = int(row[i]), up
	}
}

// paeth returns the neighbour nearest to left+up-corner, with ties going to
// left and then up. Solving the specification's three distances for where the
// corner lies leaves two comparisons, which compile without branches.
func paeth(left, up, corner int) int {
	low, high := min(left, up), max(left, up)
	pivot := 3*corner - left - up
	nearest := corner
	if pivot >= high {
		nearest = low
	}
	if pivot <= low {
		nearest = high
	}
	return nearest
}
