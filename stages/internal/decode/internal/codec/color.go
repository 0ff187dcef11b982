package codec

// Scale maps a sample that runs up to top onto 0 to 255, rounding.
func Scale(sample, top uint64) byte { return byte((sample*0xff + top/2) / top) }

// Unmultiply returns the straight value of a sample that was stored multiplied
// by alpha. All three run up to top, which has at most 16 bits.
func Unmultiply(sample, alpha, top uint32) uint32 {
	if alpha == 0 {
		return 0
	}
	return min(top, (sample*top+alpha/2)/alpha)
}

// Straighten turns premultiplied RGBA pixels into straight ones.
func Straighten(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		for c := range 3 {
			pix[c] = byte(Unmultiply(uint32(pix[c]), uint32(pix[3]), 0xff))
		}
	}
}

// MakeOpaque sets the alpha of every RGBA pixel to 255.
func MakeOpaque(pix []byte) {
	for i := 3; i < len(pix); i += 4 {
		pix[i] = 0xff
	}
}

// RepairUnsetAlpha makes a picture opaque if it has colour but no alpha above 0
// anywhere: its writer declared the channel and never filled it. A picture that
// is all zeros is taken to be blank on purpose.
func RepairUnsetAlpha(pix []byte) {
	var color byte
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] != 0 {
			return
		}
		color |= pix[i] | pix[i+1] | pix[i+2]
	}
	if color != 0 {
		MakeOpaque(pix)
	}
}

// FromInks converts CMYK to opaque RGBA by the plain formula, with no profile.
func FromInks(inks [4]byte) [4]byte {
	pixel := [4]byte{3: 0xff}
	for c := range 3 {
		pixel[c] = byte((uint32(^inks[c])*uint32(^inks[3]) + 0x7f) / 0xff)
	}
	return pixel
}
