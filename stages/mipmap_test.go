package stages_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"example.com/bake/core/archive"
)

func drawn(width, height int, at func(x, y int) color.NRGBA) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return encodePNG(picture)
}

func mipOf(t fataler, page *archive.Page, n int) *image.NRGBA {
	file, err := page.File(0)
	must(t, err)
	var mip image.NRGBA
	must(t, page.ReadFile(&mip, file, n))
	return &mip
}

// Bilinear filtering inside a red sprite's rectangle must never read a texel with green in it, not even a hole.
func TestNoNeighbourBleedsInAtAnyLevel(t *testing.T) {
	dir := t.TempDir()
	colors := [2]color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}}
	for i := range 12 {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("%02d.png", i)), drawn(3+i*5%23, 2+i*7%19, func(int, int) color.NRGBA { return colors[i%2] }))
	}
	rapid.Check(t, func(rt *rapid.T) {
		levels := rapid.IntRange(2, 5).Draw(rt, "mip_levels")
		manifest := fmt.Sprintf("atlases: {default: {format: ktx2, mipmaps: true, mip_levels: %d, padding: %d, extrude: %d, bleed: %v, rotate: %v}}\nsprites: [{files: '*.png'}]",
			levels, rapid.IntRange(0, 3).Draw(rt, "padding"), rapid.IntRange(0, 1).Draw(rt, "extrude"), rapid.Bool().Draw(rt, "bleed"), rapid.Bool().Draw(rt, "rotate"))
		textures, _ := bakeManifest(t, rt, dir, manifest, 2).Textures()
		for n := range levels {
			mip := mipOf(rt, textures[0].Frame(0).Page, n)
			for i, texture := range textures {
				r := texture.Frame(0).Rect
				texel := func(edge int) int { return int(math.Floor(float64(edge)/float64(int(1)<<n) - 0.5)) }
				if mip.NRGBAAt(r.Min.X>>n, r.Min.Y>>n).A == 0 {
					rt.Fatalf("sprite %d is missing from level %d", i, n)
				}
				for y := texel(r.Min.Y); y <= texel(r.Max.Y)+1 && n > 0; y++ {
					for x := texel(r.Min.X); x <= texel(r.Max.X)+1; x++ {
						if c := mip.NRGBAAt(x, y); c.R&^colors[i%2].R != 0 || c.G&^colors[i%2].G != 0 {
							rt.Fatalf("sprite %d reads %v at level %d", i, c, n)
						}
					}
				}
			}
		}
	})
}

// mipTexel returns the texel of level n at a place in the untrimmed frame.
func mipTexel(mip *image.NRGBA, n int, f archive.Frame, x, y int) color.NRGBA {
	at := image.Pt(x, y).Sub(f.Offset)
	if f.Rotated {
		at = image.Pt(f.Rect.Dx()-1-at.Y, at.X)
	}
	return mip.NRGBAAt((f.Rect.Min.X+at.X)>>n, (f.Rect.Min.Y+at.Y)>>n)
}

func TestStillPartsDoNotShimmer(t *testing.T) {
	dir := t.TempDir()
	body := image.Rect(41, 43, 70, 69)
	for i := range 5 {
		writeFile(t, filepath.Join(dir, fmt.Sprint(i, ".png")), drawn(70, 72, func(x, y int) color.NRGBA {
			if at := image.Pt(x, y); at.In(body) {
				return color.NRGBA{uint8(x * 37), uint8(y * 91), 0, uint8(x * y * 53)}
			} else if at == image.Pt(1+7*i, 30-7*i) {
				return color.NRGBA{A: 255} // moves the trimmed corner about
			}
			return color.NRGBA{}
		}))
	}
	for _, more := range []string{"", "alpha_coverage: 0.5", "alpha_coverage: 0.5, rotate: true, max_size: 88"} {
		texture, _ := bakeManifest(t, t, dir, "atlases: {default: {format: ktx2, mipmaps: true, "+more+"}}\ntextures: {a: {frames: '*.png'}}", 2).Texture("a")
		for n := range 4 {
			first := mipOf(t, texture.Frame(0).Page, n)
			for i := 1; i < texture.FrameCount(); i++ {
				mip := mipOf(t, texture.Frame(i).Page, n)
				for y := body.Min.Y; y < body.Max.Y; y++ {
					for x := body.Min.X; x < body.Max.X; x++ {
						if got, want := mipTexel(mip, n, texture.Frame(i), x, y), mipTexel(first, n, texture.Frame(0), x, y); got != want {
							t.Fatalf("with %q, level %d of frame %d has %v at %d,%d, and the first %v", more, n, i, got, x, y, want)
						}
					}
				}
			}
		}
	}
}

func TestCoverageIsKeptOnRequest(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	writeFile(t, filepath.Join(dir, "leaves.png"), drawn(128, 128, func(int, int) color.NRGBA {
		return color.NRGBA{0, 200, 0, uint8(255 * (random.IntN(4) / 3))}
	}))
	for cutoff, want := range map[string]float64{"0": 0, "0.5": 0.25} {
		texture, _ := bakeManifest(t, t, dir, "atlases: {default: {format: ktx2, mipmaps: true, alpha_coverage: "+cutoff+"}}\ntextures: {a: leaves.png}", 2).Texture("a")
		for n := 2; n < 4; n++ {
			mip, passing := mipOf(t, texture.Frame(0).Page, n), 0.0
			for i := 3; i < len(mip.Pix); i += 4 {
				passing += float64(mip.Pix[i]/128) / float64(len(mip.Pix)/4)
			}
			if math.Abs(passing-want) > 0.04 {
				t.Errorf("with a cutoff of %s, %.2f of level %d passes, want %.2f", cutoff, passing, n, want)
			}
		}
	}
}

func TestMipsAreFilteredBeforePremultiplying(t *testing.T) {
	dir := t.TempDir()
	pixels := [2][2]color.NRGBA{{{0, 0, 0, 255}, {255, 255, 255, 255}}, {}}
	for _, name := range []string{"a.png", "a_n.png"} {
		writeFile(t, filepath.Join(dir, name), drawn(2, 2, func(x, y int) color.NRGBA { return pixels[y][x] }))
	}
	for premultiply, want := range map[string]color.NRGBA{"false": {188, 188, 188, 128}, "true": {94, 94, 94, 128}} {
		texture, _ := bakeManifest(t, t, dir, "atlases: {default: {format: ktx2, mipmaps: true, companions: {normal: _n}, premultiply: "+premultiply+"}}\ntextures: {a: {source: a.png, tile: true}}", 1).Texture("a")
		page := texture.Frame(0).Page
		var normal image.NRGBA
		file, _ := page.CompanionFile("normal")
		must(t, page.ReadFile(&normal, file, 1))
		if got := mipOf(t, page, 1).NRGBAAt(0, 0); got != want || page.MipLevels() != 2 || normal.NRGBAAt(0, 0) != (color.NRGBA{64, 64, 64, 128}) {
			t.Errorf("premultiply %s: %d levels, ending in %v and the normal %v", premultiply, page.MipLevels(), got, normal.Pix)
		}
	}
}
