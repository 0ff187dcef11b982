package pngenc

import (
	"bytes"
	"hash/adler32"
	"slices"

	"github.com/klauspost/compress/flate"
)

// EncodeBand returns whole rows of pixels as one IDAT chunk. Effort is -1 for
// speed, 0 by default and 1 for size. It is safe for concurrent use and
// doesn't keep pix.
func EncodeBand(pix []byte, width, effort int) (chunk []byte, sum Sum) {
	var rows []byte
	for row := range slices.Chunk(pix, pixelSize*width) {
		rows = append(append(rows, 0), row...)
	}
	// The level is valid and a buffer takes every write, so nothing can fail.
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, 6+effort)
	_, _ = w.Write(rows)
	_ = w.Flush()
	return appendChunk(nil, "IDAT", out.Bytes()), Sum{adler32.Checksum(rows), len(rows)}
}
