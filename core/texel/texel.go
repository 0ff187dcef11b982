// Package texel is the arithmetic of brightness levels, 0xRRGGBB texels and
// scrolling. It gives the same results on every CPU.
package texel

import (
	"math"

	"example.com/bake/core/exact"
)

// Brightness returns what each value of a colour channel becomes at a
// brightness level: trunc(pow(c/256, exponent) * 256). The exponent is from
// 0.1 to 10; smaller is brighter, and 1 changes nothing.
func Brightness(exponent float64) *[256]uint8 {
	var table [256]uint8
	for c := range table {
		table[c] = uint8(exact.Pow(float64(c)/256, exponent) * 256)
	}
	return &table
}

// FromRGBA returns a pixel as a 0xRRGGBB texel. Texel 0 is a hole, so any
// alpha above 0 is opaque and opaque black becomes 0x000001.
func FromRGBA(r, g, b, a uint8) uint32 {
	if a == 0 {
		return 0
	}
	return max(1, uint32(r)<<16|uint32(g)<<8|uint32(b))
}

// ScrollFrames returns how many ticks a texture of some length takes to come
// back to its start, when it moves by speed texels a tick.
func ScrollFrames(length, speed int) int {
	if length < 1 {
		return 1
	}
	return length / int(gcd(int64(length), int64(speed%length)))
}

// CombinedFrames returns how many frames pass until animations with these
// frame counts are all back at their start. It reports false if a count is
// below 1, or if the result overflows.
func CombinedFrames(counts ...int) (int64, bool) {
	combined := int64(1)
	for _, count := range counts {
		if count < 1 {
			return 0, false
		}
		factor := int64(count) / gcd(combined, int64(count))
		if combined > math.MaxInt64/factor {
			return 0, false
		}
		combined *= factor
	}
	return combined, true
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
