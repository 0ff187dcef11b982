package pngenc

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

func abs(n int) int { return max(n, -n) }

// plainPredict is a filter's prediction as the PNG specification words it.
func plainPredict(f filter, left, above, corner int) int {
	switch f {
	case sub:
		return left
	case up:
		return above
	case average:
		return (left + above) / 2
	case paeth:
		guess, nearest := left+above-corner, left
		for _, c := range []int{above, corner} {
			if abs(guess-c) < abs(guess-nearest) {
				nearest = c
			}
		}
		return nearest
	}
	return 0
}

func TestPaethOnAllBytes(t *testing.T) {
	const lanes = 0x0001000100010001
	for left := range 256 {
		for above := range 256 {
			for corner := 0; corner < 256; corner += 4 {
				got := paethLanes(uint64(left)*lanes, uint64(above)*lanes, uint64(corner)*lanes+0x0003000200010000)
				for lane := range 4 {
					if want := plainPredict(paeth, left, above, corner+lane); int(uint16(got>>(16*lane))) != want {
						t.Fatalf("paeth(%d, %d, %d) isn't %d", left, above, corner+lane, want)
					}
				}
			}
		}
	}
}

func TestFiltersFollowTheSpecification(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := pixelSize * rapid.IntRange(1, 9).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.Byte(), size, size)
		row, above := rows.Draw(t, "row"), rows.Draw(t, "above")
		for f := none; f <= adaptive; f++ {
			got := make([]byte, 1+size)
			f.apply(got, row, above)
			want := []byte{byte(f)}
			if f == adaptive {
				want[0] = min(got[0], byte(paeth))
			}
			for i, c := range row {
				left, corner := 0, 0
				if i >= pixelSize {
					left, corner = int(row[i-pixelSize]), int(above[i-pixelSize])
				}
				want = append(want, c-byte(plainPredict(filter(want[0]), left, int(above[i]), corner)))
			}
			if !bytes.Equal(got, want) {
				t.Fatalf("filter %d gave %v, want %v", f, got, want)
			}
		}
	})
}

func TestMagnitude(t *testing.T) {
	if got := magnitude([]byte{0, 1, 255, 127, 128, 129, 2, 254}); got != 388 {
		t.Errorf("got %d, want 388", got)
	}
}
