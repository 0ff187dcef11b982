package sockets

import (
	"slices"
	"testing"

	"example.com/bake/core/archive"
)

func TestKeyTimes(t *testing.T) {
	for _, test := range []struct {
		name string
		clip archive.Clip
		fps  float64
		want []float64
	}{
		{"one sample", archive.Clip{Samples: 1}, 30, []float64{0}},
		{"one sample that lasts", archive.Clip{Duration: 2, Samples: 1}, 30, []float64{0, 2}},
		{"a short last step", archive.Clip{Duration: 1.2, Samples: 4}, 2, []float64{0, 0.5, 1, 1.2}},
		{"a last step too short for float32", archive.Clip{Duration: 128.000002, Samples: 4}, 1.0 / 64, []float64{0, 64, 128.000002}},
		{"a clip too short for float32", archive.Clip{Duration: 1e-60, Samples: 2}, 30, []float64{0}},
	} {
		if got := keyTimes(test.clip, test.fps); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestNearerSign(t *testing.T) {
	identity := [4]float32{0, 0, 0, 1}
	for q, want := range map[[4]float32][4]float32{
		{0, 0.6, 0, 0.8}:  {0, 0.6, 0, 0.8},
		{0, 0.6, 0, -0.8}: {0, -0.6, 0, 0.8},
	} {
		if got := nearerSign(q, identity); got != want {
			t.Errorf("%v: got %v, want %v", q, got, want)
		}
	}
}
