package plain

import (
	"errors"
	"math"
	"reflect"
	"testing"
)

type sample struct {
	Flag   bool
	Counts []int32
	Number float64
	Text   string
	Data   []byte
	Digest [4]byte
	Zero   *[2]int
	Lists  [][]struct{ Big uint64 }
	hidden int
}

func whole() []byte {
	return Append(nil, &sample{true, []int32{-1, 7}, math.Inf(-1), "é\x00", []byte{1, 2}, [4]byte{9}, new([2]int), [][]struct{ Big uint64 }{nil, {{math.MaxUint64}}}, 5})
}

func TestRoundTrip(t *testing.T) {
	want := sample{true, []int32{-1, 7}, math.Inf(-1), "é\x00", []byte{1, 2}, [4]byte{9}, new([2]int), [][]struct{ Big uint64 }{nil, {{math.MaxUint64}}}, 0}
	if got, err := Read[sample](whole()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWrongLengthIsMalformed(t *testing.T) {
	data := append(whole(), 0)
	for length := range len(data) + 1 {
		if _, err := Read[sample](data[:length]); errors.Is(err, ErrMalformed) == (length == len(data)-1) {
			t.Errorf("%d bytes: %v", length, err)
		}
	}
}

func TestShapesDifferWithFields(t *testing.T) {
	if Shape[struct{ A int }]() == Shape[struct{ B int }]() || Shape[[2]int]() == Shape[[]int]() {
		t.Error("two types have one shape")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(whole())
	f.Fuzz(func(t *testing.T, data []byte) {
		if value, err := Read[sample](data); err == nil {
			if _, err := Read[sample](Append(nil, &value)); err != nil {
				t.Errorf("%+v doesn't read back: %v", value, err)
			}
		}
	})
}
