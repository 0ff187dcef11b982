package texanim

import (
	"fmt"
	"strings"
)

// A Mode is a set of flags that says how a texture moves.
type Mode uint8

// The flags have the values of their LSL namesakes. With neither Rotate nor
// Scale, an animation goes through the cells of a grid.
const (
	AnimOn   Mode = 1 << iota // without it nothing moves
	Loop                      // start again after each pass
	Reverse                   // run from the end to the start
	PingPong                  // go there and back in one pass
	Smooth                    // slide instead of stepping
	Rotate                    // the value is an angle in radians
	Scale                     // the value is how often the texture repeats
)

var flagNames = [...]string{"ANIM_ON", "LOOP", "REVERSE", "PING_PONG", "SMOOTH", "ROTATE", "SCALE"}

// String returns the mode as a script spells it, such as "ANIM_ON | LOOP".
func (m Mode) String() string {
	if m == 0 {
		return "0"
	}
	var names []string
	for bit, name := range flagNames {
		if m.has(1 << bit) {
			names = append(names, name)
		}
	}
	if unknown := m &^ (1<<len(flagNames) - 1); unknown != 0 {
		names = append(names, fmt.Sprintf("%#x", uint8(unknown)))
	}
	return strings.Join(names, " | ")
}

// has reports whether m has any of the flags.
func (m Mode) has(flags Mode) bool { return m&flags != 0 }
