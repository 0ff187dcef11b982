package archive

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/bake/core/format"
)

// An Atlas is a set of pages that were baked with the same options.
type Atlas struct {
	archive       *Archive
	name          string
	premultiplied bool
	scales        []atlasScale
}

type atlasScale struct {
	scale float64
	pages []*Page
}

// A Page is one image for a game to upload. Its layout is the same at every
// brightness level.
type Page struct {
	atlas  *Atlas
	stored format.Page
	digest Digest
	levels []int // for each level, an index into stored.Files
}

// A Digest identifies content: pages with equal digests have equal files,
// whichever archive they come from.
type Digest [sha256.Size]byte

// A PageFile is one image file in the archive.
type PageFile struct {
	Entry  string // for [Archive.ReadEntry]
	Format string // "png"
	Bytes  int64
}

// Name returns the atlas's name.
func (a *Atlas) Name() string { return a.name }

// Premultiplied reports whether the atlas's colours are stored multiplied by
// their alpha. Its pages and frames come back that way.
func (a *Atlas) Premultiplied() bool { return a.premultiplied }

// Pages returns the atlas's pages.
func (a *Atlas) Pages() []*Page { return slices.Clone(a.scales[0].pages) }

// Atlas returns the atlas that the page belongs to.
func (p *Page) Atlas() *Atlas { return p.atlas }

// Size returns the page's width and height.
func (p *Page) Size() image.Point { return image.Pt(p.stored.Width, p.stored.Height) }

// Digest covers the page's files at every level.
func (p *Page) Digest() Digest { return p.digest }

// File returns the file that holds the page at a level.
func (p *Page) File(level Level) (PageFile, error) {
	if err := p.atlas.archive.checkLevel(level); err != nil {
		return PageFile{}, err
	}
	return p.describe(p.levels[level]), nil
}

// Files returns all of the page's files, each once.
func (p *Page) Files() []PageFile {
	files := make([]PageFile, len(p.stored.Files))
	for i := range files {
		files[i] = p.describe(i)
	}
	return files
}

func (p *Page) describe(file int) PageFile {
	f := p.stored.Files[file]
	return PageFile{Entry: f.Entry, Format: f.Format, Bytes: int64(p.atlas.archive.entries[f.Entry].CompressedSize64)}
}

func (p *Page) holds(f Frame) bool {
	return f.Rect.In(image.Rectangle{Max: p.Size()})
}

func (a *Archive) newAtlas(stored format.Atlas) (*Atlas, error) {
	if len(stored.Scales) == 0 {
		return nil, errors.New("it has no scale")
	}
	atlas := &Atlas{archive: a, name: stored.Name, premultiplied: stored.Premultiplied}
	for _, s := range stored.Scales {
		scale := atlasScale{scale: s.Scale}
		for i, p := range s.Pages {
			page, err := atlas.newPage(p)
			if err != nil {
				return nil, fmt.Errorf("page %d: %w", i, err)
			}
			scale.pages = append(scale.pages, page)
		}
		atlas.scales = append(atlas.scales, scale)
	}
	return atlas, nil
}

func (a *Atlas) newPage(stored format.Page) (*Page, error) {
	if !within(1, []int{stored.Width, stored.Height}) {
		return nil, fmt.Errorf("its size is %dx%d", stored.Width, stored.Height)
	}
	page := &Page{atlas: a, stored: stored}
	digests := sha256.New()
	for _, file := range stored.Files {
		if a.archive.entries[file.Entry] == nil {
			return nil, fmt.Errorf("entry %q is missing", file.Entry)
		}
		digests.Write([]byte(file.SHA256))
	}
	digests.Sum(page.digest[:0])
	for _, level := range a.archive.index.Levels {
		file := slices.IndexFunc(stored.Files, func(f format.PageFile) bool {
			return pageDecoders[f.Format] != nil && (f.Level == "" || f.Level == level.Name)
		})
		if file < 0 {
			return nil, fmt.Errorf("it has no readable file for level %q", level.Name)
		}
		page.levels = append(page.levels, file)
	}
	return page, nil
}
