// Package texanim gives the texture transform of an animation by mode mask, as
// Second Life's llSetTextureAnim describes one, at any time.
//
// A counter runs through a pass at the animation's rate, and its value picks a
// cell, an angle or a scale. The baker renders frames from this same code, and
// results are the same on every CPU.
package texanim

import (
	"math"

	"example.com/bake/core/format"
)

// AllSides stands for every face of an object.
const AllSides = -1

// An Animation holds the arguments of llSetTextureAnim as the baker tidied
// them. Fields outside their range still give a finite transform.
type Animation struct {
	Mode    Mode    `json:"mode"`
	Side    int     `json:"side"`     // the face that moves, or AllSides
	XFrames int     `json:"x_frames"` // cells across, at least 1
	YFrames int     `json:"y_frames"` // cells down, at least 1
	Start   float64 `json:"start"`    // the first cell, angle or scale
	Length  float64 `json:"length"`   // how many cells, radians or repeats it covers; above 0
	Rate    float64 `json:"rate"`     // how many of those a second; not negative
}

// At returns the transform of a face at a time in seconds. AllSides asks for
// whichever face moves; one that doesn't has the identity. A time up to
// format.TimeSlack before a step or a pass counts as its start.
func (a Animation) At(time float64, face int) Transform {
	if face != a.Side && face != AllSides && a.Side != AllSides {
		return Identity()
	}
	return a.AtCounter(a.counter(time))
}

// Pass returns how far the counter runs: a loop wraps at full, and any other
// animation stops at end.
func (a Animation) Pass() (full, end float64) {
	n := a.length()
	switch {
	case !a.Mode.has(PingPong):
		full = n
	case a.Mode.has(Smooth):
		full = float64(2 * n)
	case a.Mode.has(Loop):
		full = max(1, float64(2*n)-2)
	default:
		full = max(1, float64(2*n)-1)
	}
	if a.Mode.has(Smooth) && a.Mode.has(Rotate|Scale) {
		return full, full
	}
	return full, max(0, full-1)
}

// AtCounter returns the transform of the moving face for a counter within the pass.
func (a Animation) AtCounter(c float64) Transform {
	t := Identity()
	if !a.Mode.has(AnimOn) {
		return t
	}
	switch v := a.value(c); {
	case a.Mode.has(Rotate):
		t.Rotation = v
	case a.Mode.has(Scale):
		t.Scale = [2]float64{math.Abs(v), math.Abs(v)}
	default:
		// A slide that only rounding keeps from a whole cell would be a row out.
		if whole := math.Round(v); math.Abs(v-whole) < 1e-9 {
			v = whole
		}
		x, y := float64(max(a.XFrames, 1)), float64(max(a.YFrames, 1))
		column, row := math.Mod(v, x), math.Trunc(v/x)
		t.Scale = [2]float64{1 / x, 1 / y}
		t.Offset = [2]float64{(column+0.5)/x - 0.5, 0.5 - (row+0.5)/y}
	}
	return t
}

// counter returns how far into its pass the animation is at a time.
func (a Animation) counter(time float64) float64 {
	full, end := a.Pass()
	c := float64((time + format.TimeSlack) * a.Rate)
	if a.Mode.has(Loop) {
		c -= float64(full * math.Floor(c/full))
	}
	if a.Mode.has(Smooth) {
		// The slack only carries a smooth counter on to a whole number, where
		// a pass or a row of cells may begin. Elsewhere it would be an error.
		c = max(math.Floor(c), c-float64(format.TimeSlack*a.Rate))
	}
	switch {
	case !(c > 0), a.Mode.has(Loop) && c >= full:
		return 0
	case a.Mode.has(Loop):
		return c
	}
	return min(c, end)
}

// value returns the cell, angle or scale for a counter. The constants 1.99 and
// 0.99 are the original's, and decide which way a fractional start rounds.
func (a Animation) value(c float64) float64 {
	n, smooth := a.length(), a.Mode.has(Smooth)
	turnBack, runBack := 0.0, 0.0
	if !smooth {
		full, _ := a.Pass()
		c = min(math.Floor(c), full-1)
		turnBack, runBack = 1.99, 0.99
	}
	if a.Mode.has(PingPong) && c >= n {
		c = float64(2*n) - turnBack - c
	}
	if a.Mode.has(Reverse) {
		c = n - runBack - c
	}
	v := a.Start + c
	if !smooth {
		v = math.Floor(v + 0.5)
	}
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return 0
	}
	return v
}

// length returns a Length that is above 0 and can be doubled.
func (a Animation) length() float64 {
	if !(a.Length > 0) {
		return 1
	}
	return min(a.Length, math.MaxFloat64/2)
}
