package archive_test

import (
	"testing"

	"example.com/bake/core/archive"
)

// These use the small frozen archive; "make bench" opens a large one.

func BenchmarkOpen(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		a, err := archive.Open(frozen)
		if err != nil {
			b.Fatal(err)
		}
		a.Close()
	}
}

// eachTick calls lookUp with times that stay within the frozen archive's clips, where no clamp cuts the work short.
func eachTick(b *testing.B, lookUp func(time float64)) {
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		lookUp(float64(tick%97) / 97)
	}
}

func BenchmarkFrame(b *testing.B) {
	coin, err := open(b).Texture("coin")
	if err != nil {
		b.Fatal(err)
	}
	var frame archive.Frame
	eachTick(b, func(time float64) { frame = coin.Frame(coin.FrameAt(time)) })
	if frame.Page == nil {
		b.Error("the frame has no page")
	}
}

func BenchmarkTransform(b *testing.B) {
	textures, err := open(b).Textures()
	if err != nil {
		b.Fatal(err)
	}
	for _, texture := range textures {
		if _, ok := texture.Anim(); ok {
			b.Run(texture.Name(), func(b *testing.B) {
				eachTick(b, func(time float64) { texture.TransformAt(time, 0) })
			})
		}
	}
}

func BenchmarkCoordinates(b *testing.B) {
	peek, err := open(b).Control("peek")
	if err != nil {
		b.Fatal(err)
	}
	corners := make([][2]float32, peek.Len())
	eachTick(b, func(time float64) { corners = peek.Coordinates(corners, 0, time) })
}

func BenchmarkSocket(b *testing.B) {
	turret, err := open(b).Rig("turret")
	if err != nil {
		b.Fatal(err)
	}
	muzzle, err := turret.Track("sweep", "muzzle")
	if err != nil {
		b.Fatal(err)
	}
	eachTick(b, func(time float64) { muzzle.At(time) })
}
