package movie

import (
	"image"
	"image/color"
	"math"
	"testing"
)

func TestToPaletted(t *testing.T) {
	grey := func(x, _ int) color.NRGBA { return color.NRGBA{byte(x), byte(x), byte(x), 255} }
	withHole := func(at func(x, y int) color.NRGBA) func(x, y int) color.NRGBA {
		return func(x, y int) color.NRGBA {
			if x == 0 && y == 0 {
				return color.NRGBA{9, 9, 9, 0}
			}
			return at(x, y)
		}
	}
	for _, test := range []struct {
		name          string
		width, height int
		at            func(x, y int) color.NRGBA
		lost          loss
		maxError      float64 // root mean square, of a channel
	}{
		{"256 colours", 256, 1, grey, loss{}, 0},
		{"255 colours and a hole", 256, 1, withHole(grey), loss{}, 0},
		{"256 colours and a hole", 256, 2, withHole(grey), loss{mostColours: 257}, 0.05},
		{"only holes", 2, 2, func(_, _ int) color.NRGBA { return color.NRGBA{} }, loss{}, 0},
		{"partial alpha", 256, 1, func(x, _ int) color.NRGBA { return color.NRGBA{200, 0, 0, byte(x)} }, loss{partialAlpha: true}, 0},
		// An even 16 by 16 grid over the two channels gives 3.8.
		{"a gradient", 256, 256, func(x, y int) color.NRGBA { return color.NRGBA{byte(x), byte(y), 77, 255} }, loss{mostColours: 65536}, 3.9},
	} {
		m := image.NewNRGBA(image.Rect(0, 0, test.width, test.height))
		for i := range test.width * test.height {
			m.SetNRGBA(i%test.width, i/test.width, test.at(i%test.width, i/test.width))
		}
		var lost loss
		paletted := toPaletted(m, &lost)
		if lost != test.lost || len(paletted.Palette) > paletteSize {
			t.Errorf("%s: lost %+v with %d colours, want %+v", test.name, lost, len(paletted.Palette), test.lost)
		}
		var squares float64
		for i, index := range paletted.Pix {
			got, want := paletted.Palette[index].(color.RGBA), m.Pix[4*i:]
			if (got.A == 255) != (want[3] >= 128) {
				t.Fatalf("%s: pixel %d has alpha %d for %d", test.name, i, got.A, want[3])
			}
			for c, value := range []byte{got.R, got.G, got.B} {
				if d := float64(value) - float64(want[c]); got.A != 0 {
					squares += d * d
				}
			}
		}
		if rms := math.Sqrt(squares / float64(3*len(paletted.Pix))); rms > test.maxError {
			t.Errorf("%s: the error is %.3f, want at most %v", test.name, rms, test.maxError)
		}
	}
}
