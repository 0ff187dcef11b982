package png

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/flate"

	"example.com/bake/stages/internal/simd"
)

type inflater struct {
	source bytes.Reader
	flate  io.ReadCloser
}

// inflate returns the first size bytes of a zlib stream.
func (d *Decoder) inflate(stream []byte, size int) ([]byte, error) {
	if len(stream) < 6 {
		return nil, errCutShortPixels
	}
	z := &d.inflater
	z.source.Reset(stream[2:])
	if z.flate == nil {
		z.flate = flate.NewReader(&z.source)
	} else if err := z.flate.(flate.Resetter).Reset(&z.source, nil); err != nil {
		return nil, err
	}
	rows := resize(&d.rows, size)
	if _, err := io.ReadFull(z.flate, rows); err != nil {
		return nil, damaged("its pixel data can't be decompressed")
	}
	surplus, err := io.ReadAll(z.flate)
	if err != nil || z.source.Len() < 4 {
		return nil, damaged("its pixel data can't be decompressed")
	}
	if simd.Adler32(simd.Adler32(1, rows), surplus) != binary.BigEndian.Uint32(stream[len(stream)-z.source.Len():]) {
		return nil, damaged("its pixel data fails its checksum")
	}
	return rows, nil
}
