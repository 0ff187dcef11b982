package aseprite

// A pixel is straight red, green, blue and alpha.
type pixel = [4]uint8

// A palette has the colours that a byte can pick. Those that the file doesn't
// give are holes, as in the editor.
type palette [256]pixel

var errPalette = damaged("a palette has fewer colours than it claims")

// paletteToChange returns a frame's palette, which no earlier frame shares.
func (s *sprite) paletteToChange(i int) *palette {
	f := &s.frames[i]
	if f.palette == nil {
		f.palette = new(palette)
	} else if i > 0 && f.palette == s.frames[i-1].palette {
		f.palette = new(*f.palette)
	}
	return f.palette
}

func (p *palette) set(index int64, color pixel) {
	if index < int64(len(p)) {
		p[index] = color
	}
}

func (p *palette) read(r *reader) error {
	const entryBytes, entryHasName = 6, 1
	size, first, last := int64(r.uint32()), int64(r.uint32()), int64(r.uint32())
	r.skip(8)
	if !r.holds(last-first+1, entryBytes) {
		return errPalette
	}
	for i := first; i <= last; i++ {
		flags := r.uint16()
		p.set(i, pixel{r.uint8(), r.uint8(), r.uint8(), r.uint8()})
		if flags&entryHasName != 0 {
			r.skip(int64(r.uint16()))
		}
	}
	if r.short {
		return errPalette
	}
	if size > 0 && size < int64(len(p)) {
		clear(p[size:])
	}
	return nil
}

// readOld reads runs of opaque colours, each after a gap.
func (p *palette) readOld(r *reader, sixBits bool) error {
	channel := func() uint8 {
		value := r.uint8()
		if sixBits {
			return value<<2 | value>>4&3
		}
		return value
	}
	var index int64
	for runs := r.uint16(); runs > 0 && !r.short; runs-- {
		index += int64(r.uint8())
		count := int(r.uint8()-1) + 1 // 0 means 256
		for range count {
			p.set(index, pixel{channel(), channel(), channel(), 255})
			index++
		}
	}
	if r.short {
		return errPalette
	}
	return nil
}
