package frames

import (
	"image"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"example.com/bake/core/format"
	"example.com/bake/stages/internal/raster"
	"example.com/bake/stages/internal/simd"
)

var scratchPixels = sync.Pool{New: func() any { return new([]byte) }}

func (m *maker) finishAll(sources pictures, trim bool) ([]cel, error) {
	cels := make([]cel, sources.count)
	err := m.env.Each(len(cels), func(i int) error {
		cels[i] = m.finish(sources.at(i), trim, len(cels)*m.files > 1)
		return nil
	})
	return cels, err
}

// finish trims a picture, and offers what is left for keeping. Holes lose
// their colour, so that frames which look equal are equal.
func (m *maker) finish(picture raster.Image, trim, several bool) cel {
	kept := image.Rect(0, 0, picture.Width, picture.Height)
	if trim {
		// A clear frame keeps one hole, so that every frame has a page and a rectangle.
		left, top, right, bottom := simd.Bounds(picture.Pix, picture.Width, picture.Height)
		kept = image.Rect(left, top, max(right, 1), max(bottom, 1))
	}
	scratch := scratchPixels.Get().(*[]byte)
	defer scratchPixels.Put(scratch)
	*scratch = slices.Grow((*scratch)[:0], 4*kept.Dx()*kept.Dy())[:4*kept.Dx()*kept.Dy()]
	stored := raster.Image{Width: kept.Dx(), Height: kept.Dy(), Pix: *scratch}
	for y := range stored.Height {
		simd.CopyVisible(stored.Row(y), picture.Row(kept.Min.Y + y)[4*kept.Min.X:4*kept.Max.X])
	}

	id := m.identify(stored)
	if several {
		if _, repeat := m.seen.LoadOrStore(id, nil); !repeat {
			m.stored.Add(int64(len(stored.Pix)))
		}
	}
	// Past the limit it goes on only to count.
	if m.stored.Load() <= format.MaxTextureBytes {
		m.env.Keep(id, stored.Pix)
	}
	return cel{Frame{Image: id, Width: id.Width, Height: id.Height, Left: kept.Min.X, Top: kept.Min.Y,
		FullWidth: picture.Width, FullHeight: picture.Height}, m.average.sum(stored.Pix, id.Texels)}
}

// identify uses XXH3, as SHA-256 of every pixel would cost a tenth of a build.
func (m *maker) identify(stored raster.Image) ImageID {
	hash := xxh3.Hash128(stored.Pix)
	return ImageID{High: hash.Hi, Low: hash.Lo, Width: stored.Width, Height: stored.Height, Texels: m.Texels != nil}
}
