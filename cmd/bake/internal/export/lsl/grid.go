package lsl

import (
	"image"
	"math/bits"
)

const (
	// The viewer scales an upload until its sides are powers of two in this range.
	minSide, maxSide = 4, 2048
	// maxAcross is the largest count up to the call's 255 that divides such a side.
	maxAcross = 128
	maxCells  = maxAcross * maxAcross
)

// powerOfTwo returns the least that is at least n.
func powerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

func across(side int) int { return min(maxSide/side, maxAcross) }

// capacity returns how many cells of a size one sheet holds.
func capacity(cell image.Point) int { return across(cell.X) * across(cell.Y) }

// cellSize returns the size at which count frames, at most maxCells, fit a sheet.
// Sides round up to lose no detail, and then the one with more to spare is halved.
func cellSize(frame image.Point, count int) image.Point {
	cell := image.Pt(min(powerOfTwo(frame.X), maxSide), min(powerOfTwo(frame.Y), maxSide))
	for capacity(cell) < count {
		moreAcross, moreDown := across(cell.X) < maxAcross, across(cell.Y) < maxAcross
		if moreAcross && (!moreDown || cell.X*frame.Y > cell.Y*frame.X) {
			cell.X /= 2
		} else {
			cell.Y /= 2
		}
	}
	return cell
}

// gridFor returns the columns and rows of the smallest sheet for count cells,
// which must fit. Of equals it takes the squarest, and then the widest.
func gridFor(cell image.Point, count int) (best image.Point) {
	longSide := func(grid image.Point) int { return max(grid.X*cell.X, grid.Y*cell.Y) }
	for columns := across(cell.X); columns*cell.X >= minSide; columns /= 2 {
		grid := image.Pt(columns, max(powerOfTwo((count+columns-1)/columns), minSide/cell.Y))
		if grid.Y > across(cell.Y) {
			break
		}
		cells, bestCells := grid.X*grid.Y, best.X*best.Y
		if bestCells == 0 || cells < bestCells || cells == bestCells && longSide(grid) < longSide(best) {
			best = grid
		}
	}
	return best
}
