package archive

import "image"

// A Loader serves pixels to a software renderer, on one goroutine. It has a
// current level, decodes a page on first use and keeps it until the level
// changes. Of each texture it keeps only the last frame asked for, so a result
// is valid until the next call for that texture or a change of level.
type Loader struct {
	archive *Archive
	level   Level
	pages   map[*Page]*image.NRGBA
	frames  map[*Texture]*loadedFrame
}

type loadedFrame struct {
	image                  image.NRGBA
	texels                 []uint32
	imageFrame, texelFrame int // what each buffer holds, or -1
}

// NewLoader returns a loader for a's textures, at its first level.
func NewLoader(a *Archive) *Loader {
	return &Loader{archive: a, pages: map[*Page]*image.NRGBA{}, frames: map[*Texture]*loadedFrame{}}
}

// Level returns the current level.
func (l *Loader) Level() Level { return l.level }

// SetLevel changes the current level, and drops the pixels of the old one.
func (l *Loader) SetLevel(level Level) error {
	if err := l.archive.checkLevel(level); err != nil {
		return err
	}
	if level != l.level {
		l.level = level
		clear(l.pages)
		clear(l.frames)
	}
	return nil
}

// Average is [Texture.Average] at the current level.
func (l *Loader) Average(t *Texture) int { return t.Average(l.level) }

// Texels is [Texture.ReadTexels] at the current level, into the loader's memory.
func (l *Loader) Texels(t *Texture, frame int) ([]uint32, error) {
	if t == nil {
		return nil, nil
	}
	loaded, page, err := l.load(t, frame)
	if err != nil {
		return nil, err
	}
	if n := t.frameIndex(frame); n != loaded.texelFrame {
		loaded.texels, loaded.texelFrame = t.Frame(n).copyTexels(loaded.texels, page), n
	}
	return loaded.texels, nil
}

// Image is [Texture.ReadImage] at the current level, into the loader's memory.
func (l *Loader) Image(t *Texture, frame int) (*image.NRGBA, error) {
	if t == nil {
		return nil, errNilTexture
	}
	loaded, page, err := l.load(t, frame)
	if err != nil {
		return nil, err
	}
	if n := t.frameIndex(frame); n != loaded.imageFrame {
		t.Frame(n).copyImage(&loaded.image, page)
		loaded.imageFrame = n
	}
	return &loaded.image, nil
}

func (l *Loader) load(t *Texture, frame int) (*loadedFrame, *image.NRGBA, error) {
	page := t.Frame(frame).Page
	if l.pages[page] == nil {
		pixels := new(image.NRGBA)
		if err := page.ReadImage(pixels, l.level); err != nil {
			return nil, nil, err
		}
		l.pages[page] = pixels
	}
	if l.frames[t] == nil {
		l.frames[t] = &loadedFrame{imageFrame: -1, texelFrame: -1}
	}
	return l.frames[t], l.pages[page], nil
}
