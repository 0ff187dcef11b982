package texel

import "testing"

func TestBrightness(t *testing.T) {
	for _, c := range []struct {
		exponent float64
		in, want uint8
	}{
		{0.8, 8, 15}, {0.6, 8, 32}, {0.2, 8, 128}, // a hair from a whole number
		{0.5, 64, 128}, {2, 128, 64}, {0.1, 0, 0}, {0.1, 255, 255}, {10, 255, 246},
	} {
		if got := Brightness(c.exponent)[c.in]; got != c.want {
			t.Errorf("%d at %v is %d, want %d", c.in, c.exponent, got, c.want)
		}
	}
	for in, got := range Brightness(1) {
		if int(got) != in {
			t.Errorf("exponent 1 turns %d into %d", in, got)
		}
	}
}

func TestFromRGBA(t *testing.T) {
	for pixel, want := range map[[4]uint8]uint32{
		{9, 9, 9, 0}: 0, {0, 0, 0, 255}: 1, {0x12, 0x34, 0x56, 1}: 0x123456,
	} {
		if got := FromRGBA(pixel[0], pixel[1], pixel[2], pixel[3]); got != want {
			t.Errorf("%v is %#x, want %#x", pixel, got, want)
		}
	}
}

func TestScrollFrames(t *testing.T) {
	for _, c := range [][3]int{{128, 1, 128}, {128, 48, 8}, {128, 200, 16}, {128, 128, 1}, {128, 0, 1}, {18, -4, 9}, {0, 3, 1}} {
		if got := ScrollFrames(c[0], c[1]); got != c[2] {
			t.Errorf("length %d at speed %d has %d frames, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestCombinedFrames(t *testing.T) {
	if got, ok := CombinedFrames(64, 12, 1); got != 192 || !ok {
		t.Errorf("got %d, %v, want 192", got, ok)
	}
	if got, ok := CombinedFrames(16381, 16369, 16363, 16361, 16349); ok {
		t.Errorf("five large primes gave %d, want an overflow", got)
	}
}
