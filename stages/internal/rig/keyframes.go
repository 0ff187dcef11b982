package rig

import (
	"math"

	"example.com/bake/stages/internal/gltf"
	"example.com/bake/stages/internal/problem"
)

// readKeyframes makes a clip of one that is written in the manifest.
func (b *baker) readKeyframes(keyed KeyedClip) *clip {
	c := &clip{name: keyed.Name}
	spelled := map[int]string{}
	for _, keys := range keyed.Joints {
		joint := none
		if b.skeleton != nil {
			var trouble *problem.Problem
			joint, trouble = b.skeleton.findSpelled(keys.Joint)
			if other, taken := spelled[joint]; taken && trouble == nil {
				trouble = problem.Errorf("clip %q has keys for one joint as both %q and %q", c.name, other, keys.Joint).
					Hintf("put the joint's keys under one name")
			}
			spelled[joint] = keys.Joint
			if trouble != nil {
				b.report(trouble.At("keyframes", c.name, keys.Joint))
				c.broken = true
			}
		}
		for _, channel := range []struct {
			name     string
			property gltf.Property
			keys     []Key
		}{
			{"position", gltf.Translation, keys.Position},
			{"rotation", gltf.Rotation, keys.Rotation},
			{"scale", gltf.Scale, keys.Scale},
		} {
			if len(channel.keys) == 0 {
				continue
			}
			if trouble := checkKeys(channel.keys, channel.property); trouble != nil {
				b.report(trouble.At("keyframes", c.name, keys.Joint, channel.name))
				c.broken = c.broken || !trouble.Warning
			}
			c.duration = max(c.duration, channel.keys[len(channel.keys)-1].Time)
			if joint != none && b.needed.slots[joint] != none {
				c.curves = append(c.curves, curveOfKeys(joint, channel.property, channel.keys))
			}
		}
	}
	return c
}

func curveOfKeys(joint int, property gltf.Property, keys []Key) curve {
	c := curve{joint: joint, property: property, interpolation: gltf.Linear}
	for _, key := range keys {
		c.times = append(c.times, key.Time)
		if property == gltf.Rotation {
			q := fromDegrees(key.Value)
			c.values = append(c.values, q.x, q.y, q.z, q.w)
		} else {
			c.values = append(c.values, key.Value[:]...)
		}
	}
	return c
}

// checkKeys returns a channel's first error, or else its first warning.
func checkKeys(keys []Key, property gltf.Property) (warning *problem.Problem) {
	if keys[0].Time < 0 {
		return problem.Errorf("a key is at %g s, before the clip starts", keys[0].Time).Hintf("count seconds from 0")
	}
	for i, key := range keys[1:] {
		before := keys[i]
		if key.Time <= before.Time {
			return problem.Errorf("the key at %g s is not later than the one at %g s", key.Time, before.Time).
				Hintf("give each key a time of its own")
		}
		if warning == nil && property == gltf.Rotation && halfTurnApart(before.Value, key.Value) {
			warning = problem.Warnf("the rotation keys at %g s and %g s are 180 degrees or more apart, so the joint may not turn as written", before.Time, key.Time).
				Hintf("rotations blend by the short way; add keys between them, less than 180 degrees apart")
		}
	}
	return warning
}

// halfTurnApart looks at the angles as written, since 0 and 360 are one
// quaternion, and at the whole turn, which smaller angles can add up to.
func halfTurnApart(a, b [3]float64) bool {
	const rounding = 1e-9
	for axis := range a {
		if math.Abs(a[axis]-b[axis]) >= 180-rounding {
			return true
		}
	}
	return math.Abs(fromDegrees(a).dot(fromDegrees(b))) <= rounding
}
