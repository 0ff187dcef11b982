package exact

import (
	"math"
	"math/big"
)

// The references are plain series in math/big, sharing no constant or table with the package.

const referenceBits = 256

func number(x float64) *big.Float { return new(big.Float).SetPrec(referenceBits).SetFloat64(x) }

func add(a, b *big.Float) *big.Float { return new(big.Float).Add(a, b) }
func sub(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func mul(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func quo(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }
func root(a *big.Float) *big.Float   { return new(big.Float).Sqrt(a) }

// sumTerms adds terms, each made from the one before, until they no longer count.
func sumTerms(term *big.Float, next func(term *big.Float, n float64) *big.Float) *big.Float {
	total := term
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(total.Prec()); n++ {
		term = next(term, n)
		total = add(total, term)
	}
	return total
}

// oddSeries is atan(x) for sign -1, and atanh(x) for sign 1.
func oddSeries(x *big.Float, sign float64) *big.Float {
	square := mul(x, x)
	return sumTerms(x, func(term *big.Float, n float64) *big.Float {
		return quo(mul(mul(term, square), number(sign*(2*n-1))), number(2*n+1))
	})
}

// bigPi, by Machin's formula, has enough bits to reduce the largest float64.
var bigPi = func() *big.Float {
	one := number(1).SetPrec(1400)
	fifth, rest := oddSeries(quo(one, number(5)), -1), oddSeries(quo(one, number(239)), -1)
	return sub(mul(number(16), fifth), mul(number(4), rest))
}()

func bigExp(x *big.Float) *big.Float {
	small := quo(x, number(1<<16))
	result := sumTerms(number(1), func(term *big.Float, n float64) *big.Float {
		return quo(mul(term, small), number(n))
	})
	for range 16 {
		result = mul(result, result)
	}
	return result
}

func bigLog(x float64) *big.Float {
	near := number(x)
	for range 14 {
		near = root(near)
	}
	return mul(number(1<<15), oddSeries(quo(sub(near, number(1)), add(near, number(1))), 1))
}

// bigSin returns sin(x + quarters*Pi/2).
func bigSin(x, quarters float64) *big.Float {
	turn := add(bigPi, bigPi)
	r := add(number(x), mul(bigPi, number(quarters/2)))
	turns, _ := quo(r, turn).Int(nil)
	r = sub(r, mul(turn, new(big.Float).SetInt(turns))).SetPrec(referenceBits)
	square := mul(r, r)
	return sumTerms(r, func(term *big.Float, n float64) *big.Float {
		return quo(mul(term, square), number(-2*n*(2*n+1)))
	})
}

func bigAtan2(y, x *big.Float) *big.Float {
	if x.Sign() < 0 {
		halfTurn := mul(bigPi, number(math.Copysign(1, float64(y.Sign()))))
		return sub(halfTurn, bigAtan2(y, new(big.Float).Neg(x)))
	}
	for range 4 { // each halves the angle
		x = add(x, root(add(mul(x, x), mul(y, y))))
	}
	return mul(number(16), oddSeries(quo(y, x), -1))
}

func bigOtherLeg(x float64) *big.Float { return root(sub(number(1), mul(number(x), number(x)))) }

// ulps returns the distance from got to want in units of want's last place.
func ulps(got float64, want *big.Float) float64 {
	if rounded, _ := want.Float64(); math.IsInf(rounded, 0) && got == rounded {
		return 0
	}
	distance := sub(number(got), want)
	units, _ := distance.SetMantExp(distance, min(53-want.MantExp(nil), 1074)).Float64()
	return math.Abs(units)
}
