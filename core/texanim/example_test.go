package texanim_test

import (
	"fmt"

	"example.com/bake/core/texanim"
)

// A sheet of four by four cells plays at 12 cells a second.
func Example() {
	fire := texanim.Animation{
		Mode: texanim.AnimOn | texanim.Loop, Side: texanim.AllSides,
		XFrames: 4, YFrames: 4, Length: 16, Rate: 12,
	}
	transform := fire.At(0.5, texanim.AllSides)
	fmt.Println(fire.Mode)
	fmt.Println("offset", transform.Offset, "scale", transform.Scale)

	s, t := transform.Apply(0, 0)
	fmt.Println("the face's bottom left shows", s, t)
	// Output:
	// ANIM_ON | LOOP
	// offset [0.125 0.125] scale [0.25 0.25]
	// the face's bottom left shows 0.5 0.5
}
