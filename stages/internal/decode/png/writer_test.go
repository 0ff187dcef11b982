package png

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"slices"
)

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}

func chunkOf(name string, body ...byte) []byte {
	named := append([]byte(name), body...)
	return slices.Concat(words(len(body)), named, words(int(crc32.ChecksumIEEE(named))))
}

func fileOf(chunks ...[]byte) []byte {
	return slices.Concat([]byte(signature), slices.Concat(chunks...), chunkOf("IEND"))
}

func ihdr(width, height int, color colorType, depth int) []byte {
	return chunkOf("IHDR", append(words(width, height), byte(depth), byte(color), 0, 0, 0)...)
}

func deflated(rows ...byte) []byte {
	var stream bytes.Buffer
	w := zlib.NewWriter(&stream)
	_, _ = w.Write(rows)
	_ = w.Close()
	return stream.Bytes()
}

func idat(rows ...byte) []byte { return chunkOf("IDAT", deflated(rows...)...) }

func actl(frames, plays int) []byte { return chunkOf("acTL", words(frames, plays)...) }

// A control is a frame header, for a canvas one pixel high.
type control struct {
	x, width               int
	numerator, denominator int
	dispose                disposal
	blend                  byte
}

func fctl(sequence int, c control) []byte {
	fields := words(sequence, c.width, 1, c.x, 0, c.numerator<<16|c.denominator)
	return chunkOf("fcTL", append(fields, byte(c.dispose), c.blend)...)
}

func fdat(sequence int, rows ...byte) []byte {
	return chunkOf("fdAT", append(words(sequence), deflated(rows...)...)...)
}

// flipped returns a copy with one bit changed. A negative at counts from the end.
func flipped(data []byte, at int) []byte {
	data = slices.Clone(data)
	data[(at+len(data))%len(data)] ^= 1
	return data
}

type layout struct {
	color colorType
	depth int
}

var layouts = []layout{
	{grey, 1}, {grey, 2}, {grey, 4}, {grey, 8}, {grey, 16}, {rgb, 8}, {rgb, 16},
	{indexed, 1}, {indexed, 2}, {indexed, 4}, {indexed, 8}, {greyAlpha, 8}, {greyAlpha, 16}, {rgba, 8}, {rgba, 16},
}

// randomFile returns a valid still. Any bytes are valid filtered rows; mostly
// zeros make some pixels match the transparent colour.
func randomFile(random *rand.Rand, l layout, width, height int, interlace byte) []byte {
	noise := func(size, oneIn int) []byte {
		data := make([]byte, size)
		for i := range data {
			if random.IntN(oneIn) == 0 {
				data[i] = byte(random.Uint32())
			}
		}
		return data
	}
	samples := channels(l.color, l.depth)
	passes := []pass{{0, 0, 1, 1}}
	if interlace == 1 {
		passes = adam7[:]
	}
	var rows []byte
	for _, p := range passes {
		columns, count := p.size(width, height)
		for range count {
			rows = append(rows, byte(random.IntN(5)))
			rows = append(rows, noise((columns*samples*l.depth+7)/8, 1+random.IntN(12))...)
		}
	}

	chunks := [][]byte{chunkOf("IHDR", append(words(width, height), byte(l.depth), byte(l.color), 0, 0, interlace)...)}
	switch {
	case l.color == indexed:
		entries := 1 + random.IntN(1<<l.depth)
		chunks = append(chunks, chunkOf("PLTE", noise(3*entries, 1)...), chunkOf("tRNS", noise(random.IntN(entries+1), 1)...))
	case (l.color == grey || l.color == rgb) && random.IntN(2) == 0:
		chunks = append(chunks, chunkOf("tRNS", make([]byte, 2*samples)...))
	}
	for piece := range slices.Chunk(deflated(rows...), 1<<random.IntN(14)) {
		chunks = append(chunks, chunkOf("IDAT", piece...))
	}
	return fileOf(chunks...)
}
