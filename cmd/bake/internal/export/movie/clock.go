package movie

import (
	"math"

	"example.com/bake/core/format"
)

// A clock is how a format counts time.
type clock struct {
	rate int // ticks a second
	// shortest and longest are a frame's ticks. Browsers and bake play a delay
	// of 10 ms or less as 100 ms, so shortest is the first above that.
	shortest, longest int
	// drops keeps the pace of a fast animation, by leaving out frames. Without
	// it every frame stays, and the animation slows down.
	drops bool
}

var (
	gifClock = clock{rate: 100, shortest: 2, longest: math.MaxUint16, drops: true}
	// apngClock serves where a texture's durations aren't all fractions that APNG can hold.
	apngClock = clock{rate: 1000, shortest: 11, longest: math.MaxUint16 * 1000}
)

// A shot shows a frame for a while.
type shot struct {
	frame, ticks int
}

type schedule struct {
	shots   []shot
	tooFast bool // some frame was stretched or dropped
	dropped int
}

// schedule rounds the time at which each frame ends, and not its duration, so
// that errors don't add up. It fails if that takes more than format.MaxFrames shots.
func (c clock) schedule(durations []float64, loops bool) (s schedule, ok bool) {
	var seconds, shown float64 // shown is in whole ticks
	for frame, duration := range durations {
		seconds += duration
		// The nudge makes halves round one way, whatever the sum's noise.
		ticks := math.Round(float64(seconds*float64(c.rate))+1e-6) - shown
		if ticks < float64(c.shortest) {
			s.tooFast = true
			rests := !loops && frame == len(durations)-1
			if c.drops && ticks <= 0 && frame > 0 && !rests {
				s.dropped++
				continue
			}
			ticks = float64(c.shortest)
		}
		shown += ticks
		// A long frame is repeated in even parts, so that none is too short.
		parts := math.Ceil(ticks / float64(c.longest))
		if float64(len(s.shots))+parts > format.MaxFrames {
			return schedule{}, false
		}
		for ; parts > 0; parts-- {
			part := math.Floor(ticks / parts)
			s.shots = append(s.shots, shot{frame, int(part)})
			ticks -= part
		}
	}
	return s, true
}
