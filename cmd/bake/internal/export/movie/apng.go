package movie

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"

	"example.com/bake/cmd/bake/internal/export"
	"example.com/bake/cmd/bake/internal/export/movie/reel"
	"example.com/bake/stages"
)

const (
	pngSignature  = 8
	chunkOverhead = 12                                // length, type and CRC
	pngHead       = pngSignature + chunkOverhead + 13 // up to the end of IHDR
)

// writeAPNG stores the rectangle in which each frame differs from the one before.
// It replaces what was there and doesn't blend, so holes stay holes. A still is a plain PNG.
func writeAPNG(t *reel.Reel, shots []shot, output *export.Output) error {
	canvas, before := t.NewCanvas(), t.NewCanvas()
	if err := t.Read(canvas, shots[0].frame); err != nil {
		return err
	}
	first := stages.EncodePNG(canvas)
	if len(shots) == 1 {
		output.Add(t.Stem+".png", first)
		return nil
	}
	plays := 1
	if t.Loops() {
		plays = 0
	}
	delays := delaysOf(t.Durations(), shots)
	w := apngWriter{file: bytes.Clone(first[:pngHead])}
	w.chunk("acTL", words(len(shots), plays))
	w.frameControl(canvas.Rect, delays[0])
	w.chunk("IDAT", imageData(first))
	for i := 1; i < len(shots); i++ {
		canvas, before = before, canvas
		if err := t.Read(canvas, shots[i].frame); err != nil {
			return err
		}
		region := changed(before, canvas)
		patch := image.NewNRGBA(image.Rectangle{Max: region.Size()})
		reel.Copy(patch, image.Point{}, canvas.SubImage(region).(*image.NRGBA))
		w.frameControl(region, delays[i])
		w.numberedChunk("fdAT", imageData(stages.EncodePNG(patch)))
	}
	w.chunk("IEND", nil)
	output.Add(t.Stem+".png", w.file)
	return nil
}

// changed bounds the pixels in which two images differ. A frame can't be empty, so it has at least one.
func changed(a, b *image.NRGBA) (region image.Rectangle) {
	width := a.Rect.Dx()
	for y := range a.Rect.Dy() {
		rowA, rowB := a.Pix[y*a.Stride:][:4*width], b.Pix[y*b.Stride:][:4*width]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		first, last := 0, len(rowA)-1
		for rowA[first] == rowB[first] {
			first++
		}
		for rowA[last] == rowB[last] {
			last--
		}
		region = region.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	if region.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return region
}

// imageData joins the IDAT chunks of a PNG that bake has just encoded.
func imageData(png []byte) (data []byte) {
	for rest := png[pngSignature:]; len(rest) > 0; {
		length := int(binary.BigEndian.Uint32(rest))
		if string(rest[4:8]) == "IDAT" {
			data = append(data, rest[8:8+length]...)
		}
		rest = rest[length+chunkOverhead:]
	}
	return data
}

type apngWriter struct {
	file     []byte
	sequence int
}

func (w *apngWriter) chunk(kind string, data []byte) {
	w.file = append(w.file, words(len(data))...)
	start := len(w.file)
	w.file = append(append(w.file, kind...), data...)
	w.file = binary.BigEndian.AppendUint32(w.file, crc32.ChecksumIEEE(w.file[start:]))
}

func (w *apngWriter) numberedChunk(kind string, data []byte) {
	w.chunk(kind, append(words(w.sequence), data...))
	w.sequence++
}

func (w *apngWriter) frameControl(region image.Rectangle, delay fraction) {
	const disposeNone, blendSource = 0, 0
	data := words(region.Dx(), region.Dy(), region.Min.X, region.Min.Y)
	data = binary.BigEndian.AppendUint16(data, delay.ticks)
	data = binary.BigEndian.AppendUint16(data, delay.perSecond)
	w.numberedChunk("fcTL", append(data, disposeNone, blendSource))
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}
