package rig

import (
	"math"

	"example.com/bake/core/exact"
)

type quaternion struct{ x, y, z, w float64 }

var identityRotation = quaternion{w: 1}

func quaternionOf(v []float64) quaternion { return quaternion{v[0], v[1], v[2], v[3]} }

func (a quaternion) plus(b quaternion) quaternion {
	return quaternion{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}
}

func (a quaternion) times(k float64) quaternion {
	return quaternion{float64(a.x * k), float64(a.y * k), float64(a.z * k), float64(a.w * k)}
}

func (a quaternion) dot(b quaternion) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z) + float64(a.w*b.w)
}

// mul returns the rotation that is b, and then a.
func (a quaternion) mul(b quaternion) quaternion {
	return quaternion{
		float64(a.w*b.x) + float64(a.x*b.w) + float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.w*b.y) - float64(a.x*b.z) + float64(a.y*b.w) + float64(a.z*b.x),
		float64(a.w*b.z) + float64(a.x*b.y) - float64(a.y*b.x) + float64(a.z*b.w),
		float64(a.w*b.w) - float64(a.x*b.x) - float64(a.y*b.y) - float64(a.z*b.z),
	}
}

// unit returns a at length 1. A quaternion with no direction means no rotation.
func (a quaternion) unit() quaternion {
	length := math.Sqrt(a.dot(a))
	if length == 0 || length > math.MaxFloat64 {
		return identityRotation
	}
	return quaternion{a.x / length, a.y / length, a.z / length, a.w / length}
}

// axes returns the columns of a unit quaternion's matrix.
func (a quaternion) axes() (x, y, z vector) {
	twice := a.plus(a)
	xx, yy, zz := float64(a.x*twice.x), float64(a.y*twice.y), float64(a.z*twice.z)
	xy, xz, yz := float64(a.x*twice.y), float64(a.x*twice.z), float64(a.y*twice.z)
	wx, wy, wz := float64(a.w*twice.x), float64(a.w*twice.y), float64(a.w*twice.z)
	return vector{1 - (yy + zz), xy + wz, xz - wy},
		vector{xy - wz, 1 - (xx + zz), yz + wx},
		vector{xz + wy, yz - wx, 1 - (xx + yy)}
}

// rotationOfAxes undoes axes. It starts from a large component, as in Shepperd,
// "Quaternion from rotation matrix", 1978.
func rotationOfAxes(x, y, z vector) quaternion {
	switch {
	case x.x+y.y+z.z > 0:
		return quaternion{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}.unit()
	case x.x >= y.y && x.x >= z.z:
		return quaternion{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}.unit()
	case y.y >= z.z:
		return quaternion{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}.unit()
	}
	return quaternion{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}.unit()
}

// euler returns the angles in radians that fromRadians turns back into a.
func (a quaternion) euler() vector {
	const gimbalLock = 1 - 1e-6
	x, y, z := a.axes()
	aboutZ := exact.Asin(max(-1, min(x.y, 1)))
	if math.Abs(x.y) >= gimbalLock {
		return vector{0, exact.Atan2(z.x, z.z), aboutZ}
	}
	return vector{exact.Atan2(-z.y, y.y), exact.Atan2(-x.z, x.x), aboutZ}
}

func fromRadians(angles vector) quaternion { return fromEuler(angles, halfRadians) }

func fromDegrees(angles [3]float64) quaternion { return fromEuler(vectorOf(angles[:]), halfDegrees) }

// fromEuler turns about X, then Z, then Y.
func fromEuler(angles vector, half func(angle float64) (sin, cos float64)) quaternion {
	var x, y, z quaternion
	x.x, x.w = half(angles.x)
	y.y, y.w = half(angles.y)
	z.z, z.w = half(angles.z)
	return y.mul(z).mul(x)
}

func halfRadians(angle float64) (sin, cos float64) {
	half := float64(angle * 0.5)
	return exact.Sin(half), exact.Cos(half)
}

// halfDegrees takes out half turns while it can do so exactly, so that 180
// degrees gives a true 0.
func halfDegrees(angle float64) (sin, cos float64) {
	angle = math.Mod(angle, 720)
	rest := math.Mod(angle, 180)
	sin, cos = halfRadians(float64(rest * (math.Pi / 180)))
	for range int((angle-rest)/180) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// An arc is the short way between two rotations, with what its samples share worked out.
type arc struct {
	from, to quaternion
	angle    float64 // 0 if the ends are so near that a line will do
}

func newArc(from, to quaternion) arc {
	// Above nearlyEqual, a line strays less than 1e-10 from the arc. Within
	// halfTurn of 0 neither way is shorter, and rounding must not choose.
	const nearlyEqual, halfTurn = 1 - 1e-6, 1e-12
	a := arc{from: from.unit(), to: to.unit()}
	cos := a.from.dot(a.to)
	if cos < -halfTurn {
		a.to, cos = a.to.times(-1), -cos
	}
	if cos < nearlyEqual {
		a.angle = exact.Acos(cos)
	}
	return a
}

func (a *arc) at(u float64) quaternion {
	before, after := 1-u, u
	if a.angle != 0 {
		before, after = exact.Sin(float64(before*a.angle)), exact.Sin(float64(after*a.angle))
	}
	return a.from.times(before).plus(a.to.times(after)).unit()
}
