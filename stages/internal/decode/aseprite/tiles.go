package aseprite

import (
	"image"
	"math/bits"

	"example.com/bake/stages/internal/problem"
)

// Flags of a tileset.
const (
	tilesetExternal = 1
	tilesetEmbedded = 2
	tileZeroIsEmpty = 4
)

// maxTilemapSide is in pixels. No canvas reaches so far from a cel's origin,
// and cutting a tilemap there keeps its area from overflowing.
const maxTilemapSide = 1 << 20

// A tileset is a column of tiles.
type tileset struct {
	flags         uint32
	count         uint32
	width, height int
	data          blob
}

// A tilemap says how to read a cel's data as a grid of tiles.
type tilemap struct {
	set       *tileset
	columns   int
	cellBytes int

	idMask, xFlip, yFlip, diagonalFlip uint32
}

func (s *sprite) readTileset(r *reader) error {
	id := r.uint32()
	t := &tileset{flags: r.uint32(), count: r.uint32(), width: r.uint16(), height: r.uint16()}
	r.skip(16) // the number that the editor shows for the first tile, and padding
	r.skip(int64(r.uint16()))
	if t.flags&tilesetExternal != 0 {
		r.skip(8)
	}
	if t.flags&tilesetEmbedded != 0 && t.count > 0 {
		t.data.stored = r.take(int64(r.uint32()))
	}
	if r.short {
		return damaged("a tileset stops early")
	}
	s.tilesets[id] = t
	return nil
}

// checkTileset makes sure that a tilemap layer's tiles can be loaded.
func (s *sprite) checkTileset(l *layer) error {
	t := s.tilesets[l.tilesetID]
	switch {
	case t == nil:
		return damaged("the tileset of layer %q is missing", l.name)
	case t.flags&tilesetEmbedded == 0:
		return problem.Errorf("layer %q takes its tiles from another file", l.name).Hintf(hideHint)
	case t.width == 0 || t.height == 0:
		return damaged("the tiles of layer %q are %dx%d, which holds no pixels", l.name, t.width, t.height)
	}
	// Dividing, since the product can overflow.
	tileBytes := int64(t.width) * int64(t.height) * int64(s.pixelBytes)
	if int64(t.count) > maxDeflateRatio*int64(len(t.data.stored))/tileBytes {
		return damaged("the tileset of layer %q claims more pixels than its bytes can hold", l.name)
	}
	t.data.size = int64(t.count) * tileBytes
	return nil
}

// readTilemap leaves it to the caller to see whether r ran short.
func (s *sprite) readTilemap(r *reader, l *layer) (*content, error) {
	columns, rows, cellBits := r.uint16(), r.uint16(), r.uint16()
	m := &tilemap{set: s.tilesets[l.tilesetID], columns: columns, cellBytes: cellBits / 8}
	m.idMask, m.xFlip, m.yFlip, m.diagonalFlip = r.uint32(), r.uint32(), r.uint32(), r.uint32()
	r.skip(10)
	if !r.short && cellBits != 8 && cellBits != 16 && cellBits != 32 {
		return nil, l.unknown("has tiles with a bit depth of", cellBits)
	}
	side := func(tiles, pixels int) int { return int(min(int64(tiles)*int64(pixels), maxTilemapSide)) }
	return &content{
		size:  image.Pt(side(columns, m.set.width), side(rows, m.set.height)),
		data:  blob{stored: r.rest, size: int64(columns) * int64(rows) * int64(m.cellBytes)},
		tiles: m,
	}, nil
}

// cell returns the id and flips at a column and row of the grid.
func (m *tilemap) cell(grid []byte, column, row int) (cell uint32) {
	for i, b := range grid[(row*m.columns+column)*m.cellBytes:][:m.cellBytes] {
		cell |= uint32(b) << (8 * i)
	}
	return cell
}

// source returns the number of the tileset's pixel that a cell shows at x, y.
// An id past the tileset is empty, as in the editor.
func (m *tilemap) source(cell uint32, x, y int) (index int, ok bool) {
	t := m.set
	id := cell & m.idMask >> bits.TrailingZeros32(m.idMask)
	if id >= t.count || id == 0 && t.flags&tileZeroIsEmpty != 0 {
		return 0, false
	}
	if cell&m.xFlip != 0 {
		x = t.width - 1 - x
	}
	if cell&m.yFlip != 0 {
		y = t.height - 1 - y
	}
	if cell&m.diagonalFlip != 0 {
		x, y = y, x
	}
	// A diagonal flip takes part of an oblong tile out of its cell.
	return (int(id)*t.height+y)*t.width + x, x < t.width && y < t.height
}
