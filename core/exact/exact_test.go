package exact

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

type draw func(*rand.Rand) float64

func between(low, high float64) draw {
	return func(r *rand.Rand) float64 { return low + float64((high-low)*r.Float64()) }
}

// magnitudes draws positive numbers evenly by exponent.
func magnitudes(low, high int) draw {
	return func(r *rand.Rand) float64 { return math.Ldexp(between(1, 2)(r), low+r.IntN(high-low)) }
}

func signed(d draw) draw {
	return func(r *rand.Rand) float64 { return math.Copysign(d(r), float64(r.IntN(2)-1)) }
}

func anyOf(draws ...draw) draw {
	return func(r *rand.Rand) float64 { return draws[r.IntN(len(draws))](r) }
}

func nearOne(r *rand.Rand) float64 { return 1 - magnitudes(-53, -1)(r) }

func quarterTurns(r *rand.Rand) float64 { return float64(float64(1+r.IntN(1<<28)) * (math.Pi / 2)) }

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

func bigPow(x, y float64) *big.Float { return bigExp(mul(bigLog(x), number(y))) }

var (
	angles = signed(anyOf(between(0, 7), magnitudes(-40, 40), magnitudes(28, 1023), quarterTurns))
	sines  = signed(anyOf(between(0, 1), magnitudes(-60, -1), nearOne))
	sizes  = anyOf(between(0, 4), magnitudes(-8, 8), magnitudes(-1074, 1023), magnitudes(-1074, -1000))
)

var functions = []struct {
	name        string
	exact, math func(x, y float64) float64
	reference   func(x, y float64) *big.Float
	x, y        draw
	ulps        float64
}{
	{"Pow", Pow, math.Pow, bigPow, between(0, 4), between(-10, 10), 0.5},
	{"Pow far", Pow, math.Pow, bigPow, magnitudes(-110, 110), between(-10, 10), 0.5},
	{"Pow subnormal", Pow, math.Pow, bigPow, between(0.499, 0.501), between(1015, 1078), 0.5},
	{"Pow near one", Pow, math.Pow, bigPow, between(1-1e-9, 1+1e-9), between(-7e11, 7e11), 0.5},
	{"Exp", unary(Exp), unary(math.Exp), func(x, _ float64) *big.Float { return bigExp(number(x)) },
		anyOf(between(-750, 712), signed(magnitudes(-60, 3))), sizes, 1},
	{"Log", unary(Log), unary(math.Log), func(x, _ float64) *big.Float { return bigLog(x) }, anyOf(sizes, nearOne), sizes, 1},
	{"Sin", unary(Sin), unary(math.Sin), func(x, _ float64) *big.Float { return bigSin(x, 0) }, angles, sizes, 1},
	{"Cos", unary(Cos), unary(math.Cos), func(x, _ float64) *big.Float { return bigSin(x, 1) }, angles, sizes, 1},
	{"Tan", unary(Tan), unary(math.Tan), func(x, _ float64) *big.Float { return quo(bigSin(x, 0), bigSin(x, 1)) }, angles, sizes, 1},
	{"Asin", unary(Asin), unary(math.Asin), func(x, _ float64) *big.Float { return bigAtan2(number(x), bigOtherLeg(x)) }, sines, sizes, 1},
	{"Acos", unary(Acos), unary(math.Acos), func(x, _ float64) *big.Float { return bigAtan2(bigOtherLeg(x), number(x)) }, sines, sizes, 1},
	{"Atan", unary(Atan), unary(math.Atan), func(x, _ float64) *big.Float { return bigAtan2(number(x), number(1)) }, signed(sizes), sizes, 1},
	{"Atan2", Atan2, math.Atan2, func(y, x float64) *big.Float { return bigAtan2(number(y), number(x)) }, signed(sizes), signed(sizes), 1},
	{"Hypot", Hypot, math.Hypot, func(p, q float64) *big.Float {
		return root(add(mul(number(p), number(p)), mul(number(q), number(q))))
	}, signed(sizes), signed(sizes), 1},
}

func TestAccuracy(t *testing.T) {
	for _, f := range functions {
		r := rand.New(rand.NewPCG(1, 2))
		worst := 0.0
		for range 500 {
			x, y := f.x(r), f.y(r)
			got := f.exact(x, y)
			off := ulps(got, f.reference(x, y))
			if off > f.ulps {
				t.Fatalf("%s(%x, %x) = %x, which is %g ulps off", f.name, x, y, got, off)
			}
			worst = max(worst, off)
		}
		t.Logf("%s: at most %.3f ulps off", f.name, worst)
	}
}

// Archives hold these bits, so they may change neither with the CPU nor by accident.
func TestBitsAreFrozen(t *testing.T) {
	var results []byte
	r := rand.New(rand.NewPCG(3, 4))
	for _, f := range functions {
		for range 20000 {
			results = binary.LittleEndian.AppendUint64(results, math.Float64bits(f.exact(f.x(r), f.y(r))))
		}
	}
	const want = "70c41e0a1cf33c8334ebaa6eee058d6267e452ce647d7a4b46731a8773cbc7f0"
	if got := fmt.Sprintf("%x", sha256.Sum256(results)); got != want {
		t.Errorf("digest is %s, want %s", got, want)
	}
}

func TestSpecialCasesAreThoseOfMath(t *testing.T) {
	values := []float64{math.NaN()}
	for _, v := range []float64{0, 0.5, 1, 2, 2.5, 3, 2001, 1 << 60, math.Inf(1)} {
		values = append(values, v, -v)
	}
	for _, f := range functions {
		for _, x := range values {
			for _, y := range values {
				got, want := f.exact(x, y), f.math(x, y)
				same := math.Signbit(got) == math.Signbit(want) &&
					(got == want || want != 0 && math.Abs(got/want-1) < 1e-12)
				if !same && (!math.IsNaN(got) || !math.IsNaN(want)) {
					t.Errorf("%s(%g, %g) = %g, want %g", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestPowOfWholeNumbers(t *testing.T) {
	// These include every exact half in the range, such as 10**23 and 3**34.
	for base := int64(2); base < 200; base++ {
		for exponent := int64(1); exponent < 70; exponent++ {
			want, _ := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil).Float64()
			if got := Pow(float64(base), float64(exponent)); got != want {
				t.Fatalf("Pow(%d, %d) = %x, want %x", base, exponent, got, want)
			}
		}
	}
	for exponent := -1080; exponent < 1030; exponent++ {
		if got, want := Pow(2, float64(exponent)), math.Ldexp(1, exponent); got != want {
			t.Fatalf("Pow(2, %d) = %x, want %x", exponent, got, want)
		}
	}
}

func TestKnownValues(t *testing.T) {
	brighten := func(c, exponent float64) float64 { return math.Trunc(Pow(c/256, exponent) * 256) }
	for i, c := range []struct{ got, want float64 }{
		{brighten(8, 0.8), 15},
		{brighten(8, 0.6), 32},
		{brighten(8, 0.2), 128},
		{Pow(81, 0.25), 3},
		{Pow(0.25, -1.5), 8},
		{Pow(-3, 3), -27},
		{Pow(10, 308), 1e308},
		{Exp(1), math.E},
		{Log(math.E), 1},
		{Log(2), math.Ln2},
		{Sin(math.Pi / 2), 1},
		{Cos(math.Pi), -1},
		{Acos(-1), math.Pi},
		{Atan2(1, 1), math.Pi / 4},
		{Hypot(3, 4), 5},
		{Hypot(0x3p1020, 0x4p1020), 0x5p1020},
	} {
		if c.got != c.want {
			t.Errorf("case %d is %v, want %v", i, c.got, c.want)
		}
	}
}

func TestWorstCancellation(t *testing.T) {
	// No float64 is nearer than this to a multiple of Pi/2.
	const x = 6381956970095103 * 0x1p797
	if off := ulps(Cos(x), bigSin(x, 1)); off > 1 {
		t.Errorf("Cos is %g ulps off", off)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				f.exact(0.7, 0.9)
			}
		})
	}
}
