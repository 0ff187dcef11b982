package rig

import "math"

// Every product in this package is wrapped in float64(), so that no CPU fuses
// it with an addition and gets other bits.

// A vector is a struct because Go keeps those in registers, and arrays in memory.
type vector struct{ x, y, z float64 }

func vectorOf(v []float64) vector { return vector{v[0], v[1], v[2]} }

func (a vector) plus(b vector) vector { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }

func (a vector) times(k float64) vector {
	return vector{float64(a.x * k), float64(a.y * k), float64(a.z * k)}
}

func (a vector) over(k float64) vector { return vector{a.x / k, a.y / k, a.z / k} }

func (a vector) dot(b vector) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z)
}

func (a vector) cross(b vector) vector {
	return vector{
		float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.z*b.x) - float64(a.x*b.z),
		float64(a.x*b.y) - float64(a.y*b.x),
	}
}

func (a vector) length() float64 { return math.Sqrt(a.dot(a)) }

// replacing returns a with the chosen coordinates taken from b.
func (a vector) replacing(chosen [3]bool, b vector) vector {
	if chosen[0] {
		a.x = b.x
	}
	if chosen[1] {
		a.y = b.y
	}
	if chosen[2] {
		a.z = b.z
	}
	return a
}

// A matrix is an affine transform, by columns.
type matrix struct{ x, y, z, origin vector }

// matrixOf reads glTF's 16 numbers.
func matrixOf(m []float64) matrix {
	return matrix{vectorOf(m), vectorOf(m[4:]), vectorOf(m[8:]), vectorOf(m[12:])}
}

func (m *matrix) elements() [12]float64 {
	return [12]float64{m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z, m.z.x, m.z.y, m.z.z, m.origin.x, m.origin.y, m.origin.z}
}

// direction transforms v without moving it by the origin.
func (m *matrix) direction(v vector) vector {
	return vector{
		float64(m.x.x*v.x) + float64(m.y.x*v.y) + float64(m.z.x*v.z),
		float64(m.x.y*v.x) + float64(m.y.y*v.y) + float64(m.z.y*v.z),
		float64(m.x.z*v.x) + float64(m.y.z*v.y) + float64(m.z.z*v.z),
	}
}

func (m *matrix) point(v vector) vector { return m.direction(v).plus(m.origin) }

func (m *matrix) mul(b *matrix) matrix {
	return matrix{m.direction(b.x), m.direction(b.y), m.direction(b.z), m.point(b.origin)}
}

func (m *matrix) determinant() float64 { return m.x.cross(m.y).dot(m.z) }

// solve returns the direction that m, which must not be singular, turns into v.
func (m *matrix) solve(v vector) vector {
	return vector{m.y.cross(m.z).dot(v), m.z.cross(m.x).dot(v), m.x.cross(m.y).dot(v)}.over(m.determinant())
}

// split returns the scale and rotation of m. A singular matrix has no rotation
// of its own, and is never mirrored, since the sign of its determinant is noise.
func (m *matrix) split() (scale vector, rotation quaternion, singular bool) {
	const flatness = 1e-9
	scale = vector{m.x.length(), m.y.length(), m.z.length()}
	normal := m.x.cross(m.y)
	determinant, area := normal.dot(m.z), normal.length()
	if area == 0 || !(math.Abs(determinant) > flatness*scale.x*scale.y*scale.z) {
		return scale, identityRotation, true
	}
	if determinant < 0 {
		scale.x, area = -scale.x, -area
	}
	x, z := m.x.over(scale.x), normal.over(area)
	return scale, rotationOfAxes(x, z.cross(x), z), false
}
