package rig

import (
	"slices"

	"example.com/bake/stages/internal/gltf"
)

// keySlack is how near a key, in seconds, a sample takes that key. Key times
// are float32, so a sample that was meant to land on a step may fall just short.
const keySlack = 1e-5

// A curve is the keys of one property of one joint, laid out as in glTF.
type curve struct {
	joint         int
	property      gltf.Property
	interpolation gltf.Interpolation
	times, values []float64
}

// element returns the i-th value or tangent. A vector leaves w at 0.
func (c *curve) element(i int) quaternion {
	if c.property == gltf.Rotation {
		return quaternionOf(c.values[4*i:])
	}
	v := c.values[3*i:]
	return quaternion{x: v[0], y: v[1], z: v[2]}
}

func (c *curve) key(i int) quaternion {
	if c.interpolation == gltf.CubicSpline {
		return c.element(3*i + 1)
	}
	return c.element(i)
}

// constant reports whether the curve is plainly the same at all times.
// Exporters key every property of every joint, and most never change.
func (c *curve) constant() bool {
	width := c.property.Width()
	return len(c.times) == 1 ||
		c.interpolation != gltf.CubicSpline && slices.Equal(c.values[width:], c.values[:len(c.values)-width])
}

// A playhead reads a curve at times that never go back.
type playhead struct {
	*curve
	passed int // the last key that is not after the time, or else the first
	arc    arc
	arcEnd int // the key that arc leads to
}

// apply sets the curve's property of a transform to its value at time t.
func (p *playhead) apply(t float64, to *transform) {
	switch value := p.at(t); p.property {
	case gltf.Translation:
		to.position = vector{value.x, value.y, value.z}
	case gltf.Rotation:
		to.rotation = value
	default:
		to.scale = vector{value.x, value.y, value.z}
	}
}

func (p *playhead) at(t float64) quaternion {
	last := len(p.times) - 1
	for p.passed < last && p.times[p.passed+1] <= t {
		p.passed++
	}
	i := p.passed
	if i == last {
		return p.finish(p.key(i))
	}
	since, until := t-p.times[i], p.times[i+1]-t
	switch {
	case until <= keySlack && until < since:
		return p.finish(p.key(i + 1))
	case since <= keySlack || p.interpolation == gltf.Step:
		return p.finish(p.key(i))
	}
	span := p.times[i+1] - p.times[i]
	u := since / span
	switch {
	case p.interpolation == gltf.CubicSpline:
		return p.finish(p.hermite(i, u, span))
	case p.property != gltf.Rotation:
		from := p.key(i)
		return from.plus(p.key(i + 1).plus(from.times(-1)).times(u))
	case p.arcEnd != i+1:
		p.arc, p.arcEnd = newArc(p.key(i), p.key(i+1)), i+1
	}
	return p.arc.at(u)
}

func (c *curve) finish(value quaternion) quaternion {
	if c.property == gltf.Rotation {
		return value.unit()
	}
	return value
}

// hermite is the spline of glTF 2.0, appendix C, at u from key i to the next.
func (c *curve) hermite(i int, u, span float64) quaternion {
	v := 1 - u
	arrived := float64(u * u * (v + v + 1))
	leaving, entering := c.element(3*i+2), c.element(3*i+3)
	return c.key(i).times(1 - arrived).
		plus(leaving.times(span * u * v * v)).
		plus(c.key(i + 1).times(arrived)).
		plus(entering.times(-span * u * u * v))
}
