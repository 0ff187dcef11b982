package movie

import (
	"math"
	"reflect"
	"slices"
	"testing"
)

func TestSchedule(t *testing.T) {
	even := func(fps float64, frames int) []float64 { return slices.Repeat([]float64{1 / fps}, frames) }
	for _, test := range []struct {
		name      string
		clock     clock
		durations []float64
		loops     bool
		want      schedule
	}{
		{"rounding doesn't add up", gifClock, even(30, 3), true, schedule{shots: []shot{{0, 3}, {1, 4}, {2, 3}}}},
		{"nor in milliseconds", apngClock, even(12, 3), true, schedule{shots: []shot{{0, 83}, {1, 84}, {2, 83}}}},
		{"50 fps just fits", gifClock, even(50, 3), true, schedule{shots: []shot{{0, 2}, {1, 2}, {2, 2}}}},
		{"a fast GIF keeps its pace", gifClock, even(100, 4), true, schedule{[]shot{{0, 2}, {2, 2}}, true, 2}},
		{"and the frame that it rests on", gifClock, even(100, 4), false, schedule{[]shot{{0, 2}, {2, 2}, {3, 2}}, true, 1}},
		{"and its first frame", gifClock, []float64{0.001, 0.1}, true, schedule{[]shot{{0, 2}, {1, 8}}, true, 0}},
		{"a fast APNG keeps its frames", apngClock, even(100, 2), true, schedule{[]shot{{0, 11}, {1, 11}}, true, 0}},
		{"a long frame repeats", gifClock, []float64{655.37, 1}, true, schedule{shots: []shot{{0, 32768}, {0, 32769}, {1, 100}}}},
	} {
		if got, ok := test.clock.schedule(test.durations, test.loops); !ok || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
	if _, ok := gifClock.schedule([]float64{1, 1e300}, true); ok {
		t.Error("an endless frame was scheduled")
	}
}

func TestDelaysOf(t *testing.T) {
	for _, test := range []struct {
		name      string
		durations []float64
		want      []fraction
	}{
		{"fractions stay", []float64{1.0 / 12, 0.35, 1 / 29.97, 0.011, 3600}, []fraction{{1, 12}, {7, 20}, {100, 2997}, {11, 1000}, {3600, 1}}},
		{"one that is none rounds all", []float64{1.0 / 12, math.Sqrt2, 100, 65535}, []fraction{{83, 1000}, {1415, 1000}, {10000, 100}, {65535, 1}}},
		{"so does one that a browser would cut to 10 ms", []float64{0.0105, 0.1}, []fraction{{11, 1000}, {100, 1000}}},
		{"a long frame repeats", []float64{1, 100000}, []fraction{{1000, 1000}, {50000, 1}, {50000, 1}}},
	} {
		s, _ := apngClock.schedule(test.durations, true)
		if got := delaysOf(test.durations, s.shots); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
