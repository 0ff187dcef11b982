package aseprite

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBlendModes(t *testing.T) {
	below := []pixel{{200, 100, 50, 255}, {0, 255, 60, 255}, {90, 30, 240, 150}}
	top := []pixel{{30, 140, 220, 255}, {255, 0, 90, 255}, {250, 200, 10, 100}}
	for mode, want := range [][]pixel{
		normal:     {{30, 140, 220, 255}, {255, 0, 90, 255}, {173, 119, 120, 191}},
		multiply:   {{24, 55, 43, 255}, {0, 0, 21, 255}, {116, 56, 120, 191}},
		screen:     {{206, 185, 227, 255}, {255, 255, 129, 255}, {174, 121, 202, 191}},
		overlay:    {{158, 110, 86, 255}, {0, 255, 42, 255}, {147, 63, 197, 191}},
		darken:     {{30, 100, 50, 255}, {0, 0, 60, 255}, {116, 58, 120, 191}},
		lighten:    {{200, 140, 220, 255}, {255, 255, 90, 255}, {173, 119, 202, 191}},
		colorDodge: {{227, 222, 255, 255}, {0, 255, 93, 255}, {175, 97, 206, 191}},
		colorBurn:  {{0, 0, 17, 255}, {0, 255, 0, 255}, {116, 48, 117, 191}},
		hardLight:  {{47, 115, 199, 255}, {255, 0, 42, 255}, {173, 104, 123, 191}},
		softLight:  {{167, 106, 96, 255}, {0, 255, 47, 255}, {137, 69, 198, 191}},
		difference: {{170, 40, 170, 255}, {255, 255, 30, 255}, {141, 108, 199, 191}},
		exclusion:  {{182, 130, 184, 255}, {255, 255, 108, 255}, {143, 112, 199, 191}},
		hue:        {{56, 143, 206, 255}, {255, 106, 159, 255}, {117, 74, 117, 191}},
		saturation: {{220, 93, 30, 255}, {0, 255, 60, 255}, {116, 56, 207, 191}},
		color:      {{38, 148, 228, 255}, {255, 106, 159, 255}, {117, 74, 117, 191}},
		luminosity: {{191, 91, 41, 255}, {0, 140, 33, 255}, {155, 112, 207, 191}},
		addition:   {{230, 240, 255, 255}, {255, 255, 150, 255}, {175, 129, 206, 191}},
		subtract:   {{170, 0, 0, 255}, {0, 255, 0, 255}, {85, 48, 199, 191}},
		divide:     {{255, 182, 58, 255}, {0, 255, 170, 255}, {117, 61, 207, 191}},
	} {
		file := testFile{width: 3}.with(chunks{plain, testLayer{mode: blendMode(mode)}.chunk(), testCel{}.row(below...), testCel{layer: 1}.row(top...)})
		if got := allPixels(decode(t, file)); !slices.Equal(got, want) {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
	}
}

func TestTimesRoundsToNearest(t *testing.T) {
	for a := range 256 {
		for b := range 256 {
			if got, want := times(a, b), (2*a*b+255)/510; got != want {
				t.Fatalf("%d times %d is %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestWhatNoModeChanges(t *testing.T) {
	visible := rapid.Custom(func(t *rapid.T) pixel {
		p := rapid.Make[pixel]().Draw(t, "pixel")
		p[3] = max(p[3], 1)
		return p
	})
	rapid.Check(t, func(t *rapid.T) {
		mode := blendMode(rapid.IntRange(int(normal), int(divide)).Draw(t, "mode"))
		below, top, opacity := visible.Draw(t, "below"), visible.Draw(t, "top"), rapid.Byte().Draw(t, "opacity")
		blend := func(below, top pixel, mode blendMode, opacity uint8) pixel {
			blendRow(below[:], top[:], mode, opacity)
			return below
		}
		if got := blend(hole, top, mode, 255); got != top {
			t.Errorf("on a hole: %v", got)
		}
		if got := blend(below, top, mode, 0); got != below {
			t.Errorf("at no opacity: %v", got)
		}
		if got, want := blend(below, top, mode, opacity), blend(below, top, normal, opacity); got[3] != want[3] {
			t.Errorf("alpha is %d, but %d in the normal mode", got[3], want[3])
		}
	})
}
