// Package exact has elementary functions that give the same bits on every CPU.
//
// Those of package math do not: some are written in assembly, and the compiler
// fuses x*y + z on arm64 and other machines. These use only operations that
// IEEE 754 defines to the bit, and convert every product, which forbids fusing.
//
// Special cases are those of package math. Pow is correctly rounded in
// practice, and the rest are within one unit in the last place.
package exact

import "math"

// A wide is the unevaluated sum hi + lo, good for about 106 bits. See Dekker,
// "A floating-point technique for extending the available precision", 1971.
type wide struct{ hi, lo float64 }

// sum returns a + b with nothing lost.
func sum(a, b float64) wide {
	hi := a + b
	fromB := hi - a
	return wide{hi, (a - (hi - fromB)) + (b - fromB)}
}

// orderedSum is a cheaper sum for |a| >= |b| or a == 0.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, b - (hi - a)}
}

// product returns a * b with nothing lost.
func product(a, b float64) wide {
	hi := float64(a * b)
	return wide{hi, math.FMA(a, b, -hi)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	rest := math.FMA(-q, b.hi, a.hi) + (a.lo - float64(q*b.lo))
	return orderedSum(q, rest/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return wide{}
	}
	root := math.Sqrt(a.hi)
	return orderedSum(root, (math.FMA(-root, root, a.hi)+a.lo)/(root+root))
}

// polynomial returns c[0] + c[1]*x + c[2]*x*x + ...
func polynomial(x float64, c []float64) float64 {
	total := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		total = float64(total*x) + c[i]
	}
	return total
}

// Hypot returns Sqrt(p*p + q*q), without needless overflow or underflow.
func Hypot(p, q float64) float64 {
	switch {
	case math.IsInf(p, 0) || math.IsInf(q, 0):
		return math.Inf(1)
	case math.IsNaN(p) || math.IsNaN(q):
		return math.NaN()
	}
	_, exponent := math.Frexp(max(math.Abs(p), math.Abs(q)))
	p, q = math.Ldexp(p, -exponent), math.Ldexp(q, -exponent)
	return math.Ldexp(product(p, p).add(product(q, q)).sqrt().hi, exponent)
}
