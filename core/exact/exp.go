package exact

import "math"

const (
	ln2Hi = 0x1.62e42fefa39efp-1
	ln2Lo = math.Ln2 - ln2Hi

	// Beyond these, e**x is infinite or zero as a float64.
	expOverflow  = 710
	expUnderflow = -746
)

// A series holds the coefficients of a power series at two precisions.
type series struct {
	wide  []wide
	plain []float64
}

var (
	// expSeries is 1/n!, enough for 106 bits when |x| <= ln(2)/2.
	expSeries = newSeries(24, func(n float64, previous wide) wide { return previous.div(wide{hi: n}) })
	// atanhSeries is 1/(2n+1), the series of atanh(s)/s in s*s, enough for 106 bits when |s| < 0.172.
	atanhSeries = newSeries(22, func(n float64, _ wide) wide { return wide{hi: 1}.div(wide{hi: n + n + 1}) })
)

func newSeries(terms int, next func(n float64, previous wide) wide) series {
	s := series{[]wide{{hi: 1}}, []float64{1}}
	for n := 1; n < terms; n++ {
		term := next(float64(n), s.wide[n-1])
		s.wide, s.plain = append(s.wide, term), append(s.plain, term.hi)
	}
	return s
}

// at sums the series. Terms from wideTerms on must be below 2**-53, so that
// float64 is enough for them.
func (s series) at(x wide, wideTerms int) wide {
	total := wide{hi: polynomial(x.hi, s.plain[wideTerms:])}
	for n := wideTerms - 1; n >= 0; n-- {
		total = total.mul(x).add(s.wide[n])
	}
	return total
}

// Exp returns e**x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > expOverflow:
		return math.Inf(1)
	case x < expUnderflow:
		return 0
	}
	r, twos := splitExponent(wide{hi: x})
	tail := float64(float64(r.hi*r.hi) * polynomial(r.hi, expSeries.plain[2:15]))
	head := orderedSum(1, r.hi)
	return scale(orderedSum(head.hi, head.lo+(tail+float64(r.lo*head.hi))), twos)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case math.IsNaN(x) || x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	}
	s, whole := splitLogarithm(x)
	square := float64(s.hi * s.hi)
	tail := float64(float64(s.hi*square) * polynomial(square, atanhSeries.plain[1:12]))
	half := orderedSum(s.hi, s.lo+tail)
	return whole.add(half.add(half)).hi
}

// Pow returns x**y, rounded to the nearest float64. It can pick the wrong
// neighbour only for a result within 2**-35 units in the last place of halfway
// between two; results that a float64 can hold, and exact halves, are right.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case x < 0 && !math.IsInf(x, 0) && y != math.Trunc(y):
		return math.NaN()
	case math.Signbit(x) && math.Abs(math.Mod(y, 2)) == 1:
		return -positivePow(-x, y)
	}
	return positivePow(math.Abs(x), y)
}

func positivePow(x, y float64) float64 {
	switch {
	case x == 1 || y == 1:
		return x
	case y == 2:
		return float64(x * x)
	case y == 0.5:
		return math.Sqrt(x)
	case x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0):
		if (x > 1) == (y > 0) {
			return math.Inf(1)
		}
		return 0
	}
	s, whole := splitLogarithm(x)
	half := s.mul(atanhSeries.at(s.mul(s), 11))
	logarithm := whole.add(half.add(half))
	switch rough := float64(logarithm.hi * y); {
	case rough > expOverflow:
		return math.Inf(1)
	case rough < expUnderflow:
		return 0
	}
	r, twos := splitExponent(logarithm.mul(wide{hi: y}))
	power := expSeries.at(r, 14)

	// Bits below 2**-88 are noise. Without them an exact half such as 10**23
	// is one again, and rounds to even.
	const dropNoise = 0x1.8p-36
	return scale(orderedSum(power.hi, (power.lo+dropNoise)-dropNoise), twos)
}

// splitExponent returns r and twos such that e**x = e**r * 2**twos and |r| <= ln(2)/2.
func splitExponent(x wide) (r wide, twos int) {
	k := math.RoundToEven(float64(x.hi * math.Log2E))
	r = sum(math.FMA(-k, ln2Hi, x.hi), x.lo)
	return r.add(product(-k, ln2Lo)), int(k)
}

// splitLogarithm returns s and whole such that ln(x) = 2*atanh(s) + whole and |s| < 0.172.
func splitLogarithm(x float64) (s, whole wide) {
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, twos = m+m, twos-1
	}
	return wide{hi: m - 1}.div(sum(m, 1)), wide{ln2Hi, ln2Lo}.mul(wide{hi: float64(twos)})
}

// scale returns x * 2**twos for an x near 1, rounded once even if subnormal.
func scale(x wide, twos int) float64 {
	const leastNormal = -1022
	if twos > leastNormal || twos == leastNormal && x.hi >= 1 {
		return math.Ldexp(x.hi, twos)
	}
	// Numbers from 1 to 2 are as evenly spaced as the subnormals.
	shift := twos - leastNormal
	biased := orderedSum(1, math.Ldexp(x.hi, shift))
	rounded := biased.hi + (biased.lo + math.Ldexp(x.lo, shift))
	return math.Ldexp(rounded-1, leastNormal)
}
