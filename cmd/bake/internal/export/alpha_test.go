package export

import "testing"

func TestStraightenIsUndoneByPremultiplying(t *testing.T) {
	for alpha := range 256 {
		for baked := range alpha + 1 {
			pixel := []byte{0, 0, byte(baked), byte(alpha)}
			Straighten(pixel)
			if again := (int(pixel[2])*alpha + 127) / 255; again != baked || int(pixel[3]) != alpha {
				t.Fatalf("%d at alpha %d becomes %v, and then %d", baked, alpha, pixel, again)
			}
		}
	}
}
