package sheets

import (
	"math"
	"slices"
	"testing"
)

func TestCommonTick(t *testing.T) {
	for _, c := range []struct {
		durations []float64
		repeats   []int // nil if there is no such tick
		tick      float64
	}{
		{[]float64{0.5}, []int{1}, 0.5},
		{[]float64{1.0 / 12, 1.0 / 12}, []int{1, 1}, 1.0 / 12},
		{[]float64{0.1, 0.3}, []int{1, 3}, 0.1},
		{[]float64{0.1, 0.25, 0.15}, []int{2, 5, 3}, 0.05},
		{[]float64{0.033, 0.1}, []int{33, 100}, 0.001},
		{[]float64{1.0 / 12, 0.1}, []int{5, 6}, 1.0 / 60},
		{[]float64{1, 65535}, []int{1, 65535}, 1},
		{[]float64{1, 65536}, nil, 0},
		{[]float64{1, math.Sqrt2}, nil, 0},
		{[]float64{1e-300, 1e300}, nil, 0},
	} {
		repeats, tick, ok := commonTick(c.durations)
		if ok != (c.repeats != nil) || !slices.Equal(repeats, c.repeats) || math.Abs(tick-c.tick) > 1e-12 {
			t.Errorf("%v gives %v ticks of %g, want %v of %g", c.durations, repeats, tick, c.repeats, c.tick)
		}
	}
}

func TestNamesAreEscaped(t *testing.T) {
	for _, c := range []struct{ name, godot, gdx string }{
		{"elves/archer bow", `"elves/archer bow"`, "elves/archer bow"},
		{`a"b\c`, `"a\"b\\c"`, `a"b\c`},
		{"size: 1\r\n", `"size: 1\u000d\u000a"`, "size%3A 1%0D%0A"},
		{" é ", `" é "`, "%20%C3%A9%20"},
		{"%3A", `"%3A"`, "%253A"},
	} {
		if godot, gdx := godotString(c.name), gdxName(c.name); godot != c.godot || gdx != c.gdx {
			t.Errorf("%q is %s and %s, want %s and %s", c.name, godot, gdx, c.godot, c.gdx)
		}
	}
}
