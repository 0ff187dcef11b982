package exact

import "math"

// atanEighths is atan(k/8).
var atanEighths = [...]wide{
	{0, 0},
	{0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
	{0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
	{0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
	{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
	{0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
	{0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
	{0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
	{0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
}

// atanSeries is the Taylor series in x*x, less its leading term, for |x| <= 1/16.
var atanSeries = []float64{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15}

// Asin returns the arcsine of x, in radians.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return math.Copysign(angle(wide{hi: math.Abs(x)}, otherLeg(x), false), x)
}

// Acos returns the arccosine of x, in radians.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherLeg(x), wide{hi: math.Abs(x)}, x < 0)
}

// Atan returns the arctangent of x, in radians.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y), from -Pi to Pi.
func Atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		rise, run = 1, 1
	case math.IsInf(x, 0) || y == 0:
		rise, run = 0, 1
	case math.IsInf(y, 0):
		rise, run = 1, 0
	case rise < 0x1p-900 && run < 0x1p100:
		// The remainder of the division would underflow.
		rise, run = float64(rise*0x1p200), float64(run*0x1p200)
	}
	return math.Copysign(angle(wide{hi: rise}, wide{hi: run}, math.Signbit(x)), y)
}

// otherLeg returns sqrt(1 - x*x).
func otherLeg(x float64) wide {
	return wide{hi: 1}.add(product(-x, x)).sqrt()
}

// angle returns the angle of (run, rise), or of (-run, rise) if backward.
// Neither is negative or infinite, and one is above 0.
func angle(rise, run wide, backward bool) float64 {
	steep := rise.hi > run.hi
	if steep {
		rise, run = run, rise
	}
	// atan(t) = atan(c) + atan((t-c) / (1+t*c)), and the nearest eighth c makes the last small.
	t := rise.div(run)
	eighths := int(float64(t.hi*8) + 0.5)
	if eighths > 0 {
		c := float64(float64(eighths) * 0.125)
		t = sum(t.hi-c, t.lo).div(wide{hi: 1}.add(t.mul(wide{hi: c})))
	}
	square := float64(t.hi * t.hi)
	tail := float64(float64(t.hi*square) * polynomial(square, atanSeries))
	result := atanEighths[eighths].add(wide{t.hi, t.lo + tail})
	if steep {
		result = wide{halfPiHi, halfPiMid}.add(result.neg())
	}
	if backward {
		result = wide{2 * halfPiHi, 2 * halfPiMid}.add(result.neg())
	}
	return result.hi
}
