package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/klauspost/compress/zstd"
)

const (
	ktx2Signature = "\xabKTX 20\xbb\r\n\x1a\n"
	ktx2Unorm     = 37 // VK_FORMAT_R8G8B8A8_UNORM
	ktx2SRGB      = 43 // VK_FORMAT_R8G8B8A8_SRGB
	ktx2Zstd      = 2
	// mostZstdWindow is well above what bake writes, and bounds what damage can claim.
	mostZstdWindow = 32 << 20
)

type ktx2Header struct {
	Signature                             [len(ktx2Signature)]byte
	Format, TypeSize, Width, Height       uint32
	Depth, Layers, Faces, Levels, Packing uint32
	_                                     [32]byte // where the descriptor and the keys lie
}

type ktx2Level struct {
	Offset, Length, Inflated uint64
}

func decodeKTX2(data []byte, size image.Point, mip int) (*image.NRGBA, error) {
	var header ktx2Header
	var level ktx2Level
	_, err := binary.Decode(data, binary.LittleEndian, &header)
	switch {
	case err != nil || string(header.Signature[:]) != ktx2Signature:
		return nil, errors.New("it is not a KTX2 file")
	case header.Format != ktx2Unorm && header.Format != ktx2SRGB || header.Packing != ktx2Zstd:
		return nil, errors.New("it is not RGBA8 with zstd")
	case int(header.Width) != size.X || int(header.Height) != size.Y || uint32(mip) >= header.Levels:
		return nil, fmt.Errorf("it is %dx%d with %d levels, which its page is not", header.Width, header.Height, header.Levels)
	}
	size = image.Pt(max(1, size.X>>mip), max(1, size.Y>>mip))
	_, err = binary.Decode(data[min(binary.Size(header)+mip*binary.Size(level), len(data)):], binary.LittleEndian, &level)
	if err != nil || level.Offset > uint64(len(data)) || level.Length > uint64(len(data))-level.Offset || level.Inflated != uint64(4*size.X*size.Y) {
		return nil, fmt.Errorf("level %d has the wrong place or length", mip)
	}
	r, err := zstd.NewReader(bytes.NewReader(data[level.Offset:][:level.Length]), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostZstdWindow))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	pix, err := readClaimed(io.LimitReader(r, int64(level.Inflated)+1), level.Inflated, level.Length)
	if err != nil || uint64(len(pix)) != level.Inflated {
		return nil, errors.Join(fmt.Errorf("level %d doesn't inflate to its size", mip), err)
	}
	return &image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, nil
}
