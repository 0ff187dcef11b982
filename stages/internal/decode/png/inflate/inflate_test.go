package inflate

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// withoutAssembly runs its argument on the plain loop, where that isn't the only one.
var withoutAssembly = func(func()) {}

// shared serves every test, so that stale tables would show.
var shared Inflater

var fence = bytes.Repeat([]byte{0xa5}, 2*Slack)

// eachResult inflates with every loop, and checks that none writes past Slack.
func eachResult(t rapid.TB, stream []byte, size int, check func(dst []byte, used int, err error)) {
	run := func() {
		src, dst := slices.Concat(stream, fence), append(make([]byte, size), fence...)
		used, err := shared.Inflate(dst[:size:size+Slack], src[:len(stream):len(stream)+Slack])
		if !bytes.Equal(dst[size+Slack:], fence[Slack:]) {
			t.Fatalf("wrote past the slack")
		}
		check(dst[:size], used, err)
	}
	run()
	withoutAssembly(run)
}

func checkError(t rapid.TB, stream []byte, size int, want error) {
	eachResult(t, stream, size, func(_ []byte, _ int, err error) {
		if !errors.Is(err, want) {
			t.Fatalf("got error %v, want %v", err, want)
		}
	})
}

// checkAgainstFlate demands the standard library's verdict, which it returns.
func checkAgainstFlate(t rapid.TB, stream []byte) (valid bool) {
	const most = 1 << 20
	source := bytes.NewReader(stream)
	want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(source), most+1))
	valid = wantErr == nil && len(want) <= most
	eachResult(t, stream, min(len(want), most), func(got []byte, used int, err error) {
		switch {
		case (err == nil) != valid:
			t.Fatalf("got error %v, but compress/flate gives %v", err, wantErr)
		case valid && !bytes.Equal(got, want):
			t.Fatalf("the %d bytes differ from those of compress/flate", len(got))
		case valid && used != len(stream)-source.Len():
			t.Fatalf("used %d bytes, want %d", used, len(stream)-source.Len())
		}
	})
	return valid
}

// sparse returns 258 code lengths, of which the given ones aren't 0.
func sparse(lengths map[int]int) []int {
	all := make([]int, 258)
	for symbol, length := range lengths {
		all[symbol] = length
	}
	return all
}

func TestStreams(t *testing.T) {
	const end = 256
	small := sparse(map[int]int{'a': 1, end: 2, 257: 2})
	carried := header(258, 4).lengths(small[:257]...).lengths(16).bits(2, 2)
	carried.litLen, carried.distance = small, same(2, 4)

	for _, test := range []struct {
		name   string
		stream []byte
		want   string
		err    error
	}{
		{"empty", fixed().symbols(end).stream, "", nil},
		{"stored", []byte{0, 1, 0, 0xfe, 0xff, 'a', 1, 1, 0, 0xfe, 0xff, 'b'}, "ab", nil},
		{"overlapping match", fixed().symbols('a', 'b').match(5, 2).symbols(end).stream, "abababa", nil},
		{"no distance code", dynamic(small, []int{0}).symbols('a', end).stream, "a", nil},
		{"lone distance code", dynamic(small, []int{1}).symbols('a').match(3, 1).symbols(end).stream, "aaaa", nil},
		{"lone end code", dynamic(sparse(map[int]int{end: 1}), []int{0}).symbols(end).stream, "", nil},
		{"run across both alphabets", carried.symbols('a').match(3, 1).symbols(end).stream, "aaaa", nil},

		{"no input", nil, "", ErrTruncated},
		{"too little", fixed().symbols('a', end).stream, "aa", ErrTooShort},
		{"too much", fixed().symbols('a').match(258, 1).symbols(end).stream, "aa", ErrTooLong},
		{"too much stored", []byte{1, 2, 0, 0xfd, 0xff, 'a', 'b'}, "a", ErrTooLong},
		{"block type 3", []byte{7}, "", ErrCorrupt},
		{"stored lengths disagree", []byte{1, 1, 0, 0xff, 0xff, 'a'}, "a", ErrCorrupt},
		{"distance before the start", fixed().symbols('a').match(3, 2).symbols(end).stream, "aaaa", ErrCorrupt},
		{"length symbol 286", fixed().symbols('a', 286, end).stream, "a", ErrCorrupt},
		{"distance symbol 30", fixed().symbols('a', 257).code(same(5, 32), 30).symbols(end).stream, "aaaa", ErrCorrupt},
		{"unused distance code", dynamic(small, []int{1}).symbols('a', 257).bits(1, 1).symbols(end).stream, "aaaa", ErrCorrupt},
		{"too many codes", dynamic(sparse(map[int]int{'a': 1, 'b': 1, end: 1}), []int{0}).stream, "", ErrCorrupt},
		{"too few codes", dynamic(sparse(map[int]int{'a': 2, end: 2}), []int{0}).symbols(end).stream, "", ErrCorrupt},
		{"too many symbols", header(287, 1).stream, "", ErrCorrupt},
		{"nothing to repeat", header(257, 1).lengths(16).bits(0, 2).stream, "", ErrCorrupt},
		{"run past the last symbol", header(258, 1).lengths(small...).lengths(17).bits(0, 3).stream, "", ErrCorrupt},
	} {
		t.Run(test.name, func(t *testing.T) {
			eachResult(t, test.stream, len(test.want), func(got []byte, used int, err error) {
				if !errors.Is(err, test.err) || err == nil && (string(got) != test.want || used != len(test.stream)) {
					t.Errorf("got %q from %d bytes and error %v, want %q and %v", got, used, err, test.want, test.err)
				}
			})
		})
	}
}

func TestEveryLengthAtNearDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for distance := 1; distance <= 66; distance++ {
		w := fixed()
		for length := 3; length <= 258; length++ {
			for range max(1, distance*3/length) {
				w.symbols(random.IntN(256))
			}
			w.match(length, distance)
		}
		if !checkAgainstFlate(t, w.symbols(256).stream) {
			t.Fatalf("the stream for distance %d is not valid", distance)
		}
	}
}

func drawRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

func TestLongCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := drawRandom(t)
		w, size := dynamic(randomCode(random, 286), randomCode(random, 30)).symbols('a'), 1
		for size < 50000 {
			for range random.IntN(7) {
				w.symbols(random.IntN(256))
				size++
			}
			length := 3 + random.IntN(256)
			w.match(length, 1+random.IntN(min(size, 1<<random.IntN(20), 32768)))
			size += length
		}
		if !checkAgainstFlate(t, w.symbols(256).stream) {
			t.Fatal("the stream is not valid")
		}
	})
}

func TestCompressedStreams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := drawRandom(t)
		data := patchwork(random, 1+random.IntN(1<<random.IntN(18)))
		stream := compress(data, rapid.IntRange(flate.HuffmanOnly, flate.BestCompression).Draw(t, "level"))
		if !checkAgainstFlate(t, append(stream, "after the end"...)) {
			t.Fatal("the stream is not valid")
		}
		checkError(t, stream, random.IntN(len(data)), ErrTooLong)
		checkError(t, stream, len(data)+1, ErrTooShort)
		eachResult(t, stream[:random.IntN(len(stream))], len(data), func(_ []byte, _ int, err error) {
			if err == nil {
				t.Fatal("a stream that was cut short passed")
			}
		})
		for range 10 {
			broken := slices.Clone(stream)
			broken[random.IntN(min(len(broken), 1<<random.IntN(16)))] ^= 1 << random.IntN(8)
			checkAgainstFlate(t, broken)
		}
	})
}

func FuzzInflate(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, flate.BestCompression} {
		f.Add(compress(patchwork(random, 600), level))
	}
	f.Add(fixed().symbols('a', 'b', 'c').match(200, 3).match(40, 100).symbols(256).stream)
	f.Add(dynamic(randomCode(random, 286), randomCode(random, 30)).symbols(1, 2, 3).match(99, 2).symbols(256).stream)
	f.Fuzz(func(t *testing.T, stream []byte) { checkAgainstFlate(t, stream) })
}

func BenchmarkInflate(b *testing.B) {
	for name, size := range map[string]int{"small": 20 << 10, "large": 4 << 20} {
		b.Run(name, func(b *testing.B) {
			src := slices.Grow(compress(patchwork(rand.New(rand.NewPCG(1, 2)), size), flate.BestCompression), Slack)
			dst := make([]byte, size, size+Slack)
			b.SetBytes(int64(size))
			for b.Loop() {
				if _, err := shared.Inflate(dst, src); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
