package lsl

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/bake/core/texanim"
)

// The name is quoted in ASCII, so that no line break in it can end the comment.
const scriptText = `// Plays the texture %+q.
// Upload %s, apply it to a prim, and put this script in the prim.
default
{
    state_entry()
    {
        %s
    }
}
`

func script(name, imageFile string, a texanim.Animation) []byte {
	return fmt.Appendf(nil, scriptText, name, imageFile, call(a))
}

// call returns the call that bake would read as a.
func call(a texanim.Animation) string {
	// A stepped SCALE counts both of its ends, for which baking added 1.
	if a.Mode&(texanim.Scale|texanim.Smooth) == texanim.Scale && a.Start >= 0 {
		a.Length--
	}
	side := "ALL_SIDES"
	if a.Side != texanim.AllSides {
		side = strconv.Itoa(a.Side)
	}
	return fmt.Sprintf("llSetTextureAnim(%v, %s, %d, %d, %s, %s, %s);",
		a.Mode, side, a.XFrames, a.YFrames, literal(a.Start), literal(a.Length), literal(a.Rate))
}

// literal always has a point: without one, LSL reads a 32-bit integer.
func literal(x float64) string {
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// shortest drops the noise that adding durations left in a rate, so that 12 is not 12.000000000000002.
func shortest(rate float64) float64 {
	const digits, tolerance = 9, 1e-11
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'g', digits, 64), 64)
	if math.Abs(tidy-rate) <= tolerance*rate {
		return tidy
	}
	return rate
}
