package archive

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"sync"
)

// pageDecoders read a page file whose size the table has given.
var pageDecoders = map[string]func(data []byte, size image.Point, mip int) (*image.NRGBA, error){
	"png":  decodePNG,
	"ktx2": decodeKTX2,
}

// mostDeflateGrowth is the largest ratio that deflate can reach.
const mostDeflateGrowth = 1032

func decodePNG(data []byte, size image.Point, mip int) (*image.NRGBA, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, err
	case mip > 0:
		return nil, errors.New("a PNG has no mip levels")
	case header.Width != size.X || header.Height != size.Y:
		return nil, fmt.Errorf("it is %dx%d, but its page is %dx%d", header.Width, header.Height, size.X, size.Y)
	case 4*int64(size.X)*int64(size.Y) > mostDeflateGrowth*int64(len(data)):
		return nil, errors.New("it is too short for its size")
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels, ok := decoded.(*image.NRGBA)
	if !ok {
		return nil, errors.New("it is not 8-bit RGBA")
	}
	return pixels, nil
}

func (p *Page) decode(file, mip int) (*image.NRGBA, error) {
	f := p.stored.Files[file]
	data, err := p.atlas.archive.follow(f.Ref)
	if err != nil {
		return nil, err
	}
	pixels, err := pageDecoders[f.Format](data, p.Size(), mip)
	if err != nil {
		return nil, damaged("entry %q: %w", f.Entry, err)
	}
	return pixels, nil
}

// pageCacheBytes holds eight pages of the default size, so that reading the
// frames of a large atlas in any order seldom decodes a page twice.
const pageCacheBytes = 128 << 20

// A pageCache keeps the pages that frames were last read from.
type pageCache struct {
	mu     sync.Mutex
	recent []*cachedPage // the most recent last
	bytes  int
}

type cachedPage struct {
	page   *Page
	file   int
	pixels func() (*image.NRGBA, error)
}

func (c *cachedPage) bytes() int { return 4 * c.page.stored.Width * c.page.stored.Height }

func (c *pageCache) get(page *Page, file int) (*image.NRGBA, error) {
	return c.touch(page, file).pixels()
}

func (c *pageCache) touch(page *Page, file int) *cachedPage {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, entry := range slices.Backward(c.recent) {
		if entry.page == page && entry.file == file {
			c.recent = append(slices.Delete(c.recent, i, i+1), entry)
			return entry
		}
	}
	entry := &cachedPage{page, file, sync.OnceValues(func() (*image.NRGBA, error) { return page.decode(file, 0) })}
	c.recent = append(c.recent, entry)
	for c.bytes += entry.bytes(); c.bytes > pageCacheBytes && len(c.recent) > 1; {
		c.bytes -= c.recent[0].bytes()
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	return entry
}
