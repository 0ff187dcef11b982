package archive

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"example.com/bake/core/format"
)

// A Page is one image for a game to upload. Its layout is the same at every
// brightness level, and in each companion.
type Page struct {
	atlas      *Atlas
	stored     format.Page
	digest     Digest
	levels     []int // for each level, an index into stored.Files
	companions []int // likewise for each of the atlas's companions
}

// A Digest identifies content: pages with equal digests have equal files,
// whichever archive they come from.
type Digest [sha256.Size]byte

// A PageFile is one image file in the archive.
type PageFile struct {
	Entry  string // for [Archive.ReadEntry]
	Format string // "png" or "ktx2"
	Bytes  int64
}

// Atlas returns the atlas that the page belongs to, at the page's scale.
func (p *Page) Atlas() *Atlas { return p.atlas }

// Size returns the page's width and height.
func (p *Page) Size() image.Point { return image.Pt(p.stored.Width, p.stored.Height) }

// Digest covers all of the page's files.
func (p *Page) Digest() Digest { return p.digest }

// Tiles reports whether the page is one whole frame that should be sampled
// with wrapping. A scrolling frame's Rect then runs over its edge.
func (p *Page) Tiles() bool { return p.stored.Tile }

// MipLevels returns how many mip levels the page's files hold, which is at least 1.
// Level n is max(1, side>>n) on each side.
func (p *Page) MipLevels() int { return max(1, p.stored.MipLevels) }

// File returns the file that holds the page at a level.
func (p *Page) File(level Level) (PageFile, error) {
	file, err := p.levelFile(level)
	if err != nil {
		return PageFile{}, err
	}
	return p.describe(file), nil
}

// CompanionFile returns the file that holds one of the page's companions.
func (p *Page) CompanionFile(name string) (PageFile, error) {
	file, err := p.companionFile(name)
	if err != nil {
		return PageFile{}, err
	}
	return p.describe(file), nil
}

// Files returns all of the page's files, each once.
func (p *Page) Files() []PageFile {
	files := make([]PageFile, len(p.stored.Files))
	for i := range files {
		files[i] = p.describe(i)
	}
	return files
}

func (p *Page) levelFile(level Level) (int, error) {
	if err := p.atlas.archive.checkLevel(level); err != nil {
		return 0, err
	}
	return p.levels[level], nil
}

func (p *Page) companionFile(name string) (int, error) {
	i := slices.Index(p.atlas.stored.Companions, name)
	if i < 0 {
		return 0, notFound("companion", name)
	}
	return p.companions[i], nil
}

func (p *Page) describe(file int) PageFile {
	f := p.stored.Files[file]
	return PageFile{Entry: f.Entry, Format: f.Format, Bytes: int64(p.atlas.archive.entries[f.Entry].CompressedSize64)}
}

func (p *Page) holds(f Frame) bool {
	if p.Tiles() {
		return f.Rect.Size() == p.Size() && f.Rect.Min.In(image.Rectangle{Max: p.Size()}) && !f.Rotated
	}
	return f.Rect.In(image.Rectangle{Max: p.Size()})
}

func (a *Atlas) newPage(stored format.Page) (*Page, error) {
	if !within(1, []int{stored.Width, stored.Height}) || stored.MipLevels > bits.Len(uint(max(stored.Width, stored.Height))) {
		return nil, fmt.Errorf("its size is %dx%d, with %d mip levels", stored.Width, stored.Height, stored.MipLevels)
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
	find := func(level, companion string) int {
		return slices.IndexFunc(stored.Files, func(f format.PageFile) bool {
			return pageDecoders[f.Format] != nil && f.Companion == companion && (f.Level == "" || f.Level == level)
		})
	}
	for _, level := range a.archive.index.Levels {
		page.levels = append(page.levels, find(level.Name, ""))
	}
	for _, companion := range a.stored.Companions {
		page.companions = append(page.companions, find("", companion))
	}
	if slices.Contains(page.levels, -1) || slices.Contains(page.companions, -1) {
		return nil, fmt.Errorf("its %d files leave out a level or a companion", len(stored.Files))
	}
	return page, nil
}
