package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// Short names for the sizes of the file's fields.
type (
	word  = uint16
	short = int16
	dword = uint32
	long  = int32
)

// pack lays fields end to end. A string gets its length in front.
func pack(fields ...any) []byte {
	var out []byte
	for _, field := range fields {
		if text, ok := field.(string); ok {
			out = append(binary.LittleEndian.AppendUint16(out, word(len(text))), text...)
			continue
		}
		var err error
		if out, err = binary.Append(out, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return out
}

func zeros(n int) []byte { return make([]byte, n) }

var deflater = zlib.NewWriter(nil)

func deflate(data []byte) []byte {
	var out bytes.Buffer
	deflater.Reset(&out)
	_, _ = deflater.Write(data) // a buffer can't fail
	_ = deflater.Close()
	return out.Bytes()
}

func chunk(kind word, fields ...any) []byte {
	body := pack(fields...)
	return pack(dword(6+len(body)), kind, body)
}

type chunks = [][]byte

// A testFile's zero fields mean 1x1 and RGBA.
type testFile struct {
	width, height, depth word
	flags                dword
	speed                word
	transparent          byte
	aspect               [2]byte
	milliseconds         []word
	oldChunkCount        bool
}

func (f testFile) with(frames ...chunks) []byte {
	var body []byte
	for i, list := range frames {
		var milliseconds word
		if i < len(f.milliseconds) {
			milliseconds = f.milliseconds[i]
		}
		count := dword(len(list))
		if f.oldChunkCount {
			count = 0
		}
		joined := slices.Concat(list...)
		body = append(body, pack(dword(16+len(joined)), word(0xF1FA), word(min(len(list), 0xFFFF)), milliseconds, zeros(2), count, joined)...)
	}
	return pack(dword(128+len(body)), word(0xA5E0), word(len(frames)), cmp.Or(f.width, 1), cmp.Or(f.height, 1), cmp.Or(f.depth, 32),
		f.flags, f.speed, zeros(8), f.transparent, zeros(5), f.aspect, zeros(92), body)
}

// A testLayer's zero fields mean a visible, opaque image layer.
type testLayer struct {
	name               string
	hidden             bool
	flags, kind, level word
	mode               blendMode
	fade               byte // 255 less the opacity
	tileset            dword
}

func (l testLayer) chunk() []byte {
	if !l.hidden {
		l.flags |= 1
	}
	fields := []any{l.flags, l.kind, l.level, zeros(4), word(l.mode), 255 - l.fade, zeros(3), l.name}
	if l.kind == tilemapLayer {
		fields = append(fields, l.tileset)
	}
	return chunk(0x2004, fields...)
}

type testCel struct {
	layer   word
	x, y, z short
	fade    byte
}

func (c testCel) chunk(kind word, fields ...any) []byte {
	return chunk(0x2005, c.layer, c.x, c.y, 255-c.fade, kind, c.z, zeros(5), pack(fields...))
}

func (c testCel) image(width, height word, data ...byte) []byte {
	return c.chunk(2, width, height, deflate(data))
}

// row is an RGBA cel one pixel high.
func (c testCel) row(pixels ...pixel) []byte {
	return c.image(word(len(pixels)), 1, pack(pixels)...)
}

func (c testCel) link(frame word) []byte { return c.chunk(1, frame) }

const (
	flipX        = 0x80000000
	flipY        = 0x40000000
	flipDiagonal = 0x20000000
)

func (c testCel) tiles(columns, rows word, cells ...dword) []byte {
	return c.chunk(3, columns, rows, word(32), []dword{0x1FFFFFFF, flipX, flipY, flipDiagonal}, zeros(10), deflate(pack(cells)))
}

func tilesetChunk(id, flags, count dword, width, height word, data []byte) []byte {
	fields := []any{id, flags, count, width, height, short(1), zeros(14), "tiles"}
	if flags&tilesetExternal != 0 {
		fields = append(fields, dword(1), dword(0))
	}
	if flags&tilesetEmbedded != 0 {
		stored := deflate(data)
		fields = append(fields, dword(len(stored)), stored)
	}
	return chunk(0x2023, fields...)
}

func paletteChunk(size, first dword, colors ...pixel) []byte {
	fields := []any{size, first, first + dword(len(colors)) - 1, zeros(8)}
	for _, c := range colors {
		fields = append(fields, word(0), c)
	}
	return chunk(0x2019, fields...)
}

func tagsChunk(tags ...tag) []byte {
	fields := []any{word(len(tags)), zeros(8)}
	for _, t := range tags {
		fields = append(fields, word(t.first), word(t.last), t.direction, word(t.passes), zeros(10), t.name)
	}
	return chunk(0x2018, fields...)
}

type testKey struct {
	frame          dword
	bounds, center [4]long
	pivot          [2]long
}

func sliceBody(name string, flags dword, keys ...testKey) []byte {
	fields := []any{dword(len(keys)), flags, zeros(4), name}
	for _, key := range keys {
		fields = append(fields, key.frame, key.bounds)
		if flags&sliceHasCenter != 0 {
			fields = append(fields, key.center)
		}
		if flags&sliceHasPivot != 0 {
			fields = append(fields, key.pivot)
		}
	}
	return pack(fields...)
}

func sliceChunk(name string, flags dword, keys ...testKey) []byte {
	return chunk(0x2022, sliceBody(name, flags, keys...))
}

// thenEmpty returns count frames, of which only the first has chunks.
func thenEmpty(count int, first ...[]byte) []chunks {
	frames := make([]chunks, count)
	frames[0] = first
	return frames
}
