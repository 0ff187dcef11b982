package frames

import (
	"example.com/bake/core/format"
	"example.com/bake/core/texel"
	"example.com/bake/stages/internal/problem"
	"example.com/bake/stages/internal/raster"
	"example.com/bake/stages/internal/simd"
)

// A Scroll moves a picture by Speed texels a tick, wrapping round.
type Scroll struct {
	Direction int // 1 down, 2 right, 3 up, 4 left; any other stands still
	Speed     int
}

// step returns how far the window on the base moves each tick: against the picture.
func (s Scroll) step() (x, y int) {
	switch s.Direction {
	case 1:
		return 0, -s.Speed
	case 2:
		return -s.Speed, 0
	case 3:
		return 0, s.Speed
	case 4:
		return s.Speed, 0
	}
	return 0, 0
}

// scroll stores one strip that repeats the base, and makes each frame a window on it.
func (m *maker) scroll(base raster.Image, trim bool) ([]cel, error) {
	stepX, stepY := m.Scroll.step()
	stepX, stepY = (stepX%base.Width+base.Width)%base.Width, (stepY%base.Height+base.Height)%base.Height
	countX, countY := texel.ScrollFrames(base.Width, stepX), texel.ScrollFrames(base.Height, stepY)
	if countX*countY == 1 {
		return []cel{m.finish(base, trim, false)}, nil
	}
	// The last window starts one stride short of a whole length.
	width, height := 2*base.Width-base.Width/countX, 2*base.Height-base.Height/countY
	if max(width, height) > format.MaxSide {
		return nil, problem.Errorf(`its strip is %dx%d, past the limit of %d pixels a side that "max_size" can have`, width, height, format.MaxSide).At("scroll").Hintf("scroll a smaller picture")
	}
	simd.CopyVisible(base.Pix, base.Pix)
	strip := raster.New(width, height)
	for y := range height {
		row := base.Row(y % base.Height)
		copy(strip.Row(y)[copy(strip.Row(y), row):], row)
	}
	id := m.identify(strip)
	id.PeriodX, id.PeriodY = base.Width, base.Height
	m.env.Keep(id, strip.Pix)

	cels, sums := make([]cel, countX*countY), m.average.sum(base.Pix, id.Texels)
	for n := range cels {
		cels[n] = cel{Frame{Image: id, X: n * stepX % base.Width, Y: n * stepY % base.Height,
			Width: base.Width, Height: base.Height, FullWidth: base.Width, FullHeight: base.Height}, sums}
	}
	return cels, nil
}
