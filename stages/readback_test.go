package stages_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/bake/core/archive"
	"example.com/bake/pipeline"
	"example.com/bake/stages"
)

// TestMain gives property tests a fixed seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t fataler, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, data, 0o666))
}

func encodePNG(picture image.Image) []byte {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, picture); err != nil {
		panic(err)
	}
	return data.Bytes()
}

// sprite returns noise within a clear margin. Small seeds repeat, and some are wholly clear.
func sprite(seed uint64, most int) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	picture := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(most), 1+random.IntN(most)))
	inner := picture.Rect.Inset(random.IntN(3))
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		for x := inner.Min.X; x < inner.Max.X; x++ {
			if v := random.Uint32(); v%4 != 0 {
				picture.SetNRGBA(x, y, color.NRGBA{uint8(v >> 8), uint8(v >> 16), uint8(v >> 24), uint8(v) | 1})
			}
		}
	}
	return picture
}

// bakeManifest bakes bake.yaml in dir, with no cache.
func bakeManifest(t *testing.T, f fataler, dir, manifest string, workers int) *archive.Archive {
	writeFile(f, filepath.Join(dir, "bake.yaml"), []byte(manifest))
	result, err := pipeline.New(pipeline.Options{Workers: workers}).Build(t.Context(), stages.Target(filepath.Join(dir, "bake.yaml"), dir, stages.Options{}))
	must(f, err)
	if result.Failed() {
		f.Fatal(result.Diagnostics)
	}
	data, err := os.ReadFile(result.Archive.Path)
	must(f, err)
	a, err := archive.New(bytes.NewReader(data), int64(len(data)))
	must(f, err)
	must(f, a.Verify())
	return a
}

func visible(m *image.NRGBA) []byte {
	pix := bytes.Clone(m.Pix)
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] == 0 {
			clear(pix[i : i+4])
		}
	}
	return pix
}

type atlasOptions struct {
	maxSize, padding, extrude       int
	trim, rotate, powerOfTwo, bleed bool
}

func (o atlasOptions) String() string {
	return fmt.Sprintf("atlases: {default: {max_size: %d, padding: %d, extrude: %d, trim: %v, rotate: %v, power_of_two: %v, bleed: %v}}\n",
		o.maxSize, o.padding, o.extrude, o.trim, o.rotate, o.powerOfTwo, o.bleed)
}

func TestEveryFrameReadsBack(t *testing.T) {
	dir := t.TempDir()
	const files = 30
	for seed := range uint64(files) {
		writeFile(t, filepath.Join(dir, fmt.Sprint(seed, ".png")), encodePNG(sprite(seed, 14)))
	}
	rapid.Check(t, func(rt *rapid.T) {
		options := atlasOptions{rapid.IntRange(32, 70).Draw(rt, "max_size"), rapid.IntRange(0, 3).Draw(rt, "padding"), rapid.IntRange(0, 2).Draw(rt, "extrude"),
			rapid.Bool().Draw(rt, "trim"), rapid.Bool().Draw(rt, "rotate"), rapid.Bool().Draw(rt, "power_of_two"), rapid.Bool().Draw(rt, "bleed")}
		textures := rapid.SliceOfN(rapid.SliceOfN(rapid.Uint64Range(0, files-1), 1, 4), 1, 16).Draw(rt, "frames")
		manifest := options.String() + "textures:\n"
		for i, seeds := range textures {
			manifest += fmt.Sprintf("  t%d: {frames: %s}\n", i, strings.NewReplacer(" ", ".png, ", "]", ".png]").Replace(fmt.Sprint(seeds)))
		}
		a := bakeManifest(t, rt, dir, manifest, 3)

		rects := map[*archive.Page]map[image.Rectangle]bool{}
		var got image.NRGBA
		for i, seeds := range textures {
			texture, err := a.Texture(fmt.Sprint("t", i))
			must(rt, err)
			for n, seed := range seeds {
				must(rt, texture.ReadImage(&got, n, 0))
				if want := sprite(seed, 14); got.Rect != want.Rect || !bytes.Equal(visible(&got), want.Pix) {
					rt.Fatalf("frame %d of t%d differs from its source", n, i)
				}
				frame := texture.Frame(n)
				if rects[frame.Page] == nil {
					rects[frame.Page] = map[image.Rectangle]bool{}
				}
				rects[frame.Page][frame.Rect] = true
			}
		}
		for page, onPage := range rects {
			checkPage(rt, page, onPage, options)
		}
	})
}

// checkPage holds a page to its options: its size, the gaps, and each pixel outside the frames.
func checkPage(t *rapid.T, page *archive.Page, rects map[image.Rectangle]bool, o atlasOptions) {
	var pixels image.NRGBA
	must(t, page.ReadImage(&pixels, 0))
	want, used := image.NewNRGBA(pixels.Rect), image.Rectangle{}
	for rect := range rects {
		room := rect.Inset(-o.extrude)
		for other := range rects {
			if other != rect && other.Inset(-o.extrude-o.padding).Overlaps(room) {
				t.Fatalf("%v and %v are too close", rect, other)
			}
		}
		for y := room.Min.Y; y < room.Max.Y; y++ {
			for x := room.Min.X; x < room.Max.X; x++ {
				want.SetNRGBA(x, y, pixels.NRGBAAt(min(max(x, rect.Min.X), rect.Max.X-1), min(max(y, rect.Min.Y), rect.Max.Y-1)))
			}
		}
		used = used.Union(room)
	}
	if !bytes.Equal(visible(&pixels), visible(want)) {
		t.Fatal("the page holds more than its frames and their extrusion")
	}
	if o.powerOfTwo {
		used.Max = image.Pt(1<<bits.Len(uint(used.Max.X-1)), 1<<bits.Len(uint(used.Max.Y-1)))
	}
	if used != pixels.Rect || max(used.Dx(), used.Dy()) > o.maxSize {
		t.Fatalf("the page is %v for contents of %v", pixels.Rect, used)
	}
}

// A page of several bands must not show where they meet, whatever the number of workers.
func TestBandsAndWorkersLeaveNoTrace(t *testing.T) {
	dir := t.TempDir()
	source := image.NewNRGBA(image.Rect(0, 0, 2000, 300))
	for y := 0; y < 300; y += 13 {
		source.SetNRGBA(y, y, color.NRGBA{255, 0, 0, 255})
	}
	source.SetNRGBA(1999, 299, color.NRGBA{255, 0, 0, 255})
	writeFile(t, filepath.Join(dir, "a.png"), encodePNG(source))
	var digests []archive.Digest
	for _, workers := range []int{1, 7} {
		texture, err := bakeManifest(t, t, dir, "atlases: {default: {bleed: true}}\ntextures: {a: a.png}", workers).Texture("a")
		must(t, err)
		var got image.NRGBA
		must(t, texture.ReadImage(&got, 0, 0))
		for y := range 300 {
			nearest := (y + 6) / 13 * 13
			if bled := got.NRGBAAt(nearest, y).R == 255; bled != (max(y-nearest, nearest-y) <= 4) {
				t.Fatalf("row %d: bled is %v", y, bled)
			}
		}
		digests = append(digests, texture.Frame(0).Page.Digest())
	}
	if digests[0] != digests[1] {
		t.Error("1 and 7 workers give different pages")
	}
}
