package lsl

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
)

func TestLayout(t *testing.T) {
	pt := image.Pt
	for _, test := range []struct {
		frame      image.Point
		count      int
		cell, grid image.Point
	}{
		{pt(64, 64), 8, pt(64, 64), pt(4, 2)},
		{pt(64, 64), 9, pt(64, 64), pt(4, 4)},
		{pt(128, 32), 4, pt(128, 32), pt(1, 4)},
		{pt(72, 50), 2, pt(128, 64), pt(1, 2)},
		{pt(1, 1), 2, pt(1, 1), pt(4, 4)},
		{pt(1, 1), maxCells, pt(1, 1), pt(128, 128)},
		{pt(256, 256), 64, pt(256, 256), pt(8, 8)},
		{pt(256, 256), 65, pt(256, 128), pt(8, 16)},
		{pt(130, 256), 65, pt(128, 256), pt(16, 8)},
		{pt(5000, 3), 1, pt(2048, 4), pt(1, 1)},
		{pt(2048, 1), 129, pt(1024, 1), pt(2, 128)},
		{pt(100, 100), maxCells, pt(16, 16), pt(128, 128)},
	} {
		cell := cellSize(test.frame, test.count)
		if grid := gridFor(cell, test.count); cell != test.cell || grid != test.grid {
			t.Errorf("%d of %v: got %v of %v, want %v of %v", test.count, test.frame, grid, cell, test.grid, test.cell)
		}
	}
}

func TestEvenTiming(t *testing.T) {
	for _, test := range []struct {
		name      string
		durations []float64
		room      int
		repeats   []int
		worst     float64
	}{
		{"equal", []float64{1.0 / 12, 1.0 / 12, 1.0 / 12}, 64, []int{1, 1, 1}, 0},
		{"multiples", []float64{0.1, 0.3, 0.1}, 64, []int{1, 3, 1}, 0},
		{"a unit below the shortest", []float64{0.2, 0.3}, 64, []int{2, 3}, 0},
		{"no room", []float64{0.1, 0.3}, 2, []int{1, 1}, 0.1},
		{"some room", []float64{0.1, 0.4}, 4, []int{1, 3}, 0.025},
		{"near enough", []float64{0.083, 0.084, 0.083}, 128, []int{1, 1, 1}, 0.001 / 3},
		{"every frame shows", []float64{1, 0.001, 0.001}, 4, []int{2, 1, 1}, 0.499},
	} {
		got := evenTiming(test.durations, test.room)
		if !slices.Equal(got.repeats, test.repeats) || math.Abs(got.worst-test.worst) > 1e-9 {
			t.Errorf("%s: got %v off by %v, want %v off by %v", test.name, got.repeats, got.worst, test.repeats, test.worst)
		}
	}
}

func TestResize(t *testing.T) {
	for _, test := range []struct {
		name      string
		row, want []byte
	}{
		{"a hole's colour doesn't count", []byte{255, 0, 0, 255, 0, 255, 0, 0}, []byte{255, 0, 0, 128}},
		{"colours weigh by alpha", []byte{200, 0, 0, 150, 0, 0, 200, 50}, []byte{150, 0, 50, 100}},
		{"doubling repeats", []byte{1, 2, 3, 4}, []byte{1, 2, 3, 4, 1, 2, 3, 4}},
		{"three to two", []byte{0, 0, 0, 255, 90, 0, 0, 255, 180, 0, 0, 255}, []byte{30, 0, 0, 255, 150, 0, 0, 255}},
	} {
		from, to := len(test.row)/4, len(test.want)/4
		wide := resize(&image.NRGBA{Pix: test.row, Stride: 4 * from, Rect: image.Rect(0, 0, from, 1)}, image.Pt(to, 1))
		tall := resize(&image.NRGBA{Pix: test.row, Stride: 4, Rect: image.Rect(0, 0, 1, from)}, image.Pt(1, to))
		if !bytes.Equal(wide.Pix, test.want) || !bytes.Equal(tall.Pix, test.want) {
			t.Errorf("%s: got %v across and %v down, want %v", test.name, wide.Pix, tall.Pix, test.want)
		}
	}
}
