package live_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"example.com/bake/core/format"
)

// dotted returns an archive whose pages are blank but for one pixel of one
// file, which no source could bring about. "left" and "right" are the halves of
// a page, at two scales; "tile" has scrolled, and so wraps round a page of its own.
func (p *project) dotted(entry string, dot image.Point) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	add := func(name string, content []byte) format.Ref {
		file, err := w.Create(name)
		p.must(err)
		_, err = file.Write(content)
		p.must(err)
		return format.Ref{Entry: name, SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}
	}
	addJSON := func(name string, table any) format.Ref {
		content, err := json.Marshal(table)
		p.must(err)
		return add(name, content)
	}
	atScale := func(scale float64, name string, width, height int) format.AtlasScale {
		page := format.Page{Width: width, Height: height, Tile: name == "tile",
			Files: []format.PageFile{{Level: "day"}, {Level: "night"}, {Companion: "normal"}}}
		for i := range page.Files {
			file, pixels := &page.Files[i], image.NewNRGBA(image.Rect(0, 0, width, height))
			path := name + "/" + file.Level + file.Companion
			if path == entry {
				pixels.SetNRGBA(dot.X, dot.Y, red)
			}
			var content bytes.Buffer
			p.must(png.Encode(&content, pixels))
			file.Format, file.Ref = "png", add(path, content.Bytes())
		}
		return format.AtlasScale{Scale: scale, Pages: []format.Page{page}}
	}
	texture := func(name string, atlas int, rects ...[4]int) format.Texture {
		t := format.Texture{Name: name, Atlas: atlas, Durations: []float64{1}, Average: []int32{-1, -1}}
		for _, rect := range rects {
			t.Scales = append(t.Scales, format.TextureScale{Frames: []format.Frame{{Rect: rect, Size: [2]int(rect[2:])}}})
		}
		return t
	}
	table := addJSON("textures.json", format.TextureTable{
		Atlases: []format.Atlas{
			{Name: "halves", Companions: []string{"normal"}, Scales: []format.AtlasScale{atScale(1, "full", 8, 4), atScale(0.5, "half", 4, 2)}},
			{Name: "tiles", Companions: []string{"normal"}, Scales: []format.AtlasScale{atScale(1, "tile", 4, 4)}},
		},
		Textures: []format.Texture{
			texture("left", 0, [4]int{0, 0, 4, 4}, [4]int{0, 0, 2, 2}),
			texture("right", 0, [4]int{4, 0, 4, 4}, [4]int{2, 0, 2, 2}),
			texture("tile", 1, [4]int{3, 2, 4, 4}),
		},
	})
	addJSON(format.IndexEntry, format.Index{Format: 1, Levels: []format.Level{{Name: "day"}, {Name: "night"}}, Textures: table})
	p.must(w.Close())
	return data.Bytes()
}

func TestOnePixelOfAnyFileChangesItsTextureAndPage(t *testing.T) {
	p := newProject(t)
	p.must(os.Mkdir(filepath.Dir(p.archive), 0o755))
	for _, c := range []struct {
		entry string
		dot   image.Point
		want  string
	}{
		{"full/day", image.Pt(3, 3), "left"},
		{"full/night", image.Pt(4, 0), "right"},
		{"full/normal", image.Pt(7, 3), "right"},
		{"half/night", image.Pt(1, 1), "left"},
		{"tile/day", image.Pt(0, 0), "tile"},
	} {
		p.replace(p.dotted("", image.Point{}))
		g := p.open(byHand)
		left, _, _ := g.texture("left"), g.texture("right"), g.texture("tile")
		g.wantPages(g.frame(), 3, 0)
		p.replace(p.dotted(c.entry, c.dot))
		g.must(left.Reload())
		changes := g.frame()
		g.wantChanged(changes, c.want)
		g.wantPages(changes, 1, 1)
	}
}
