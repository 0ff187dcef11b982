package tiff

import (
	"bytes"
	oldlzw "compress/lzw"
	"compress/zlib"
	"errors"
	"io"
	"math/bits"

	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"

	"example.com/bake/stages/internal/decode/internal/ifd"
	"example.com/bake/stages/internal/decode/jpeg"
)

const (
	compressionNone       = 1
	compressionGroup3     = 3
	compressionGroup4     = 4
	compressionLZW        = 5
	compressionJPEG       = 7
	compressionDeflate    = 8
	compressionPackBits   = 32773
	compressionOldDeflate = 32946
)

// compression is how to get at the rows of a tile.
type compression struct {
	code         int
	maxExpansion int64 // bytes of rows from one stored byte
	predicts     bool  // the predictor tag applies
	lowBitFirst  bool
	jpegTables   []byte
}

func (p *page) chooseCompression(d *ifd.Directory) error {
	c := &p.compression
	c.code, c.lowBitFirst = d.Int(tagCompression, compressionNone), d.Int(tagFillOrder, 1) == 2
	if p.model == yCbCr && (c.code != compressionJPEG || p.planes > 1) {
		return format.Unsupportedf("YCbCr colour outside of modern JPEG compression")
	}
	switch c.code {
	case compressionNone:
		c.maxExpansion = 1
	case compressionPackBits:
		c.maxExpansion = 128 / 2
	case compressionLZW:
		c.maxExpansion, c.predicts = 4096*8/12, true
	case compressionDeflate, compressionOldDeflate:
		c.code, c.maxExpansion, c.predicts = compressionDeflate, 258*4, true
	case compressionGroup3, compressionGroup4:
		c.maxExpansion = 16384 // a row of the widest page in each bit
		if p.depth != 1 || p.samples != 1 {
			return format.Damagedf("it has fax compression but is not black and white")
		}
		if c.code == compressionGroup3 && d.Int(tagGroup3Options, 0) != 0 {
			return format.Unsupportedf("two-dimensional or padded Group 3 fax compression")
		}
	case compressionJPEG:
		c.maxExpansion, c.lowBitFirst = 4*64*8, false // a block of four channels in each bit
		c.jpegTables = d.Field(tagJPEGTables).Bytes
		if p.depth != 8 {
			return format.Unsupportedf("JPEG compression with %d bits a sample", p.depth)
		}
	default:
		names := map[int]string{2: "modified Huffman", 6: "old-style JPEG", 34712: "JPEG 2000", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP"}
		if name, known := names[c.code]; known {
			return format.Unsupportedf("%s compression", name)
		}
		return format.Unsupportedf("compression method %d", c.code)
	}
	return nil
}

// open returns a reader of the rows in one plane of a tile.
func (p *page) open(stored []byte, rows int) (io.Reader, error) {
	if p.lowBitFirst {
		stored = bytes.Clone(stored)
		for i, b := range stored {
			stored[i] = bits.Reverse8(b)
		}
	}
	source := bytes.NewReader(stored)
	switch p.code {
	case compressionPackBits:
		return &packBits{rest: stored}, nil
	case compressionLZW:
		// Before TIFF 5, codes were packed as in GIF. The opening clear code tells.
		if len(stored) >= 2 && stored[0] == 0 && stored[1]&1 == 1 {
			return oldlzw.NewReader(source, oldlzw.LSB, 8), nil
		}
		return lzw.NewReader(source, lzw.MSB, 8), nil
	case compressionDeflate:
		return zlib.NewReader(source)
	case compressionGroup3:
		return ccitt.NewReader(source, ccitt.MSB, ccitt.Group3, p.tileWidth, rows, &ccitt.Options{Invert: true}), nil
	case compressionGroup4:
		return ccitt.NewReader(source, ccitt.MSB, ccitt.Group4, p.tileWidth, rows, &ccitt.Options{Invert: true}), nil
	case compressionJPEG:
		samples, err := jpeg.Embedded{
			Tables: p.jpegTables, Data: stored,
			Channels: p.planeSamples(), YCbCr: p.model == yCbCr,
			Width: p.tileWidth, Height: rows,
			MaxHeight: p.tileHeight + 256, // a lone strip may be padded to the writer's usual height
		}.Samples()
		return bytes.NewReader(samples), err
	}
	return source, nil
}

// finish reads a deflated tile up to its checksum, past the rows below the page.
func (p *page) finish(plane io.Reader, spareRows int) error {
	if p.code != compressionDeflate {
		return nil
	}
	if _, err := io.CopyN(io.Discard, plane, int64(spareRows)*int64(p.rowBytes())+1); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// packBits reads Apple's run-length encoding.
type packBits struct {
	rest    []byte
	pending []byte // what is left of the current packet
	run     [128]byte
}

func (r *packBits) Read(dst []byte) (int, error) {
	for len(r.pending) == 0 {
		if len(r.rest) < 2 {
			return 0, io.EOF
		}
		switch count := int(int8(r.rest[0])); {
		case count == -128:
			r.rest = r.rest[1:]
		case count >= 0:
			end := min(2+count, len(r.rest))
			r.pending, r.rest = r.rest[1:end], r.rest[end:]
		default:
			r.pending = r.run[:1-count]
			for i := range r.pending {
				r.pending[i] = r.rest[1]
			}
			r.rest = r.rest[2:]
		}
	}
	count := copy(dst, r.pending)
	r.pending = r.pending[count:]
	return count, nil
}
