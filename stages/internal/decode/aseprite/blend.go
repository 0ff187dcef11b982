package aseprite

import "math"

// A blendMode is numbered as in the file. The formulas are those of the W3C's
// "Compositing and Blending Level 1", rounded where the editor rounds.
type blendMode int

const (
	normal blendMode = iota
	multiply
	screen
	overlay
	darken
	lighten
	colorDodge
	colorBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	color
	luminosity
	addition
	subtract
	divide
)

// blendRow draws RGBA pixels on as many others. What is wholly clear changes
// nothing, so holes never take a colour.
func blendRow(row, source []byte, mode blendMode, opacity uint8) {
	for i := 0; i < len(source); i += 4 {
		top, below := (*pixel)(source[i:]), (*pixel)(row[i:])
		switch alpha := times(int(top[3]), int(opacity)); {
		case alpha == 0:
		case below[3] == 0 || alpha == 255 && mode == normal:
			*below = *top
			below[3] = uint8(alpha)
		case mode == normal:
			cover(below, top, alpha)
		default:
			mode.blend(below, top, alpha)
		}
	}
}

// cover lays the colour of top, at an alpha above 0, on below. Pixels go by
// pointer, since copying one that was just written bytewise stalls the CPU.
func cover(below, top *pixel, alpha int) {
	total := alpha + int(below[3]) - times(int(below[3]), alpha)
	for i := range 3 {
		below[i] += uint8((int32(top[i]) - int32(below[i])) * int32(alpha) / int32(total))
	}
	below[3] = uint8(total)
}

// blend is cover with a mode. Where below is partly clear the mode has less to
// work on: the editor moves from the normal result to the mode's in two steps,
// first by the alpha below and then by both alphas.
func (m blendMode) blend(below, top *pixel, alpha int) {
	full, mixed := *below, *top
	shares := [2]int{int(below[3]), times(int(below[3]), alpha)}
	m.mix(below, &mixed)
	cover(&full, &mixed, alpha)
	cover(below, top, alpha)
	for _, share := range shares {
		for i := range 3 {
			below[i] += uint8(times(int(full[i])-int(below[i]), share))
		}
	}
}

// mix gives top the colour that the mode makes of the two, were both opaque.
func (m blendMode) mix(below, top *pixel) {
	if m >= hue && m <= luminosity {
		*top = m.mixTones(toneOf(*below), toneOf(*top)).pixel()
		return
	}
	for i := range 3 {
		top[i] = uint8(m.mixChannel(int(below[i]), int(top[i])))
	}
}

func (m blendMode) mixChannel(below, top int) int {
	switch m {
	case multiply:
		return times(below, top)
	case screen:
		return below + top - times(below, top)
	case overlay:
		return hardLight.mixChannel(top, below)
	case darken:
		return min(below, top)
	case lighten:
		return max(below, top)
	case colorDodge:
		return quotient(below, 255-top)
	case colorBurn:
		return 255 - quotient(255-below, top)
	case hardLight:
		if top < 128 {
			return multiply.mixChannel(below, 2*top)
		}
		return screen.mixChannel(below, 2*top-255)
	case softLight:
		return int(float64(soften(float64(below)/255, float64(top)/255)*255) + 0.5)
	case difference:
		return max(below-top, top-below)
	case exclusion:
		return below + top - 2*times(below, top)
	case addition:
		return min(below+top, 255)
	case subtract:
		return max(below-top, 0)
	case divide:
		return quotient(below, top)
	}
	return top
}

// times is a*b/255, rounded with shifts. For a negative a that isn't always the
// nearest number, but it is the editor's.
func times(a, b int) int {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// quotient is 255*a/b, rounded, and at most 255. 0/0 is 0.
func quotient(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (255*a + b/2) / b
}

// soften is soft light on values from 0 to 1.
func soften(below, top float64) float64 {
	strength := float64(2*top) - 1
	if strength <= 0 {
		return below + float64(float64(strength*below)*(1-below))
	}
	lifted := math.Sqrt(below)
	if below <= 0.25 {
		lifted = float64((float64((float64(16*below)-12)*below) + 4) * below)
	}
	return below + float64(strength*(lifted-below))
}
