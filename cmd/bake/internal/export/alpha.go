package export

import "slices"

// Straighten divides colours by their alpha. It rounds to the nearest, so an
// engine that multiplies again gets exactly the baked values.
func Straighten(pix []byte) {
	for pixel := range slices.Chunk(pix, 4) {
		if alpha := int(pixel[3]); alpha != 0 && alpha != 255 {
			for c := range 3 {
				pixel[c] = byte(min(255, (int(pixel[c])*255+alpha/2)/alpha))
			}
		}
	}
}
