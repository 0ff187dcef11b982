package texanim

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestValuesOverTime(t *testing.T) {
	// With Rotate the value can be read straight from the transform.
	for _, test := range []struct {
		mode          Mode
		start, length float64
		want          []float64 // at -1, 0, 1, ... seconds, and a quarter
	}{
		{0, 0, 3, []float64{0, 0, 1, 2, 2, 2}},
		{Loop, 5, 3, []float64{7, 5, 6, 7, 5, 6}},
		{Loop, -2, 3, []float64{0, -2, -1, 0, -2}},
		{Loop, 0.5, 2, []float64{2, 1, 2, 1}},
		{Loop, 0, 2.4, []float64{1, 0, 1, 1, 0}},
		{Reverse, 0, 3, []float64{2, 2, 1, 0, 0}},
		{PingPong, 0, 3, []float64{0, 0, 1, 2, 1, 0, 0}},
		{PingPong | Loop, 0, 3, []float64{1, 0, 1, 2, 1, 0, 1}},
		{PingPong | Loop, 4, 1, []float64{4, 4, 4}},
		{PingPong | Loop | Reverse, 0, 3, []float64{1, 2, 1, 0, 1, 2}},
		{Smooth, 1, 2, []float64{1, 1.25, 2.25, 3, 3}},
		{Smooth | Loop, 0, 2, []float64{1.25, 0.25, 1.25, 0.25}},
		{Smooth | Reverse, 0, 2, []float64{2, 1.75, 0.75, 0}},
		{Smooth | PingPong, 0, 2, []float64{0, 0.25, 1.25, 1.75, 0.75, 0}},
	} {
		a := Animation{Mode: AnimOn | Rotate | test.mode, Start: test.start, Length: test.length, Rate: 1}
		for i, want := range test.want {
			time := float64(i) - 0.75
			if got := a.At(time, AllSides).Rotation; !near(got, want) {
				t.Errorf("%+v at %v: got %v, want %v", a, time, got, want)
			}
		}
	}
}

func TestTransforms(t *testing.T) {
	quarters := [2]float64{0.25, 0.5}
	for _, test := range []struct {
		mode  Mode
		start float64
		want  Transform
	}{
		{AnimOn, 0, Transform{Offset: [2]float64{-0.375, 0.25}, Scale: quarters}},
		{AnimOn, 6, Transform{Offset: [2]float64{0.125, -0.25}, Scale: quarters}},
		{AnimOn, 8, Transform{Offset: [2]float64{-0.375, -0.75}, Scale: quarters}},
		{AnimOn, -1, Transform{Offset: [2]float64{-0.625, 0.25}, Scale: quarters}},
		{AnimOn | Smooth, 4.5, Transform{Offset: [2]float64{-0.25, -0.25}, Scale: quarters}},
		{AnimOn | Smooth, 4 - 1e-15, Transform{Offset: [2]float64{-0.375, -0.25}, Scale: quarters}},
		{AnimOn | Scale, -3, Transform{Scale: [2]float64{3, 3}}},
		{Loop | Scale, 3, Identity()},
	} {
		a := Animation{Mode: test.mode, XFrames: 4, YFrames: 2, Start: test.start, Length: 8}
		if got := a.At(7, AllSides); got != test.want {
			t.Errorf("%+v: got %v, want %v", a, got, test.want)
		}
	}
}

func TestPass(t *testing.T) {
	for _, test := range []struct {
		mode              Mode
		length, full, end float64
	}{
		{0, 4, 4, 3},
		{Smooth, 0.5, 0.5, 0},
		{Smooth | Scale, 4, 4, 4},
		{PingPong, 4, 7, 6},
		{PingPong | Loop, 4, 6, 5},
		{PingPong | Loop, 1, 1, 0},
		{PingPong | Smooth, 4, 8, 7},
	} {
		if full, end := (Animation{Mode: test.mode, Length: test.length}).Pass(); full != test.full || end != test.end {
			t.Errorf("%+v: got %v and %v", test, full, end)
		}
	}
}

func TestOnlyItsSideMoves(t *testing.T) {
	for _, test := range []struct {
		side, face int
		want       float64
	}{{2, 2, 1}, {2, 0, 0}, {0, 2, 0}, {2, AllSides, 1}, {AllSides, 5, 1}} {
		a := Animation{Mode: AnimOn | Rotate, Side: test.side, Start: 1, Length: 1}
		if got := a.At(0, test.face).Rotation; got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestTimeSlack(t *testing.T) {
	for _, test := range []struct {
		mode       Mode
		time, want float64
	}{
		{Loop, 0.3 - 9e-7, 3},
		{Loop, 0.3 - 2e-6, 2},
		{Loop, -9e-7, 0},
		{Loop, 0.45 - 9e-7, 0},
		{0, 0.1 - 9e-7, 1},
		{Loop | Smooth, 0.45 - 9e-7, 0},
		{Loop | Smooth, 0.2 - 9e-7, 2},
		{Loop | Smooth, 0.45 - 2e-6, 4.49998},
		{Smooth, 0.25, 2.5},
	} {
		a := Animation{Mode: AnimOn | Rotate | test.mode, Length: 4.5, Rate: 10}
		if got := a.At(test.time, AllSides).Rotation; !near(got, test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestApply(t *testing.T) {
	for _, test := range []struct {
		transform Transform
		s, u      float64
	}{
		{Identity(), 1, 0.75},
		{Transform{Scale: [2]float64{1, 1}, Rotation: math.Pi / 2}, 0.75, 0},
		{Transform{Offset: [2]float64{1, -1}, Scale: [2]float64{2, 4}, Rotation: math.Pi / 2}, 2, -2.5},
	} {
		if s, u := test.transform.Apply(1, 0.75); !near(s, test.s) || !near(u, test.u) {
			t.Errorf("%+v: got %v, %v", test, s, u)
		}
	}
}

func TestModeString(t *testing.T) {
	for mode, want := range map[Mode]string{
		0:    "0",
		0x29: "ANIM_ON | PING_PONG | ROTATE",
		0xd6: "LOOP | REVERSE | SMOOTH | SCALE | 0x80",
	} {
		if got := mode.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnyFieldsGiveAFiniteTransform(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{
		0, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64,
	}))
	rapid.Check(t, func(t *rapid.T) {
		a := Animation{
			XFrames: rapid.Int().Draw(t, "x"), YFrames: rapid.Int().Draw(t, "y"),
			Start: number.Draw(t, "start"), Length: number.Draw(t, "length"), Rate: number.Draw(t, "rate"),
		}
		time := number.Draw(t, "time")
		for mode := range 256 {
			a.Mode = Mode(mode)
			for _, got := range []Transform{a.At(time, AllSides), a.AtCounter(time)} {
				for _, v := range []float64{got.Offset[0], got.Offset[1], got.Scale[0], got.Scale[1], got.Rotation} {
					if math.IsNaN(v) || math.IsInf(v, 0) {
						t.Fatalf("%v gives %v", a.Mode, got)
					}
				}
			}
		}
	})
}

func TestAtDoesNotAllocate(t *testing.T) {
	a := Animation{Mode: AnimOn | Loop | Smooth | Rotate, Length: 6, Rate: 1}
	if n := testing.AllocsPerRun(10, func() { a.At(1.5, AllSides).Apply(0, 1) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
