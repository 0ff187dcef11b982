package texanim

import "example.com/bake/core/exact"

// A Transform maps a face's coordinates onto a texture that repeats. In both,
// s runs right and t runs up, from 0 to 1, starting at the bottom left.
type Transform struct {
	Offset, Scale [2]float64 // s, then t
	Rotation      float64    // radians; the picture turns anticlockwise
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Scale: [2]float64{1, 1}}
}

// Apply returns the texture coordinate that shows at the face coordinate
// (s, u), where u runs up. It turns and scales about the centre, and then adds
// the offset. The result is not wrapped.
func (t Transform) Apply(s, u float64) (float64, float64) {
	s, u = s-0.5, u-0.5
	if t.Rotation != 0 {
		sin, cos := exact.Sin(t.Rotation), exact.Cos(t.Rotation)
		s, u = float64(s*cos)+float64(u*sin), float64(u*cos)-float64(s*sin)
	}
	return float64(s*t.Scale[0]) + t.Offset[0] + 0.5, float64(u*t.Scale[1]) + t.Offset[1] + 0.5
}
