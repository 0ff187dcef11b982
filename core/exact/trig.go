package exact

import (
	"math"
	"math/bits"
)

// Pi/2 in three parts, 160 bits in all.
const (
	halfPiHi  = 0x1.921fb54442d18p0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
)

// Below tinyAngle, sin(x) and tan(x) round to x.
const tinyAngle = 0x1p-27

// Taylor series in x*x, less their leading terms, for |x| <= Pi/4.
var (
	sinSeries = []float64{
		1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
		1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	cosSeries = []float64{
		1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800,
		1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
	}
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch {
	case math.Abs(x) < tinyAngle:
		return x
	case math.IsNaN(x) || math.IsInf(x, 0):
		return math.NaN()
	}
	return sinTurned(reduce(x)).hi
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	r, quarters := reduce(x)
	return sinTurned(r, quarters+1).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	switch {
	case math.Abs(x) < tinyAngle:
		return x
	case math.IsNaN(x) || math.IsInf(x, 0):
		return math.NaN()
	}
	r, quarters := reduce(x)
	return sinTurned(r, quarters).div(sinTurned(r, quarters+1)).hi
}

// sinTurned returns sin(r + quarters*Pi/2) for |r| <= Pi/4.
func sinTurned(r wide, quarters int) wide {
	square := product(r.hi, r.hi)
	z := square.hi
	var result wide
	if quarters&1 == 0 {
		cube := product(r.hi, z)
		head := orderedSum(r.hi, cube.hi/-6)
		tail := float64(float64(cube.hi*z) * polynomial(z, sinSeries))
		lost := float64(r.lo*(1-float64(z*0.5))) - float64((cube.lo+float64(r.hi*square.lo))*(1.0/6))
		result = orderedSum(head.hi, head.lo+(tail+lost))
	} else {
		head := orderedSum(1, float64(z*-0.5))
		tail := float64(float64(z*z) * polynomial(z, cosSeries))
		lost := float64(square.lo*0.5) + float64(r.hi*r.lo)
		result = orderedSum(head.hi, head.lo+(tail-lost))
	}
	if quarters&2 != 0 {
		return result.neg()
	}
	return result
}

// reduce returns r and quarters such that x = r + quarters*Pi/2, less whole
// turns, and |r| <= Pi/4.
func reduce(x float64) (r wide, quarters int) {
	const huge = 1 << 30
	switch {
	case math.Abs(x) <= math.Pi/4:
		return wide{hi: x}, 0
	case x >= huge:
		return reduceHuge(x)
	case x <= -huge:
		r, quarters = reduceHuge(-x)
		return r.neg(), -quarters
	}
	k := math.RoundToEven(float64(x * (2 / math.Pi)))
	mid := product(-k, halfPiMid)
	r = sum(math.FMA(-k, halfPiHi, x), mid.hi)
	return orderedSum(r.hi, r.lo+(mid.lo-float64(k*halfPiLo))), int(k)
}

// twoOverPi is 2/Pi in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceHuge multiplies x by just those 192 bits of 2/Pi that add neither whole
// turns nor noise. See Payne and Hanek, "Radian reduction for trigonometric
// functions", 1983.
func reduceHuge(x float64) (r wide, quarters int) {
	fraction, exponent := math.Frexp(x)
	mantissa := uint64(math.Ldexp(fraction, 53))
	first := uint(exponent - 53 + 62)
	window := func(i uint) uint64 {
		word, shift := first/64+i, first%64
		return twoOverPi[word]<<shift | twoOverPi[word+1]>>(64-shift)
	}
	lowCarry, low := bits.Mul64(mantissa, window(2))
	midCarry, mid := bits.Mul64(mantissa, window(1))
	mid, carry := bits.Add64(mid, lowCarry, 0)
	high := mantissa*window(0) + midCarry + carry

	// The top two bits count quarter turns. The rest, read as a signed
	// fraction, is cut into pieces that a float64 holds exactly.
	quarters = int((high + 1<<61) >> 62)
	r = sum(math.Ldexp(float64(int64(high<<2)>>16), -48), math.Ldexp(float64(high<<50>>16|mid>>30), -96))
	r = r.add(wide{hi: math.Ldexp(float64(mid<<34>>16|low>>46), -144)})
	return r.mul(wide{halfPiHi, halfPiMid}), quarters
}
