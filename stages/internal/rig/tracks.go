package rig

import (
	"bytes"
	"encoding/binary"
	"math"

	"example.com/bake/core/format"
	"example.com/bake/stages/internal/problem"
)

const (
	channels   = 10 // position, rotation and scale
	numberSize = 4  // bytes of a float32 or a mask

	// maxTrackBytes bounds a rig's memory. It counts every channel of a socket
	// on a joint as changing, since only sampling could tell.
	maxTrackBytes = 1 << 30
	// maxSteps bounds a rig's time, at about a minute of one core. A step is
	// one joint posed at one sample, or one key passed.
	maxSteps = 1 << 28
)

// sampleCount is a float64 because a damaged clip's may not fit an int.
func sampleCount(duration, fps float64) float64 {
	const slack = 0.001 // of a sample: a float32 duration may lie just past the last one
	return min(math.Ceil(float64(duration*fps)-slack)+1, math.MaxFloat64)
}

// checkLimits refuses clips that would take too much memory or time.
func (b *baker) checkLimits(clips []*clip) {
	const hint = "lower fps, or bake fewer clips or sockets in one rig"
	var samples, keys int64
	for _, c := range clips {
		for _, curve := range c.curves {
			keys += int64(len(curve.times))
		}
		count := sampleCount(c.duration, b.spec.FPS)
		if count <= format.MaxSamples {
			samples += int64(count)
			continue
		}
		b.report(c.place(problem.Errorf("clip %q has %.0f samples (%.7g s at %g fps), over the limit of %d", c.name, count, c.duration, b.spec.FPS, format.MaxSamples).
			Hintf("lower fps, or shorten the clip; key times are in seconds")))
	}
	onJoints, sockets := int64(len(b.socketJoints())), int64(len(b.mounts))
	numbers := channels*samples*onJoints + int64(len(clips))*(sockets+channels*(sockets-onJoints))
	if size := numberSize * numbers; size > maxTrackBytes {
		b.report(problem.Errorf("the socket tracks could take %d bytes, over the limit of %d", size, maxTrackBytes).At("sockets").Hintf(hint))
	} else if steps := samples*int64(len(b.needed.order)) + keys; steps > maxSteps {
		b.report(problem.Errorf("sampling would take %d steps (%d joints at %d samples, and %d keys), over the limit of %d", steps, len(b.needed.order), samples, keys, maxSteps).
			At("sockets").Hintf(hint))
	}
}

// A track takes one socket's samples, channel by channel.
type track struct {
	mount    *mount
	joint    *posedJoint // nil for a world socket
	samples  int         // 1 if the socket stands still
	data     []byte
	first    [channels]uint32
	mask     uint32
	rotation quaternion // the last one stored
}

// sample plays a clip. Its problem is about the first value that a float32 can't hold.
func (b *baker) sample(c *clip) (Clip, *problem.Problem) {
	samples := int(sampleCount(c.duration, b.spec.FPS))
	p := b.needed.start(c.curves)
	tracks, room := b.layOutTracks(p, samples)
	for i := range samples {
		t := float64(i) / b.spec.FPS
		if i == samples-1 {
			t = c.duration
		}
		p.advance(t)
		for k := range tracks {
			if track := &tracks[k]; i < track.samples && !track.record(i) {
				return Clip{}, problem.Errorf("socket %q is too far away or too large for a float32 at %.7g s of clip %q", track.mount.Name, t, c.name).
					At("sockets", track.mount.Name).Hintf("check its offset, and the positions and scales of its joint and that joint's ancestors")
			}
		}
	}
	return Clip{Name: c.name, Duration: c.duration, Samples: samples, Tracks: compact(tracks, room)}, nil
}

// layOutTracks gives each socket its part of one block, after room for the masks.
func (b *baker) layOutTracks(p pose, samples int) (tracks []track, room []byte) {
	tracks = make([]track, len(b.mounts))
	size := numberSize * len(tracks)
	for k := range tracks {
		t := track{mount: &b.mounts[k], samples: 1, rotation: identityRotation}
		if t.mount.joint != none {
			if t.joint = &p[b.needed.slots[t.mount.joint]]; t.joint.moves {
				t.samples = samples
			}
		}
		tracks[k] = t
		size += numberSize * channels * t.samples
	}
	room = make([]byte, size)
	rest := room[numberSize*len(tracks):]
	for k := range tracks {
		size := numberSize * channels * tracks[k].samples
		tracks[k].data, rest = rest[:size], rest[size:]
	}
	return tracks, room
}

// record stores the socket's present transform as sample i, and reports whether it is finite.
func (t *track) record(i int) bool {
	now := transform{t.mount.offset, vector{1, 1, 1}, identityRotation}
	if t.joint != nil {
		now = t.mount.on(t.joint)
	}
	// The sign is chosen after rounding, so that it holds for what a reader sees.
	q := now.rotation
	q = quaternion{float64(float32(q.x)), float64(float32(q.y)), float64(float32(q.z)), float64(float32(q.w))}
	if q.dot(t.rotation) < 0 {
		q = q.times(-1)
	}
	t.rotation = q

	position, scale := now.position, now.scale
	for channel, value := range [channels]float64{position.x, position.y, position.z, q.x, q.y, q.z, q.w, scale.x, scale.y, scale.z} {
		if !(math.Abs(value) <= math.MaxFloat32) {
			return false
		}
		bits := math.Float32bits(float32(value))
		if bits<<1 == 0 {
			bits = 0 // not -0
		}
		if i == 0 {
			t.first[channel] = bits
		} else if bits != t.first[channel] {
			t.mask |= 1 << channel
		}
		binary.LittleEndian.PutUint32(t.data[numberSize*(channel*t.samples+i):], bits)
	}
	return true
}

// compact writes the masks and keeps unchanging channels once, within the tracks' own room.
func compact(tracks []track, room []byte) []byte {
	end := numberSize * len(tracks)
	for k, t := range tracks {
		binary.LittleEndian.PutUint32(room[numberSize*k:], t.mask)
		for channel := range channels {
			kept := 1
			if t.mask&(1<<channel) != 0 {
				kept = t.samples
			}
			end += copy(room[end:], t.data[numberSize*channel*t.samples:][:numberSize*kept])
		}
	}
	if end < len(room)/2 {
		return bytes.Clone(room[:end])
	}
	return room[:end]
}
